"""Print boards and where their mines are."""

import argparse
import functools
import itertools
import os
import sys
import time
from collections.abc import Callable
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

import minesweeper as ms
from minesweeper._files.storage import printable, replacing
from minesweeper.cli import options

_LONGEST_PAUSE = 86_400
_ENDINGS = ("", ".txt", ".mbf", ".abf", ".npy")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser)
    parser.add_argument("--count", type=options.positive_integer, help="boards to make (default 1)")
    options.add_puzzle_options(parser)
    options.add_start_option(
        parser, "the first cell, which is kept safe (for no-guess boards, by default the centre)"
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--output", metavar="FILE", help="write a .txt, .mbf or, for many boards, .npy"
    )
    where.add_argument(
        "--watch",
        type=seconds,
        nargs="?",
        const=3.0,
        metavar="SECONDS",
        help="print a fresh board every 3 seconds, until interrupted or --count is reached",
    )
    parser.add_argument("--force", action="store_true", help="let --output replace a file")


def seconds(text: str) -> float:
    if not 0 <= float(text) <= _LONGEST_PAUSE:
        raise argparse.ArgumentTypeError(f"must be from 0 to {_LONGEST_PAUSE}, got {text}")
    return float(text)


def run(args: argparse.Namespace) -> None:
    level = options.chosen_level(args) or ms.BEGINNER
    puzzle = options.chosen_puzzle(args)
    is_puzzle = any(puzzle.values())
    start = args.start
    if is_puzzle and start is None:
        start = level.rows // 2, level.cols // 2
    seed = options.chosen_seed(args)
    deal = functools.partial(ms.generate, *level, seed=seed, start=start, **puzzle)
    if args.output is not None:
        _check_output(args)
    as_array = args.output is not None and _ending(args.output) == ".npy"
    first = deal(count=args.count, threads=None) if as_array else deal()
    title = ""
    if is_puzzle:
        title = f"Start at row {start[0]}, column {start[1]}.\n"
        print(title, end="", file=sys.stderr)
    if args.output is None:
        _print_boards(args, lambda index: deal(index=index) if index else first)
    elif _ending(args.output) in (".mbf", ".abf"):
        ms.save_board(args.output, first)
    else:
        with replacing(args.output) as file:
            if as_array:  # NumPy asks a real file for its position, which a pipe does not have
                np.save(SimpleNamespace(write=file.write), first)
            else:
                file.write(title.encode())
                ms.save_board(file, first)


def _ending(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _check_output(args: argparse.Namespace) -> None:
    ending = _ending(args.output)
    if ending not in _ENDINGS:
        raise ValueError(
            f"--output cannot write {ending} files: use .txt (or no ending), .mbf, .abf or .npy"
        )
    if ending != ".npy" and (args.count or 1) > 1:
        raise ValueError("only a .npy file holds more than one board")
    if not args.force and options.would_lose_data(args.output):
        raise ValueError(f"{printable(args.output)} already exists: add --force to replace it")


def _print_boards(args: argparse.Namespace, board: Callable[[int], NDArray[np.uint8]]) -> None:
    endless = args.watch is not None and args.count is None
    for index in itertools.count() if endless else range(args.count or 1):
        if index:
            if args.watch:
                time.sleep(args.watch)
            print()
        print(_listing(board(index)), flush=args.watch is not None)


def _listing(board: NDArray[np.uint8]) -> str:
    """The board, and then the numbers of its mined cells, which count from 1."""
    mined = (np.flatnonzero(board == ms.MINE) + 1).tolist()
    template = "%d, " * len(mined)  # one format call is quicker than one for each mine
    return f"{ms.render_text(board)}\n\n[ {template % tuple(mined)}]"
