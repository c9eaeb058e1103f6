"""What PyInstaller cannot see: the imports of the extension module, and our part of Numba."""

from typing import Any

from PyInstaller.utils.hooks import copy_metadata

hiddenimports = ["reprlib", "threading"]
datas = copy_metadata("minesweeper-engine")  # for Numba's entry point


def hook(api: Any) -> None:
    """Add our part of Numba to a program that uses it."""
    if api.module_graph.find_node("numba"):
        api.add_imports("_minesweeper_numba", "minesweeper._numba")
