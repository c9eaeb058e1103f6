"""Numba's entry point, which Numba loads in every program that compiles anything.

It stands outside the package because the name `minesweeper` may be the user's own script, which
an import would run a second time.
"""

import importlib
from importlib.machinery import ExtensionFileLoader, PathFinder
from importlib.util import find_spec


def init() -> None:
    """Teach Numba our functions, if `minesweeper` is this package."""
    package = find_spec("minesweeper")
    if package is None or package.submodule_search_locations is None:
        return
    core = PathFinder.find_spec("minesweeper._core", package.submodule_search_locations)
    if core is not None and isinstance(core.loader, ExtensionFileLoader):
        importlib.import_module("minesweeper._numba")
