"""Compiles the helpers of a kernel once, as a part of it.

Numba optimises every function and turns it into machine code, and then does both again for each
caller, since a caller gets its own copy. Nothing ever runs a helper's own machine code, so here a
helper stops at LLVM's intermediate form. This reaches into numba, whose version is pinned.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _UnbuiltLibrary(JITCodeLibrary):
    @property
    def codegen(self) -> Any:
        """With no machine code, there is no environment to set."""
        return SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class HelperCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _UnbuiltLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)
