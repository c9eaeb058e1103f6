"""A fast, seedable Minesweeper engine for games, bots and simulators."""

import importlib as _importlib
import typing as _typing

from minesweeper._boards import count_neighbors, generate, place_mines
from minesweeper._game import Game
from minesweeper._text import render_text
from minesweeper._values import (
    BEGINNER,
    EXPERT,
    FLAG,
    HIDDEN,
    INTERMEDIATE,
    MINE,
    Hint,
    Level,
    Status,
    TooHardError,
)

# Imported when first used, which keeps `import minesweeper` quick.
_LAZY = {
    "_batch": ("Batch",),
    "_board_files": ("load_board", "load_position", "save_board"),
    "_embedding": ("get_include", "get_sources"),
    "_image": ("render_image",),
    "_metrics": ("metrics",),
    "_results": ("Metrics", "Simulation"),
    "_simulation": ("simulate",),
    "_solver": ("hint", "is_solvable", "probabilities", "sample_boards"),
}

if _typing.TYPE_CHECKING:
    from minesweeper._batch import Batch
    from minesweeper._board_files import load_board, load_position, save_board
    from minesweeper._embedding import get_include, get_sources
    from minesweeper._image import render_image
    from minesweeper._metrics import metrics
    from minesweeper._results import Metrics, Simulation
    from minesweeper._simulation import simulate
    from minesweeper._solver import hint, is_solvable, probabilities, sample_boards
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "BEGINNER",
    "EXPERT",
    "FLAG",
    "HIDDEN",
    "INTERMEDIATE",
    "MINE",
    "Batch",
    "Game",
    "Hint",
    "Level",
    "Metrics",
    "Simulation",
    "Status",
    "TooHardError",
    "count_neighbors",
    "generate",
    "get_include",
    "get_sources",
    "hint",
    "is_solvable",
    "load_board",
    "load_position",
    "metrics",
    "place_mines",
    "probabilities",
    "render_image",
    "render_text",
    "sample_boards",
    "save_board",
    "simulate",
]
