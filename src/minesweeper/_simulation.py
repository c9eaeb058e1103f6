"""Playing many games with the solver's player, here or on an executor."""

from __future__ import annotations

import functools
import itertools
import queue
from typing import TYPE_CHECKING, SupportsIndex

from minesweeper._core import check_simulation, count_wins
from minesweeper._results import Simulation
from minesweeper._values import public

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from concurrent.futures import Executor, Future

    from minesweeper._values import FirstClick

_CHUNKS_IN_FLIGHT = 256
_CELLS_PER_CHUNK = 250_000  # about half a second, which is as long as Ctrl-C has to wait


@public
def simulate(
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    mines: SupportsIndex | None = None,
    *,
    games: SupportsIndex,
    seed: SupportsIndex | None = None,
    index: SupportsIndex = 0,
    first_click: FirstClick = "safe",
    threads: SupportsIndex | None = 1,
    executor: Executor | None = None,
) -> Simulation:
    """Play the `games` boards from `index` on, as `hint` would, and return how many were won.

    The result is the same however the work is split. `threads` is an upper limit, and None means
    every core. With an `executor` the games go to it in chunks, each of which uses `threads`.
    """
    checked = check_simulation(rows, cols, mines, games, seed, index, first_click, threads)
    level, total, key, first = checked
    play = functools.partial(count_wins, level, seed=key, first_click=first_click, threads=threads)
    if executor is None:
        return Simulation(total, play(total, index=first), key)
    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, got {executor!r:.60}")
    size = max(1, min(_CELLS_PER_CHUNK // (level[0] * level[1]), total // 64))
    chunks = (
        functools.partial(play, min(size, total - done), index=(first + done) % 2**64)
        for done in range(0, total, size)
    )
    return Simulation(total, _sum_on(executor, chunks), key)


def _sum_on(executor: Executor, chunks: Iterator[Callable[[], int]]) -> int:
    # Callbacks, unlike `wait`, hear of futures that a shutdown cancels, and Dask's have them too.
    ended: queue.SimpleQueue[Future[int]] = queue.SimpleQueue()
    running: set[Future[int]] = set()
    total = 0
    try:
        while True:
            for chunk in itertools.islice(chunks, _CHUNKS_IN_FLIGHT - len(running)):
                try:
                    running.add(future := executor.submit(chunk))
                except RuntimeError:  # shut down: a cancelled chunk says so better
                    for future in running:
                        future.result()
                    raise
                future.add_done_callback(ended.put)
            if not running:
                return total
            running.remove(future := ended.get())
            total += future.result()
    finally:
        for future in running:
            future.cancel()
