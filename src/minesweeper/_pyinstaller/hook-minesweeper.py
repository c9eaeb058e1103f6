"""What PyInstaller cannot see: imports that are lazy, or made by the extension module."""

from typing import Any

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

# These would drag in a framework, or belong in no program.
_ON_DEMAND = {"__main__", "_numba", "_pyinstaller", "cli", "csrc", "envs"}

hiddenimports = ["reprlib", "threading"]
hiddenimports += collect_submodules(
    "minesweeper", lambda name: _ON_DEMAND.isdisjoint(name.split("."))
)
datas = copy_metadata("minesweeper-engine")  # the version, and Numba's entry point


def hook(api: Any) -> None:
    """Add our part of Numba to a program that uses it."""
    if api.module_graph.find_node("numba"):
        api.add_imports("minesweeper._numba")
