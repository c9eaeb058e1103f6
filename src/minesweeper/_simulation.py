"""Playing many games with the solver's player, here or on an executor."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, SupportsIndex

from minesweeper._results import Simulation
from minesweeper._solver import check_simulation, count_wins

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from concurrent.futures import Executor, Future

    from minesweeper._values import FirstClick

_CHUNKS_IN_FLIGHT = 256
_CELLS_PER_CHUNK = 250_000  # about half a second, which is as long as Ctrl-C has to wait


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


def _sum_on(executor: Executor, chunks: Iterable[Callable[[], int]]) -> int:
    from concurrent.futures import FIRST_COMPLETED, as_completed, wait

    total = 0
    running: set[Future[int]] = set()
    try:
        for chunk in chunks:
            if len(running) == _CHUNKS_IN_FLIGHT:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                total += sum(future.result() for future in done)
            running.add(executor.submit(chunk))
        return total + sum(future.result() for future in as_completed(running))
    finally:
        for future in running:
            future.cancel()
