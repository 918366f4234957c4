"""Shortens the wait for a kernel to compile. This reaches into numba, whose version is pinned.

Numba optimises every function and turns it into machine code, and then does both again for each
caller, since a caller gets its own copy. Nothing ever runs a helper's own machine code, so here a
helper stops at LLVM's intermediate form.
"""

import gc
from types import SimpleNamespace
from typing import Any

from llvmlite.binding import create_pass_builder, create_pipeline_tuning_options
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _LateLibrary(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """The passes over the whole kernel will repeat those over each function."""
        module.data_layout = self._codegen._data_layout


class _UnbuiltLibrary(_LateLibrary):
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


class EntryCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        """Python's collector would spend a tenth of the time on objects that are still in use."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(function)
        finally:
            if was_collecting:
                gc.enable()


class _RolledLibrary(_LateLibrary):
    def _optimize_final_module(self) -> None:
        options = create_pipeline_tuning_options(speed_level=3)
        options.loop_unrolling = options.loop_vectorization = options.loop_interleaving = False
        builder = create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class VectorCompiler(EntryCompiler):
    """For short loops that are vectorised by hand. Unrolling those only makes more to compile."""

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _RolledLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
