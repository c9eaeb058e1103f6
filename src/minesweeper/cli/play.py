"""Play a game in the terminal."""

import argparse
import contextlib
import io
import os
import re
import sys

import minesweeper as ms
from minesweeper.cli import options, replay, screen

_BANNER = """\
==============================
    Welcome to Minesweeper
==============================
Open every cell that holds no mine. Type help for the commands."""

_HELP = """\
3          open a cell in row 3; you are then asked for its column
3 4, 3,4   open row 3, column 4
f 3 4      put a flag there, or take it away
c 3 4      chord: open around a number whose mines are all flagged
hint       name the best cell to open, and say why it is safe
undo       take back the last move
save FILE  keep the game, for --resume
help       show this
quit       leave the game"""

_ASKS_FOR_HELP, _UNDO = ("help", "h", "?"), ("undo", "u")
_BOARD_OPTIONS = ("level", "rows", "cols", "mines", "first_click", "no_guess", "difficulty")
_NUMBER = r"([-+]?[0-9]{1,20})"
_MOVE = re.compile(rf"(f|flag|c|chord)?[\s,]*{_NUMBER}(?:[\s,]+{_NUMBER})?")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser)
    options.add_first_click_option(parser)
    options.add_puzzle_options(parser)
    options.add_start_option(parser, "open this cell first")
    # A released abbreviation of --seed, which --start and --symbols would make ambiguous.
    parser.add_argument("--s", dest="seed", type=int, help=argparse.SUPPRESS)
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
    options.add_symbols_option(parser)


def run(args: argparse.Namespace) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="backslashreplace")
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (it gives `input` line editing)
    game = _game_from_options(args)  # first, so that a bad option is all that gets printed
    print(_BANNER)
    with contextlib.suppress(EOFError):
        game = game or _new_game(args, _ask_level())
        while game.status == ms.Status.PLAYING or _goes_on_after_the_end(game):
            print(f"\n{screen.draw(game.view)}\nMines left: {game.mines_left}")
            _take_turn(game)
    if game:
        print(f"\nPlay this board again: {replay.same_board(game, args)}")


def _game_from_options(args: argparse.Namespace) -> ms.Game | None:
    if args.symbols and args.board is None:
        raise ValueError("--symbols needs --board")
    if args.resume is not None:
        _refuse_beside(args, "--resume", (*_BOARD_OPTIONS, "rule", "seed", "start"))
        game = ms.Game.load(args.resume)
        if game.geometry is not None:
            raise ValueError(f"{args.resume} has a geometry, and play knows only the classic board")
        return game
    args.seed = options.chosen_seed(args)
    if args.board is not None:
        _refuse_beside(args, "--board", _BOARD_OPTIONS)
        board = ms.load_board(args.board, symbols=dict(args.symbols or ()))
        return _started(
            ms.Game.from_board(board, rule=args.rule or "cascade", seed=args.seed), args
        )
    level = options.chosen_level(args)
    return _new_game(args, level) if level else None


def _refuse_beside(args: argparse.Namespace, option: str, settled: tuple[str, ...]) -> None:
    for name in settled:
        if getattr(args, name) is not None and getattr(args, name) is not False:
            raise ValueError(f"--{name.replace('_', '-')} does not go with {option}")


def _new_game(args: argparse.Namespace, level: ms.Level) -> ms.Game:
    given = {name: value for name in ("first_click", "rule") if (value := getattr(args, name))}
    given |= options.chosen_puzzle(args)
    return _started(ms.Game(level.rows, level.cols, level.mines, seed=args.seed, **given), args)


def _started(game: ms.Game, args: argparse.Namespace) -> ms.Game:
    if args.start:
        game.reveal(*args.start)
    return game


def _ask(prompt: str) -> str:
    """Quitting is the same as the end of the input."""
    answer = input(f"{prompt} ").strip()
    if answer.lower() in ("q", "quit", "exit"):
        raise EOFError
    return answer


def _ask_level() -> ms.Level:
    for number, (name, level) in enumerate(options.LEVELS.items(), 1):
        print(f"  {number}  {name:13} {level.rows}x{level.cols}, {level.mines} mines")
    while True:
        answer = _ask("Choose a difficulty:").lower()
        for number, (name, level) in enumerate(options.LEVELS.items(), 1):
            if answer in (str(number), name, name[0]):
                return level
        opening = f"{_HELP}\n\n" if answer in _ASKS_FOR_HELP else "Incorrect Input!! "
        print(f"{opening}Type 1, 2 or 3, or the name of a level.")


def _take_turn(game: ms.Game) -> None:
    """Ask until the game changes."""
    while True:
        try:
            if _obey(game, _ask("Enter Row Number:")):
                return
        except (ValueError, IndexError) as error:
            print(f"Incorrect Input!! {error}")


def _obey(game: ms.Game, answer: str) -> bool:
    """Carry out one command, and return whether it changed the game."""
    command = answer.lower()
    if command in _ASKS_FOR_HELP:
        print(_HELP)
        return False
    if command.partition(" ")[0] == "save":
        print(_save(game, answer[len("save") :].strip()))
        return False
    if command == "hint":
        print(_hint(game))
        return False
    if command in _UNDO:
        if not game.undo():
            raise ValueError("There is no move to undo.")
    elif move := _MOVE.fullmatch(command):
        kind, row, col = move.groups("")
        col = col or _ask("Enter Column Number:")
        if not re.fullmatch(_NUMBER, col):
            raise ValueError(f"{col!a} is not a column number.")
        _move(game, kind[:1], int(row), int(col))
    else:
        raise ValueError(f"{answer!a} is not a row number or a command; type help.")
    return True


def _hint(game: ms.Game) -> str:
    try:
        hint = ms.hint(game.view, game.mines)
    except ms.TooHardError as error:
        return f"No hint: {error}."
    assert hint is not None
    if game._is_protected():
        hint = hint._replace(risk=0)
    return f"Hint: {screen.advice(hint, game.view, game.mines)}"


def _save(game: ms.Game, path: str) -> str:
    if not path:
        raise ValueError("Say where: save FILE.")
    path = os.path.expanduser(path.strip("'\""))
    try:
        game.save(path)
    except OSError as error:
        return f"Not saved: {path}: {error.strerror}."
    return f"Saved. Go on later with: {replay.resume(path)}"


def _move(game: ms.Game, kind: str, row: int, col: int) -> None:
    {"": game.reveal, "f": game.flag, "c": game.chord}[kind](row, col)
    if len(game.changed):
        return
    if kind == "c":
        raise ValueError("A chord needs a number with as many flags, and a hidden cell, around it.")
    if game.view[row, col] == ms.FLAG:
        raise ValueError(f"That cell is flagged; f {row} {col} takes the flag away.")
    raise ValueError("That cell is already open.")


def _goes_on_after_the_end(game: ms.Game) -> bool:
    board = game.board
    assert board is not None
    print(f"\n{screen.draw(board, hit=game.view == ms.MINE)}\n")
    if game.status == ms.Status.WON:
        print("You WON")
        return False
    print("You stepped on a mine.\nGAME OVER")
    return _ask("Type undo to take that back, or Enter to leave:").lower() in _UNDO and game.undo()
