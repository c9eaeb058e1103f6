"""A fast, seedable Minesweeper engine for games, bots and simulators."""

# Nothing is imported on first use: a fork during such an import would leave the child waiting for
# the import's lock for good.
from minesweeper import _core, _values
from minesweeper._batch import Batch
from minesweeper._core import (
    count_neighbors,
    deduce,
    explain,
    generate,
    grade,
    hint,
    is_solvable,
    judge,
    metrics,
    one_hot,
    pencil_puzzle,
    place_mines,
    probabilities,
    reveal,
    sample_boards,
    win_chances,
    zini,
)
from minesweeper._embedding import get_include, get_sources
from minesweeper._files.boards import (
    load_board,
    load_boards,
    load_position,
    save_board,
    save_position,
)
from minesweeper._game import Game
from minesweeper._geometry import Geometry
from minesweeper._render.image import render_image
from minesweeper._render.text import render_text
from minesweeper._results import Metrics, Simulation
from minesweeper._simulation import simulate
from minesweeper._step import Clue, Step
from minesweeper._values import (
    BEGINNER,
    EXPERT,
    FLAG,
    HIDDEN,
    INTERMEDIATE,
    MINE,
    SAFE,
    VOID,
    Deduction,
    Difficulty,
    Effect,
    Hint,
    Judgement,
    Level,
    MoveResult,
    Status,
    TooHardError,
    Verdict,
)

__version__: str = _core.VERSION

__all__ = [
    "BEGINNER",
    "EXPERT",
    "FLAG",
    "HIDDEN",
    "INTERMEDIATE",
    "MINE",
    "SAFE",
    "VOID",
    "Batch",
    "Clue",
    "Deduction",
    "Difficulty",
    "Effect",
    "Game",
    "Geometry",
    "Hint",
    "Judgement",
    "Level",
    "Metrics",
    "MoveResult",
    "Simulation",
    "Status",
    "Step",
    "TooHardError",
    "Verdict",
    "count_neighbors",
    "deduce",
    "explain",
    "generate",
    "get_include",
    "get_sources",
    "grade",
    "hint",
    "is_solvable",
    "judge",
    "load_board",
    "load_boards",
    "load_position",
    "metrics",
    "one_hot",
    "pencil_puzzle",
    "place_mines",
    "probabilities",
    "render_image",
    "render_text",
    "reveal",
    "sample_boards",
    "save_board",
    "save_position",
    "simulate",
    "win_chances",
    "zini",
]

for _name in __all__:
    if getattr(globals()[_name], "__module__", None) == _core.__name__:
        _values.public(globals()[_name])
