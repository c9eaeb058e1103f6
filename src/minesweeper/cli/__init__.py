"""The `minesweeper` command."""

import argparse
import errno
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from minesweeper import TooHardError, __version__
from minesweeper._files.storage import printable
from minesweeper.cli import generate, play, simulate, solve

_PIPE_CLOSED = 141  # as a shell reports SIGPIPE
_KEPT_AT_EACH_END = 400  # characters of an error


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Print one short line, with nothing in it that a terminal could take for a command."""
        line = " ".join(message.splitlines())
        if len(line) > 2 * _KEPT_AT_EACH_END:
            line = f"{line[:_KEPT_AT_EACH_END]}...{line[-_KEPT_AT_EACH_END:]}"
        if not line.isprintable():
            line = repr(line)[1:-1]  # escaped, without the quotes
        self.exit(2, f"{self.prog}: error: {line}\n")


def _build_parser() -> _Parser:
    parser = _Parser(prog="minesweeper", description="Make, play and solve Minesweeper boards.")
    parser.add_argument("--version", action="version", version=f"minesweeper {__version__}")
    commands = parser.add_subparsers(title="commands", required=True)
    for module in (generate, play, simulate, solve):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"minesweeper: warning: {message}", file=sys.stderr)


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or on_windows


def _drop_output() -> None:
    """Python flushes stdout on exit, which would fail once more."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # it was closed when the program started
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
    parser = _build_parser()
    words = sys.argv[1:] if argv is None else argv
    try:
        args = parser.parse_args(words or ["--help"])
        with warnings.catch_warnings(action="always", category=UserWarning):
            warnings.showwarning = _show_warning
            args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        # Left uncaught, it makes Python die of the signal, which is what stops a shell's loop.
        sys.excepthook = lambda *_: None  # no traceback
        raise
    except OSError as error:
        if _is_closed_pipe(error):
            _drop_output()
            return _PIPE_CLOSED
        if error.filename is None:
            _drop_output()
            parser.error(str(error))
        parser.error(f"{printable(str(error.filename))}: {error.strerror}")
    except (ValueError, IndexError, MemoryError, TooHardError) as error:
        parser.error(str(error) or "out of memory")
    return 0
