"""A fast, seedable Minesweeper engine for games, bots and simulators."""

from minesweeper._batch import Batch
from minesweeper._boards import count_neighbors, generate, place_mines
from minesweeper._embedding import get_include, get_sources
from minesweeper._game import Game
from minesweeper._text import render_text
from minesweeper._values import BEGINNER, EXPERT, FLAG, HIDDEN, INTERMEDIATE, MINE, Level, Status

__all__ = [
    "BEGINNER",
    "EXPERT",
    "FLAG",
    "HIDDEN",
    "INTERMEDIATE",
    "MINE",
    "Batch",
    "Game",
    "Level",
    "Status",
    "count_neighbors",
    "generate",
    "get_include",
    "get_sources",
    "place_mines",
    "render_text",
]
