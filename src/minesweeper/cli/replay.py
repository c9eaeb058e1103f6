"""Coming back to a game: the commands that `play` prints, and `--restart`."""

import argparse
import os
import shlex
import subprocess

import numpy as np

import minesweeper as ms
from minesweeper.cli import options


def resume(path: str) -> str:
    return _command(["--resume", _not_an_option(path)])


def same_board(game: ms.Game, args: argparse.Namespace, files: list[str]) -> str:
    """Return the command that plays the game's board again. `files` hold saves of the game."""
    # A saved game may have settings that no option names, and its seed would give away
    # the mines of a game that the player means to finish.
    if args.resume is not None or (files and game.status == ms.Status.PLAYING):
        words: list[object] = ["--resume", _not_an_option(files[-1]), "--restart"]
    else:
        words = _game_options(game, args)
    if start := _first_click(game):
        words += ["--start", *start]
    return _command(words)


def restart(game: ms.Game, start: tuple[int, ...] | None) -> None:
    """Take back every move, and open `start`, which by default is the game's first click."""
    board, first = game.board, _first_click(game)
    while game.undo():
        pass
    start = start or first
    if start is None:
        return
    game.reveal(*start)
    # If `redeal` had moved the mines, the seed has just laid them elsewhere.
    if start == first and board is not None and not np.array_equal(np.asarray(game.board), board):
        game.redeal(board)


def _first_click(game: ms.Game) -> tuple[int, int] | None:
    """The first click decides where the mines lie, unless it was free to hit one, and did."""
    if game.start_cell is not None:  # the board was dealt before any click
        return None
    first = next(((row, col) for kind, row, col in game.moves if kind == "reveal"), None)
    if first is None or game.view[first] == ms.MINE:
        return None
    return first


def _game_options(game: ms.Game, args: argparse.Namespace) -> list[object]:
    words: list[object]
    if args.board is not None:
        words = ["--board", _not_an_option(args.board)]
        words += [f"--symbols={theirs}={ours}" for theirs, ours in args.symbols or ()]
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
    if game.start_cell is not None:
        words += ["--start", *game.start_cell]
    return words


def _size_options(level: ms.Level) -> list[object]:
    for name, standard in options.LEVELS.items():
        if standard == level:
            return ["--level", name]
    return ["--rows", level.rows, "--cols", level.cols, "--mines", level.mines]


def _not_an_option(path: str) -> str:
    return os.path.join(os.curdir, path) if path.startswith("-") else path


def _command(words: list[object]) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["minesweeper", "play", *map(str, words)])
