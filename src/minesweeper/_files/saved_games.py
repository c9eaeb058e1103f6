"""A game's state as a JSON file."""

import json
from typing import Any

from minesweeper import _state
from minesweeper._core import CompiledGame, checked_positive
from minesweeper._files import storage
from minesweeper._files.storage import ContentError, File

_MOST_BYTES_PER_CELL = 256  # three grids, a few moves and a list of neighbours for each cell


def save(game: CompiledGame, file: File) -> None:
    """Write one row or one move to a line, so that people can read it."""

    def entry(key: str, value: object) -> str:
        if isinstance(value, list) and value:
            return f' "{key}": [\n  ' + ",\n  ".join(map(json.dumps, value)) + "\n ]"
        return f' "{key}": {json.dumps(value)}'

    entries = ",\n".join(entry(*item) for item in _state.describe(game).items())
    storage.write(file, f"{{\n{entries}\n}}\n".encode())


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
