"""Solves small hands, and writes the instant policy's opening books: `make books`."""

from solver.engine.session import working
from solver.methods.registry import make_job
from solver.search.books import GAMES, book_of, write_books


def main() -> None:
    with working(None) as runner:
        solutions = (runner.solve(make_job(rules, "points")) for rules in GAMES)
        write_books([book_of(found.rules, found.strategy) for found in solutions])


if __name__ == "__main__":
    main()
