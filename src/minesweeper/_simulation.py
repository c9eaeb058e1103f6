"""Playing many games, with the built-in player or with the caller's policy."""

from __future__ import annotations

import functools
import itertools
import queue
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from minesweeper._batch import Batch, batch_keywords
from minesweeper._core import check_simulation, checked_switch, play_games
from minesweeper._options import Options
from minesweeper._results import Simulation
from minesweeper._values import Status, public

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from concurrent.futures import Executor, Future

    from numpy.typing import ArrayLike, NDArray

    from minesweeper._geometry import Geometry
    from minesweeper._values import Cells, FirstClick, Grades

_CHUNKS_IN_FLIGHT = 256
_CELLS_PER_CHUNK = 250_000  # about half a second, which is as long as Ctrl-C has to wait
_CELLS_PER_POLICY_CALL = 1 << 21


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
    start: Sequence[SupportsIndex] | None = None,
    no_guess: bool = False,
    difficulty: Grades | None = None,
    geometry: Geometry | None = None,
    policy: Callable[[Cells], ArrayLike] | None = None,
    outcomes: bool = False,
    threads: SupportsIndex | None = 1,
    executor: Executor | None = None,
) -> Simulation:
    """Play many games with the built-in player, and count the wins in a `Simulation`.

    - `games`: how many games to play. They use the boards that `generate` makes for `index`,
      `index + 1`, and so on.
    - `start`: the first click. By default it is a corner. If the options make the first click a
      zero, it is two or three cells in from the corner, which opens more cells.
    - `policy`: a function that makes every click after the first, in place of the built-in player.
      It gets the views of the unfinished games, as a read-only array of shape `(n, rows, cols)`.
      It returns a cell for each, as `row * cols + col`. A click that opens nothing loses the game.
    - `outcomes`: also return arrays with the result of each game, such as `won`.
    - `executor`: a thread pool, a process pool or a Dask client. It gets the games in chunks, and
      each chunk uses `threads`. The result is the same however the games are split.

    >>> ms.simulate(*ms.BEGINNER, games=100, seed=1, no_guess=True).win_rate
    1.0
    """
    unchecked: Any = Options
    boards = {"no_guess": no_guess, "difficulty": difficulty, "geometry": geometry}
    given = unchecked(rows, cols, mines, seed, index, first_click, **boards)
    options, total, cell = check_simulation(given, games, start, threads)
    if policy is not None and not callable(policy):
        raise TypeError(f"policy must be a function of a stack of views, got {policy!r:.60}")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, got {executor!r:.60}")
    outcomes = checked_switch(outcomes, "outcomes")
    play: Callable[..., Any] = play_games if policy is None else functools.partial(_follow, policy)
    cells = options.rows * options.cols
    size = total if policy is None else max(1, _CELLS_PER_POLICY_CALL // cells)
    if executor is not None:
        size = max(1, min(_CELLS_PER_CHUNK // cells, total // 64))

    def chunk(done: int) -> Callable[[], Any]:
        later = options._replace(index=(options.index + done) % 2**64)
        return functools.partial(play, later, min(size, total - done), cell, outcomes, threads)

    chunks = ((done, chunk(done)) for done in range(0, total, size))
    wins = 0
    records = _empty_records(total, by_policy=policy is not None) if outcomes else {}
    for done, (chunk_wins, chunk_records) in _results(chunks, executor):
        wins += chunk_wins
        for name, entries in chunk_records.items():
            records[name][done : done + size] = entries
    return Simulation(total, wins, options.seed, **records)


def _empty_records(games: int, by_policy: bool) -> dict[str, NDArray[Any]]:
    """Return the arrays for `outcomes`. Guesses are counted only for the built-in player."""
    counts = ["safe_left"] if by_policy else ["safe_left", "guesses", "stuck_at"]
    return {"won": np.empty(games, bool)} | {name: np.empty(games, np.int32) for name in counts}


def _follow(
    policy: Callable[[Cells], ArrayLike],
    options: Options,
    games: int,
    start: tuple[int, int],
    outcomes: bool,
    threads: int | None,
) -> tuple[int, dict[str, NDArray[Any]]]:
    """Do what `play_games` does, but let `policy` choose the clicks."""
    batch = Batch(games, threads=threads, **batch_keywords(options))
    actions = np.full(games, start[0] * batch.cols + start[1])
    playing = np.ones(games, bool)
    while True:
        opened, status = batch.step(actions, where=playing)
        playing = (opened > 0) & (status == Status.PLAYING)
        if not playing.any():
            won: NDArray[np.bool_] = status == Status.WON
            records = {"won": won, "safe_left": batch.safe_left} if outcomes else {}
            return int(won.sum()), records
        views = batch.views[playing]
        views.flags.writeable = False
        actions[playing] = _checked_actions(np.asarray(policy(views)), views)


def _checked_actions(actions: NDArray[Any], views: Cells) -> NDArray[Any]:
    if actions.dtype.kind not in "iu":
        raise TypeError(f"policy must return integers, not {actions.dtype}")
    if actions.shape != views.shape[:1]:
        raise ValueError(
            "policy must return one cell number (row * cols + col) for each view: "
            f"expected shape {views.shape[:1]}, got {actions.shape}"
        )
    if (wrong := (actions < 0) | (actions >= views[0].size)).any():
        raise IndexError(
            f"policy must return cells from 0 to {views[0].size - 1}, got {actions[wrong][0]}"
        )
    return actions


def _results(
    chunks: Iterator[tuple[int, Callable[[], Any]]], executor: Executor | None
) -> Iterator[tuple[int, Any]]:
    """Yield each chunk's key and result, in any order."""
    if executor is None:
        yield from ((key, chunk()) for key, chunk in chunks)
        return
    # Callbacks, unlike `wait`, hear of futures that a shutdown cancels, and Dask's have them too.
    ended: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
    running: dict[Future[Any], int] = {}
    try:
        while True:
            for key, chunk in itertools.islice(chunks, _CHUNKS_IN_FLIGHT - len(running)):
                try:
                    running[future := executor.submit(chunk)] = key
                except RuntimeError:  # shut down: a cancelled chunk says so better
                    for future in running:
                        future.result()
                    raise
                future.add_done_callback(ended.put)
            if not running:
                return
            future = ended.get()
            yield running.pop(future), future.result()
    finally:
        for future in running:
            future.cancel()
