"""The options that several commands share."""

import argparse
import os
from typing import Any

import minesweeper as ms
from minesweeper._files.storage import is_stream

LEVELS = {"beginner": ms.BEGINNER, "intermediate": ms.INTERMEDIATE, "expert": ms.EXPERT}


def add_board_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", type=str.lower, choices=LEVELS, help="a standard size")
    parser.add_argument("--rows", type=int, help="with --cols and --mines, any other size")
    parser.add_argument("--cols", type=int)
    parser.add_argument("--mines", type=int)
    parser.add_argument("--seed", type=int, help="from 0 to 2**64 - 1 (default: a random one)")


def add_first_click_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--first-click",
        choices=["any", "safe", "opening"],
        help="keep nothing, the first cell (default) or its neighbours too free of mines",
    )


def add_puzzle_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-guess", action="store_true", help="boards that deduction alone can clear"
    )
    parser.add_argument(
        "--difficulty",
        type=str.lower,
        nargs="+",
        choices=["easy", "medium", "hard", "extreme"],
        metavar="GRADE",
        help="such boards, of one grade or from one to another: %(choices)s",
    )


def add_start_option(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument("--start", type=int, nargs=2, metavar=("ROW", "COL"), help=meaning)


def add_symbols_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--symbols",
        type=_symbol,
        nargs="+",
        action="extend",
        metavar="THEIRS=OURS",
        help="what the file's symbols mean, such as 'x=?' '!=F'",
    )


def _symbol(text: str) -> tuple[str, str]:
    theirs, _, ours = text.rpartition("=")
    if "=" not in text:
        raise argparse.ArgumentTypeError(f"must be like 'x=?', got {text!r}")
    return theirs, ours


def chosen_level(args: argparse.Namespace) -> ms.Level | None:
    size = (args.rows, args.cols, args.mines)
    if size == (None, None, None):
        return LEVELS.get(args.level)
    if args.level or None in size:
        raise ValueError("give either --level, or all three of --rows, --cols and --mines")
    return ms.Level(*size)


def chosen_puzzle(args: argparse.Namespace) -> dict[str, Any]:
    grades = args.difficulty
    one_or_range = grades[0] if grades and len(grades) == 1 else grades
    return {"no_guess": args.no_guess, "difficulty": one_or_range}


def chosen_seed(args: argparse.Namespace) -> int:
    return ms.Game(seed=args.seed).seed


def would_lose_data(path: str) -> bool:
    """Whether writing replaces a file with something in it. /dev/stdout is only added to."""
    return os.path.isfile(path) and os.path.getsize(path) > 0 and not is_stream(path)


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, got {text!r}")
    return int(text)
