"""Reading and writing files, whatever they hold."""

import codecs
import contextlib
import io
import json
import os
import re
from collections.abc import Callable, Iterator
from typing import IO, Any, TypeAlias

from minesweeper._files.records import ContentError

File: TypeAlias = str | bytes | os.PathLike[Any] | IO[bytes] | IO[str]

_PATHS = (str, bytes, os.PathLike)
_CHUNK = 1 << 20
_BYTES_PER_CELL = 32  # enough for a printed mine and its place in the list of mines, in UTF-16
_LONGEST_NAME = 300

# Python would import these on first use, and a fork during an import leaves the child hanging.
for _encoding in "8-sig", "16", "16-be", "16-le", "32", "32-be", "32-le":
    codecs.lookup(f"utf-{_encoding}")


def name_of(file: File) -> str:
    """Return the file's path, or "<file>" if it has none."""
    path = file if isinstance(file, _PATHS) else getattr(file, "name", None)
    return os.fsdecode(path) if isinstance(path, _PATHS) else "<file>"


def printable(name: str) -> str:
    """Return a name that is short, and that a terminal cannot take for commands."""
    name = name if len(name) <= _LONGEST_NAME else f"...{name[-_LONGEST_NAME:]}"
    return name if name.isprintable() else repr(name)


@contextlib.contextmanager
def blaming(file: File) -> Iterator[None]:
    """Put the file's name and the line number at the start of any ValueError's message."""
    try:
        yield
    except ValueError as error:
        error.__traceback__ = None  # in Python 3.12 it makes a cycle, which keeps the text alive
        line = f", line {error.line}" if isinstance(error, ContentError) and error.line else ""
        raise ValueError(f"{printable(name_of(file))}{line}: {error}") from None


def read(file: File, max_cells: int, allowance: Callable[[bytes], int] = lambda _: 0) -> bytes:
    """Return a file's content. `allowance` sees how it starts, and may allow it more bytes."""
    if isinstance(file, _PATHS):
        with open(file, "rb") as opened:
            return read(opened, max_cells, allowance)
    if not hasattr(file, "read"):
        raise TypeError(f"file must be a path or a file object, not {type(file).__name__}")
    content, limit = io.BytesIO(), None
    while chunk := file.read(_CHUNK):  # one read of the whole limit would allocate all of it
        content.write(chunk.encode(errors="replace") if isinstance(chunk, str) else chunk)
        limit = limit or _CHUNK + max_cells * _BYTES_PER_CELL + allowance(content.getvalue())
        if content.tell() > limit:
            raise ContentError(f"it is too long for max_cells={max_cells} (saved moves count too)")
    return content.getvalue()


def decode(data: bytes) -> str:
    """Return the text. A byte that is not UTF-8, as in an old title, becomes a lone surrogate."""
    return data.decode(json.detect_encoding(data), "surrogateescape")


def write(file: File, content: str | bytes) -> None:
    """Write to a file object, or replace a path's content in one step."""
    if isinstance(file, _PATHS):
        with replacing(os.fsdecode(file)) as opened:
            return write(opened, content)
    if not hasattr(file, "write"):
        raise TypeError(f"file must be a path or a file object, not {type(file).__name__}")
    is_binary = not hasattr(file, "encoding")
    rest: Any = content.encode() if is_binary and isinstance(content, str) else content
    while rest and (written := file.write(rest)) is not None:  # an unbuffered file takes what fits
        if not written:
            raise OSError("the file accepts no more bytes")
        rest = rest[written:]


def is_stream(name: str) -> bool:
    """Return whether a path is a pipe, a device or an open descriptor, which is appended to."""
    is_descriptor = re.fullmatch(r"/dev/std\w+|/(dev|proc/.+)/fd/\d+", os.path.abspath(name))
    return bool(is_descriptor) or (os.path.exists(name) and not os.path.isfile(name))


@contextlib.contextmanager
def replacing(name: str) -> Iterator[IO[bytes]]:
    """Yield a temporary file, which replaces the named one once it is fully on the disk."""
    target = os.path.realpath(name) if os.path.islink(name) else name
    draft = os.path.join(os.path.dirname(target), f".minesweeper-{os.urandom(8).hex()}.tmp")
    try:
        if is_stream(name):
            with open(name, "ab") as file:
                yield file
            return
        with open(draft, "xb") as file:
            if os.path.exists(target):
                os.close(os.open(target, os.O_WRONLY))  # renaming would ignore that it is read-only
                os.chmod(draft, os.stat(target).st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), name) from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
