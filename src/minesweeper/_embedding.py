"""Where the engine's C files are, for those who compile it into their own extension."""

import os
from importlib import import_module


def _engine_folder() -> str:
    return import_module("minesweeper.csrc").__path__[0]


def get_include() -> str:
    """Return the folder that holds `minesweeper.h`."""
    return os.path.join(_engine_folder(), "include")


def get_sources() -> list[str]:
    """Return the paths of the engine's C files, which need no flags and no libraries."""
    found = os.walk(_engine_folder())
    return sorted(
        os.path.join(at, name) for at, _, names in found for name in names if name.endswith(".c")
    )
