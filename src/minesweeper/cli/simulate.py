"""Measure how often the built-in player wins."""

import argparse
import json
import sys
import time
from typing import Any

import minesweeper as ms
from minesweeper.cli import options

_SECONDS_PER_UPDATE = 0.5
_LARGEST_EXACT_IN_JAVASCRIPT = 2**53 - 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser)
    options.add_first_click_option(parser)
    number = options.positive_integer
    parser.add_argument("--games", type=number, default=10_000, help="(default 10000)")
    parser.add_argument("--threads", type=number, help="(default: every core)")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    from tqdm import tqdm  # slow to import

    level = options.chosen_level(args) or ms.BEGINNER
    seed = options.chosen_seed(args)
    settings: dict[str, Any] = {"seed": seed, "first_click": args.first_click or "safe"}
    ms.Game(*level, **settings)  # refuses bad options before the bar is drawn
    # Passing `disable` at all, even as None, would override TQDM_DISABLE.
    hidden: dict[str, Any] = {} if sys.stderr.isatty() else {"disable": True}
    games, wins, size = 0, 0, 1
    try:
        with tqdm(total=args.games, unit="game", leave=False, **hidden) as bar:
            while games < args.games:
                size = min(size, args.games - games)
                start = time.monotonic()
                part = ms.simulate(
                    *level, games=size, index=games, threads=args.threads, **settings
                )
                games += part.games
                wins += part.wins
                bar.set_postfix_str(f"won {wins / games:.2%}", refresh=False)
                bar.update(part.games)
                if time.monotonic() - start < _SECONDS_PER_UPDATE / 2:
                    size *= 2
    finally:  # after Ctrl-C too
        if games:
            result = ms.Simulation(games, wins, seed)
            print(_as_json(result) if args.json else _as_sentence(result))


def _as_json(result: ms.Simulation) -> str:
    fields = {name: getattr(result, name) for name in ("games", "wins", "win_rate", "interval")}
    is_exact = result.seed <= _LARGEST_EXACT_IN_JAVASCRIPT
    fields["seed"] = result.seed if is_exact else str(result.seed)
    return json.dumps(fields)


def _as_sentence(result: ms.Simulation) -> str:
    low, high = result.interval
    return (
        f"Won {result.wins:,} of {result.games:,} games: {result.win_rate:.2%} "
        f"(95% interval {low:.2%} to {high:.2%}), seed {result.seed}"
    )
