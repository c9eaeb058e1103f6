"""A game's state as a JSON file."""

import io
import json
from collections.abc import Iterator
from typing import Any

from minesweeper import _state
from minesweeper._core import CompiledGame, checked_positive
from minesweeper._files import storage
from minesweeper._files.storage import ContentError, File

_MOST_BYTES_PER_CELL = 256  # three grids, a few moves and a list of neighbours for each cell


def save(game: CompiledGame, file: File) -> None:
    """Write one row or one move to a line, so that people can read it."""
    text = io.BytesIO()
    for piece in _pieces(_state.describe(game), indent=""):
        text.write(piece.encode())
    text.write(b"\n")
    storage.write(file, text.getvalue())


def _pieces(value: object, indent: str) -> Iterator[str]:
    """Yield JSON, with a line for each key of an object and for each item of a list in it."""
    if isinstance(value, dict):
        for number, (key, item) in enumerate(value.items()):
            yield f'{"," if number else "{"}\n{indent} "{key}": '
            yield from _pieces(item, indent + " ")
        yield f"\n{indent}}}"
    elif isinstance(value, list) and value and isinstance(value[0], str | list):
        for number, item in enumerate(value):
            yield f"{',' if number else '['}\n{indent} "
            yield json.dumps(item)
        yield f"\n{indent}]"
    else:
        yield json.dumps(value)


def load(game: CompiledGame, file: File, max_cells: int) -> None:
    """Turn `game` into the saved one."""
    max_cells = checked_positive(max_cells, "max_cells")
    with storage.blaming(file):
        text = storage.decode(storage.read(file, max_cells, _MOST_BYTES_PER_CELL))
        if text is None:
            raise ContentError("it is not a saved game, since it is not text")
        _state.restore(game, parse_json(text, "saved game"), max_cells)


def parse_json(text: str, wanted: str) -> Any:
    """Return the value, or say that it is not the `wanted` kind of file."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ContentError(f"it is damaged, or no {wanted}: {error.msg}", error.lineno) from None
    except RecursionError:
        raise ContentError(f"it is no {wanted}, since it is nested too deeply") from None
