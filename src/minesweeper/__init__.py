"""A fast, seedable Minesweeper engine for games, bots and simulators."""

import importlib as _importlib
import sys as _sys
import typing as _typing

from minesweeper import _core, _values
from minesweeper._core import (
    count_neighbors,
    explain,
    generate,
    grade,
    hint,
    is_solvable,
    metrics,
    one_hot,
    place_mines,
    probabilities,
    reveal,
    sample_boards,
)
from minesweeper._game import Game
from minesweeper._geometry import Geometry
from minesweeper._render.text import render_text
from minesweeper._step import Step
from minesweeper._values import (
    BEGINNER,
    EXPERT,
    FLAG,
    HIDDEN,
    INTERMEDIATE,
    MINE,
    VOID,
    Difficulty,
    Hint,
    Level,
    Status,
    TooHardError,
)

# Imported when first used, which keeps `import minesweeper` quick.
_LAZY = {
    "_batch": ("Batch",),
    "_embedding": ("get_include", "get_sources"),
    "_files.boards": ("load_board", "load_boards", "load_position", "save_board", "save_position"),
    "_render.image": ("render_image",),
    "_results": ("Metrics", "Simulation"),
    "_simulation": ("simulate",),
}

if _typing.TYPE_CHECKING:
    from minesweeper._batch import Batch
    from minesweeper._embedding import get_include, get_sources
    from minesweeper._files.boards import (
        load_board,
        load_boards,
        load_position,
        save_board,
        save_position,
    )
    from minesweeper._render.image import render_image
    from minesweeper._results import Metrics, Simulation
    from minesweeper._simulation import simulate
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
    "VOID",
    "Batch",
    "Difficulty",
    "Game",
    "Geometry",
    "Hint",
    "Level",
    "Metrics",
    "Simulation",
    "Status",
    "Step",
    "TooHardError",
    "count_neighbors",
    "explain",
    "generate",
    "get_include",
    "get_sources",
    "grade",
    "hint",
    "is_solvable",
    "load_board",
    "load_boards",
    "load_position",
    "metrics",
    "one_hot",
    "place_mines",
    "probabilities",
    "render_image",
    "render_text",
    "reveal",
    "sample_boards",
    "save_board",
    "save_position",
    "simulate",
]

for _name in __all__:
    if getattr(globals().get(_name), "__module__", None) == _core.__name__:
        _values.public(globals()[_name])

# Pickles of functions from release 0.1 name these modules.
for _name in "_boards", "_metrics", "_moves", "_solver", "_steps":
    _sys.modules[f"{__name__}.{_name}"] = _core
for _name in "_board_files", "_image", "_text":
    _sys.modules[f"{__name__}.{_name}"] = _sys.modules[__name__]
