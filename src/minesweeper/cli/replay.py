"""The commands that `play` prints, to come back to a game."""

import argparse
import os
import re
import shlex

import numpy as np

import minesweeper as ms
from minesweeper.cli import options


def resume(path: str) -> str:
    return f"minesweeper play --resume {_quoted(path)}"


def same_board(game: ms.Game, args: argparse.Namespace) -> str:
    start = next(((row, col) for kind, row, col in game.moves if kind == "reveal"), None)
    if args.resume is not None and not _options_can_name(game, start):
        return resume(args.resume)
    if args.board is not None:
        words = ["--board", args.board, *(f"--symbols={a}={b}" for a, b in args.symbols or ())]
    else:
        words = _size_options(ms.Level(game.rows, game.cols, game.mines))
    words += ["--seed", game.seed]
    if game.no_guess:
        words += ["--no-guess"]
    elif game.difficulty:
        words += ["--difficulty"]
        words += [ms.Difficulty(grade).name.lower() for grade in np.ravel(game.difficulty)]
    elif game.first_click != "safe" and args.board is None:
        words += ["--first-click", game.first_click]
    if game.rule != "cascade":
        words += ["--rule", game.rule]
    # Any other first click would give a wholly different puzzle.
    if start and (game.no_guess or game.difficulty or args.start):
        words += ["--start", *start]
    return f"minesweeper play {' '.join(_quoted(str(word)) for word in words)}"


def _options_can_name(game: ms.Game, start: tuple[int, int] | None) -> bool:
    if game.index or game.first_click == "any" or game.lives > 1:
        return False
    names = "rows", "cols", "mines", "seed", "first_click", "no_guess", "difficulty"
    again = ms.Game(**{name: getattr(game, name) for name in names})
    if start:
        again.reveal(*start)
    return np.array_equal(np.asarray(again.board), np.asarray(game.board))


def _size_options(level: ms.Level) -> list[object]:
    for name, standard in options.LEVELS.items():
        if standard == level:
            return ["--level", name]
    return ["--rows", level.rows, "--cols", level.cols, "--mines", level.mines]


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    # cmd knows only double quotes.
    return word if re.fullmatch(r"[\w.:\\/-]+", word) else '"{}"'.format(word.replace('"', '""'))
