"""The options of `reset`, checked before any game changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import minesweeper as ms

_OPTIONS = ("index", "board", "view", "mines")


@dataclass(frozen=True)
class Start:
    """Where some slots are to start. `positions` has a game for each of them."""

    index: int | None
    positions: ms.Batch | None


def read_start(batch: ms.Batch, options: Mapping[str, Any], chosen: NDArray[np.bool_]) -> Start:
    """Check the options for the `chosen` slots, at a cost that the other slots do not add to.

    "mines" is left to the batch, which checks the counts as it sets them.
    """
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    for name in options:
        if name not in _OPTIONS:
            raise ValueError(f"reset has no option {name!r:.40}: a game takes {list(_OPTIONS)}")
    index, board, view = options.get("index"), options.get("board"), options.get("view")
    if board is None and view is not None:
        raise ValueError("options['view'] needs options['board']")
    if index is not None:
        index = ms.Game(index=index).index  # checked as a game checks it
    if board is None or not chosen.any():
        return Start(index, None)

    game = batch.game(0)
    count = np.count_nonzero(chosen)
    positions = ms.Batch(count, game.rows, game.cols, 0, rule=game.rule, geometry=game.geometry)
    positions.load(_part(board, chosen), _part(view, chosen))
    return Start(index, positions)


def _part(grids: Any, chosen: NDArray[np.bool_]) -> Any:
    """A stack for all the slots also serves a reset of some."""
    if grids is None or chosen.all():
        return grids
    if isinstance(grids, list | tuple):  # one array of them would forget their rules and masks
        if len(grids) == len(chosen) and np.ndim(grids[0]) == 2:
            return [grids[slot] for slot in np.flatnonzero(chosen)]
    elif np.ndim(grids) == 3 and len(grids) == len(chosen):
        return np.asanyarray(grids)[chosen]
    return grids
