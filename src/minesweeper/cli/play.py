"""Play a game in the terminal."""

import argparse
import contextlib
import io
import sys

import minesweeper as ms
from minesweeper._files.storage import printable
from minesweeper.cli import options, replay
from minesweeper.cli.session import ASKS_FOR_HELP, HELP, Session, ask

_BANNER = """\
==============================
    Welcome to Minesweeper
==============================
Open every cell that holds no mine. Type help for the commands."""

_BOARD_OPTIONS = ("level", "rows", "cols", "mines", "first_click", "no_guess", "difficulty")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser)
    options.add_first_click_option(parser)
    options.add_puzzle_options(parser)
    options.add_start_option(parser, "open this cell first")
    parser.add_argument(
        "--rule",
        choices=["cascade", "local", "single"],
        help="zeros open outward (default), a move opens only cells beside it, or only its own",
    )
    files = parser.add_mutually_exclusive_group()
    files.add_argument(
        "--board", metavar="FILE", help="play the board in a file of any known format"
    )
    files.add_argument("--resume", metavar="FILE", help="go on with a saved game")
    parser.add_argument(
        "--restart", action="store_true", help="with --resume, go back to the game's first click"
    )
    options.add_symbols_option(parser)


def run(args: argparse.Namespace) -> None:
    _prepare_streams()
    game = _game_from_options(args)  # first, so that a bad option is all that gets printed
    print(_BANNER)
    try:
        session = Session(game or _new_game(args, _ask_level()), args.resume)
    except EOFError:
        return
    try:
        session.play()
    finally:  # after Ctrl-C too
        print(f"\nPlay this board again: {replay.same_board(session.game, args, session.files)}")


def _prepare_streams() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="surrogateescape")  # a file's name may be any bytes
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (it gives `input` line editing)


def _game_from_options(args: argparse.Namespace) -> ms.Game | None:
    if args.symbols and args.board is None:
        raise ValueError("--symbols needs --board")
    if args.restart and args.resume is None:
        raise ValueError("--restart needs --resume")
    if args.resume is not None:
        return _saved_game(args)
    args.seed = options.chosen_seed(args)
    if args.board is not None:
        _refuse_beside(args, "--board", _BOARD_OPTIONS)
        board = ms.load_board(args.board, symbols=dict(args.symbols or ()))
        game = ms.Game.from_board(board, rule=args.rule or "cascade", seed=args.seed)
        _refuse_geometry(game, args.board)
        return _started(game, args)
    level = options.chosen_level(args)
    return _new_game(args, level) if level else None


def _saved_game(args: argparse.Namespace) -> ms.Game:
    _refuse_beside(args, "--resume", (*_BOARD_OPTIONS, "rule", "seed"))
    if args.start and not args.restart:
        raise ValueError("--start does not go with --resume, unless you add --restart")
    game = ms.Game.load(args.resume)
    _refuse_geometry(game, args.resume)
    if args.restart:
        replay.restart(game, tuple(args.start) if args.start else None)
    return game


def _refuse_geometry(game: ms.Game, path: str) -> None:
    if game.geometry is not None:
        raise ValueError(f"{printable(path)} has a geometry, and play knows only the classic board")


def _refuse_beside(args: argparse.Namespace, option: str, settled: tuple[str, ...]) -> None:
    for name in settled:
        if getattr(args, name) is not None and getattr(args, name) is not False:
            raise ValueError(f"--{name.replace('_', '-')} does not go with {option}")


def _new_game(args: argparse.Namespace, level: ms.Level) -> ms.Game:
    given = {name: value for name in ("first_click", "rule") if (value := getattr(args, name))}
    given |= options.chosen_puzzle(args)
    if args.first_click == "any":  # the cell may hold a mine, so opening it is a move
        return _started(ms.Game(*level, seed=args.seed, **given), args)
    return ms.Game(*level, seed=args.seed, start=args.start, **given)


def _started(game: ms.Game, args: argparse.Namespace) -> ms.Game:
    if args.start:
        game.reveal(*args.start)
    return game


def _ask_level() -> ms.Level:
    for number, (name, level) in enumerate(options.LEVELS.items(), 1):
        print(f"  {number}  {name:13} {level.rows}x{level.cols}, {level.mines} mines")
    while True:
        answer = ask("Choose a difficulty:").lower()
        for number, (name, level) in enumerate(options.LEVELS.items(), 1):
            if answer in (str(number), name, name[0]):
                return level
        opening = f"{HELP}\n\n" if answer in ASKS_FOR_HELP else "Incorrect Input!! "
        print(f"{opening}Type 1, 2 or 3, or the name of a level.")
