# Every target sets up what it needs in .venv. Python 3.11 or later is the only requirement.
PYTHON ?= python3
N ?= 4
CARDS ?= 1
TESTS ?= -n 2 --dist loadfile

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
TABLE = -n "$(N)" --cards "$(CARDS)" $(if $(TRUMP),--trump "$(TRUMP)") $(ARGS)

.PHONY: help serve solve respond reports five model books bench quick test lowest lint clean

help:
	@echo "make serve                          open the solver, a score pad and games in a browser"
	@echo "make solve N=4                      one-card tables, with and without trump"
	@echo "make solve N=4 CARDS=2 [TRUMP=NT]   two-card bidding and play (estimated for N=5 to 10)"
	@echo "make respond N=4 HABIT=1=coin       what to change against a habit"
	@echo "make reports [ARGS=--quick]         write the study to reports/generated"
	@echo "make five                           solve five players again for the study (about 35 minutes)"
	@echo "make bench [ARGS=--quick]           time the solver and its peers (ARGS=--help for more)"
	@echo "make model [ARGS=--afresh]          train the policy behind estimates and bots further"
	@echo "make books                          solve small hands again for that policy's opening books"
	@echo "make lowest [TESTS=...]             test with the oldest libraries that we allow"
	@echo "make quick | test | lint | clean"
	@echo "ARGS=\"...\" passes further flags to the cutthroat command."

solve: .venv/installed
	@$(BIN)/cutthroat solve $(TABLE)
ifeq ($(CARDS)$(TRUMP)$(ARGS),1)
	@echo
	@$(BIN)/cutthroat solve $(TABLE) --trump NT
endif

serve: .venv/installed-web
	@$(BIN)/cutthroat serve $(ARGS)

respond: .venv/installed
	@$(BIN)/cutthroat respond $(TABLE) $(if $(HABIT),--habit "$(HABIT)")

reports: .venv/installed
	@$(BIN)/cutthroat report $(ARGS)

five: .venv/installed
	@$(BIN)/python -m solver.analysis.five_players

# Any change to what the instant policy is shown needs ARGS=--afresh. Only training needs JAX.
model: .venv/installed-train
	@OPENBLAS_NUM_THREADS=1 $(BIN)/python -m solver.search.training $(ARGS)

books: .venv/installed
	@$(BIN)/python -m solver.analysis.opening_books

# The peers are large, so the benchmark has an environment of its own.
bench: .venv-bench/installed
	@.venv-bench/bin/python -m benchmarks --install-peers $(ARGS)

.venv-bench/installed: pyproject.toml
	@echo "Installing into .venv-bench ..." >&2
	@$(PYTHON) -m venv .venv-bench
	@.venv-bench/bin/python -m pip install --quiet --disable-pip-version-check --editable ".[bench]" >&2
	@touch $@

quick: .venv/installed-dev
	$(BIN)/python -m pytest --quiet -n 2 --dist loadfile -m "not slow"

test: .venv/installed-dev
	$(BIN)/python -m pytest --quiet -n 2 --dist loadfile

# It has a compiled cache of its own, as two releases of numba would overwrite each other's.
lowest: .venv-lowest/installed
	NUMBA_CACHE_DIR="$(CURDIR)/.venv-lowest/numba" .venv-lowest/bin/python -m pytest --quiet $(TESTS)

# Unlike pip, uv can choose the lowest version that each bound allows, of those with a wheel.
.venv-lowest/installed: pyproject.toml
	@echo "Installing the lowest versions into .venv-lowest ..." >&2
	@$(PYTHON) -m venv --clear .venv-lowest
	@.venv-lowest/bin/python -m pip install --quiet --disable-pip-version-check uv >&2
	@.venv-lowest/bin/uv pip install --quiet --python .venv-lowest --resolution lowest-direct \
		--only-binary :all: --no-binary cutthroat-solver --editable ".[dev]" >&2
	@touch $@

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(DENO) check --quiet cutthroat/web/static/js
	$(DENO) lint --quiet
	$(DENO) fmt --quiet --check

clean:
	rm -rf .venv* build dist *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Cutthroat needs Python 3.11 or later: try make PYTHON=python3.11")'
	@$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml | $(BIN)/python
	@echo "Installing into .venv ..." >&2
	@$(PIP) --editable . >&2
	@touch $@

.venv/installed-web: pyproject.toml | $(BIN)/python
	@echo "Installing the web app into .venv ..." >&2
	@$(PIP) --editable ".[web]" >&2
	@touch $@ .venv/installed

.venv/installed-train: pyproject.toml | $(BIN)/python
	@echo "Installing JAX into .venv ..." >&2
	@$(PIP) --editable ".[train]" >&2
	@touch $@ .venv/installed

.venv/installed-dev: pyproject.toml | $(BIN)/python
	@echo "Installing the development tools into .venv ..." >&2
	@$(PIP) --editable ".[dev]" >&2
	@touch $@ .venv/installed .venv/installed-web
