"""Reading and writing files, whatever they hold."""

import contextlib
import encodings.utf_8_sig  # not on first use, as for the package's other imports
import encodings.utf_16  # noqa: F401
import errno
import io
import json
import os
import re
import stat
from collections.abc import Iterator
from typing import IO, Any, TypeAlias

File: TypeAlias = str | bytes | os.PathLike[Any] | IO[bytes] | IO[str]

TOO_LARGE = 9  # the depth of an error that outranks all others
_PATHS = (str, bytes, os.PathLike)
_CHUNK = 1 << 20
_DESCRIPTORS = re.compile(r"/dev/fd|/proc/.+/fd")
_CONTROLS = [chr(code) for code in (*range(9), *range(14, 32))]


class ContentError(ValueError):
    """What is wrong in a file, and on which line if it has lines. `blaming` adds the name."""

    def __init__(self, cause: str, line: int | None = None, *, depth: int = 0) -> None:
        super().__init__(cause)
        self.line = line
        self.depth = depth  # how far the reading got; among failures, the furthest is reported


def name_of(file: File) -> str:
    """Return the path, or what stands for it in messages."""
    path = file if isinstance(file, _PATHS) else getattr(file, "name", None)
    return os.fsdecode(path) if isinstance(path, _PATHS) else "<file>"


@contextlib.contextmanager
def blaming(file: File) -> Iterator[None]:
    """Put the file's name, and the line, before any ValueError."""
    try:
        yield
    except ValueError as error:
        line = error.line if isinstance(error, ContentError) else None
        raise ValueError(f"{name_of(file)}{f', line {line}' if line else ''}: {error}") from None


def check_cells(cells: int, max_cells: int, line: int | None = None) -> None:
    """Refuse a size before any memory is spent on it."""
    if cells > max_cells:
        raise ContentError(
            f"it has at least {cells} cells, more than max_cells={max_cells}", line, depth=TOO_LARGE
        )


def read(file: File, max_cells: int, bytes_per_cell: int) -> bytes:
    """Return a file's content, unless it is longer than `max_cells` cells could need."""
    if isinstance(file, _PATHS):
        with open(file, "rb") as opened:
            return read(opened, max_cells, bytes_per_cell)
    if not hasattr(file, "read"):
        raise TypeError(f"file must be a path or a file object, not {type(file).__name__}")
    limit, size, claimed = _CHUNK + max_cells * bytes_per_cell, 0, 0
    chunks: list[bytes] = []
    if isinstance(file, io.BufferedReader) and file.seekable():
        with contextlib.suppress(OSError, AttributeError):  # it may have no descriptor
            claimed = os.fstat(file.fileno()).st_size - file.tell()
    while max(size, claimed) <= limit:
        if not (chunk := file.read(max(_CHUNK, claimed - size))):
            return b"".join(chunks)
        chunks.append(chunk.encode(errors="replace") if isinstance(chunk, str) else chunk)
        size += len(chunk)
    raise ContentError(f"it is too long for max_cells={max_cells}")


def decode(data: bytes) -> str | None:
    """Return the text, with each line ending in a plain newline; None if it is not text."""
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError:
        return None
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)  # a terminal's colours
    if any(control in text[: 1 << 16] for control in _CONTROLS) or (
        b"\0" in data[:2] and not text[:2].isascii()
    ):
        return None
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def write(file: File, data: bytes) -> None:
    """Write to a file object, or replace a path's content in one step."""
    if isinstance(file, _PATHS):
        with replacing(file) as opened:
            opened.write(data)
    elif hasattr(file, "write"):
        target: IO[Any] = file
        if isinstance(getattr(file, "file", file), io.RawIOBase):  # tempfile wraps its files
            _write_all(target, data)
        else:
            target.write(data.decode() if is_text(file) else data)
    else:
        raise TypeError(f"file must be a path or a file object, not {type(file).__name__}")


def _write_all(file: IO[bytes], data: bytes) -> None:
    """An unbuffered file takes what fits, and fails only when asked for the rest."""
    rest = memoryview(data)
    while rest:
        if not (written := file.write(rest)):
            raise OSError(errno.ENOSPC, "the file takes no more bytes", name_of(file))
        rest = rest[written:]


def is_text(file: File) -> bool:
    """Return whether a file object takes str."""
    return isinstance(file, io.TextIOBase) or hasattr(file, "encoding")


def _is_replaceable(name: str) -> bool:
    """Not so a folder, a pipe, a device, or a link to an open descriptor such as /dev/stdout."""
    if os.path.basename(name) in (os.curdir, os.pardir):  # Windows would drop the dots
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not os.path.basename(name):
        return False
    if not os.path.exists(name):
        return True
    while not _DESCRIPTORS.fullmatch(folder := os.path.realpath(os.path.dirname(name))):
        if not os.path.islink(name):
            return os.path.isfile(name)
        name = os.path.join(folder, os.readlink(name))
    return False


@contextlib.contextmanager
def replacing(path: str | bytes | os.PathLike[Any]) -> Iterator[IO[bytes]]:
    """Give a file that takes the place of `path` only once it is whole and on the disk."""
    name = os.fsdecode(path)
    target = os.path.realpath(name)
    draft = os.path.join(os.path.dirname(target), f".minesweeper-{os.urandom(8).hex()}.tmp")
    try:
        if not _is_replaceable(name):
            with open(name, "ab") as file:
                yield file
            return
        if os.path.exists(target):
            os.close(os.open(target, os.O_WRONLY))  # renaming would ignore that it is read-only
        with open(draft, "xb") as file:
            if os.path.exists(target):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), name) from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
