"""`Batch`: the compiled steps, plus copies, pickles and a repr."""

from typing import Any, Self, SupportsIndex

import numpy as np

from minesweeper import _state
from minesweeper._core import CompiledBatch
from minesweeper._game import Game
from minesweeper._options import Options
from minesweeper._values import public

_FORMAT = "minesweeper-batch"
_ARRAYS = {  # stored as bytes
    "indices": "<u8",
    "boards": "u1",
    "views": "u1",
    "loaded": "?",
    "present_mines": "<i4",
    "next_mines": "<i4",
}
_GAMES_ONLY = ("lives", "start")


def batch_keywords(options: Options) -> dict[str, Any]:
    """Return the options that `Batch` takes."""
    return {name: value for name, value in options._asdict().items() if name not in _GAMES_ONLY}


@public
class Batch(CompiledBatch):
    """Many games that move together in one call. It has no flags and no undo.

    There are `size` slots, and each holds one game at a time. `mines` is one number, or one for
    each slot. The other arguments are those of `Game`. A finished game stays until you `reset` it.

    The k-th game in a slot, counting from 0, is the `Game` of index `index + k * size + slot`,
    modulo `2**64`. `len(batch)` is its size, and a batch can be pickled.

    >>> batch = ms.Batch(100, *ms.BEGINNER, seed=1)
    >>> opened, status = batch.step(np.full(100, 40))  # the centre of each board
    >>> batch.reset(status != ms.Status.PLAYING)
    >>> batch.views.shape
    (100, 9, 9)
    """

    def game(self, slot: SupportsIndex) -> Game:
        """Return one slot as an independent game, with no history."""
        return self._game(Game, slot)

    def copy(self) -> Self:
        """Return an independent batch."""
        twin = CompiledBatch._copy(self)
        _state.add(twin, _state.added(self))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        options, threads, arrays = CompiledBatch._snapshot(self)
        state = {"format": _FORMAT, "version": _state.VERSION, "threads": threads}
        state |= batch_keywords(options) | {"shape": arrays["views"].shape}
        state |= {name: np.asarray(arrays[name], kind).tobytes() for name, kind in _ARRAYS.items()}
        return _state.reduce(self, state)

    def __setstate__(self, pickled: tuple[dict[str, Any], dict[str, Any]]) -> None:
        state, attributes = pickled
        _state.check_header(state, _FORMAT)
        size, rows, cols = state["shape"]
        state = {"rows": rows, "cols": cols, "loaded": bytes(size)} | state  # before version 3
        arrays = {
            name: np.frombuffer(state[name], kind)
            for name, kind in _ARRAYS.items()
            if name in state  # older versions have one number of mines for all
        }
        for name in "boards", "views":
            arrays[name] = arrays[name].reshape(size, rows, cols)
        options = Options(**{key: state[key] for key in Options._fields if key in state})
        CompiledBatch._restore(self, options, state["threads"], arrays)
        _state.add(self, attributes)

    def __repr__(self) -> str:
        size, rows, cols = self.views.shape
        return f"<{type(self).__name__} of {size} games, {rows}x{cols}>"
