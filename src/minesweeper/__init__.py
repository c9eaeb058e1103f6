"""A fast, seedable Minesweeper engine for games, bots and simulators."""

from minesweeper._batch import Batch
from minesweeper._boards import count_neighbors, generate, place_mines
from minesweeper._embedding import get_include, get_sources
from minesweeper._game import Game
from minesweeper._simulation import Simulation, simulate
from minesweeper._solver import hint, is_solvable, probabilities, sample_boards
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
    "Simulation",
    "Status",
    "TooHardError",
    "count_neighbors",
    "generate",
    "get_include",
    "get_sources",
    "hint",
    "is_solvable",
    "place_mines",
    "probabilities",
    "render_text",
    "sample_boards",
    "simulate",
]
