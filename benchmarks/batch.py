"""Random play on Expert, with resets."""

import importlib.util
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from timing import Race, cpu_seconds, duration, peak_bytes, take_turns

import minesweeper as ms
import minesweeper.envs

GAMES, STEPS = 1024, 256


def random_actions(games: int, steps: int = STEPS) -> np.ndarray:
    return np.random.default_rng(0).integers(0, 16 * 30, (steps, games))


def batch_player(
    games: int, steps: int = STEPS, threads: int = 1, mines: int | np.ndarray = ms.EXPERT.mines
) -> Callable[[], None]:
    batch = ms.Batch(games, 16, 30, mines, seed=1, threads=threads)
    actions = random_actions(games, steps)

    def play() -> None:
        for action in actions:
            batch.reset(batch.step(action)[1] != 0)

    return play


def beside_plain_c() -> Race:
    play = batch_player(GAMES)
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(__file__).with_name("plain_loop.c"), Path(folder, "loop")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        ours, peer = take_turns(
            lambda: min(cpu_seconds(play) for _ in range(15)) / (GAMES * STEPS),
            lambda: float(subprocess.check_output([program]).split()[0]),
            runs=3,
        )
    return Race("one batch step", ours, "plain C", peer)


def mixed_mines(fewest: int, most: int) -> str:
    """Beside a batch in which every slot has the mean of those counts."""
    mines, mean = np.random.default_rng(0).integers(fewest, most + 1, GAMES), (fewest + most) // 2
    play_mixed, play_single = batch_player(GAMES, mines=mines), batch_player(GAMES, mines=mean)
    mixed, single = take_turns(
        lambda: min(cpu_seconds(play_mixed) for _ in range(5)),
        lambda: min(cpu_seconds(play_single) for _ in range(5)),
        per=GAMES * STEPS,
    )
    return (
        f"a batch step with {fewest} to {most} mines: {duration(mixed)}, "
        f"{single / mixed:.2f} times as fast as with {mean} in every slot"
    )


def jumanji_player(steps: int) -> Callable[[], None]:
    """lax.map, unlike vmap, pays for a reset only in the games that need one."""
    import jax
    from jumanji.environments.logic.minesweeper import Minesweeper
    from jumanji.environments.logic.minesweeper.generator import UniformSamplingGenerator
    from jumanji.wrappers import AutoResetWrapper

    env = AutoResetWrapper(Minesweeper(UniformSamplingGenerator(*ms.EXPERT)))
    states, _ = jax.vmap(env.reset)(jax.random.split(jax.random.PRNGKey(0), GAMES))
    step = jax.jit(lambda *pairs: jax.lax.map(lambda pair: env.step(*pair), pairs))
    actions = list(jax.numpy.stack(np.divmod(random_actions(GAMES, steps), 30), axis=-1))

    def play() -> None:
        nonlocal states
        for action in actions:
            states, _ = step(states, action)
        jax.block_until_ready(states)

    play()  # compiles
    return play


def beside_jumanji(peer_steps: int = 16) -> Race:
    envs = gymnasium.make_vec("minesweeper/Expert-v0", GAMES, copy=False, autoreset_mode="NextStep")
    envs.reset(seed=1)
    actions, peer_play = random_actions(GAMES), jumanji_player(peer_steps)

    def play() -> None:
        for action in actions:
            envs.step(action)

    # A step that only resets a game is no move, and the peer has none, so ours are not counted.
    ended = np.mean([envs.step(action)[2] for action in actions])
    ours, peer = take_turns(
        lambda: wall_seconds(play) / STEPS / (1 - ended),
        lambda: wall_seconds(peer_play) / peer_steps,
        per=GAMES,
    )
    return Race("one vector environment move", ours, "jumanji", peer)


def beside_envpool(rule: str) -> Race:
    """On envpool's only size, 10x10 with 10 mines. Its games also end at a wasted click."""
    import envpool

    size = {"rows": 10, "cols": 10, "mines": 10, "first_click": "any", "max_wasted_clicks": 1}
    ours = gymnasium.make_vec("minesweeper/Custom-v0", GAMES, copy=False, rule=rule, **size)
    # envpool is fastest when it steps half of its games while Python takes the other half.
    half = GAMES // 2
    peer = envpool.make(
        "Minesweeper-v0", "gymnasium", num_envs=GAMES, batch_size=half, num_threads=1
    )
    cells = np.random.default_rng(0).integers(0, 100, (64, GAMES))
    pairs = np.stack(np.divmod(cells, 10), axis=-1).astype(np.int32).reshape(-1, half, 2)
    ours.reset()
    peer.async_reset()

    def peer_step(action: np.ndarray) -> Any:
        result = peer.recv()
        peer.send(action, result[-1]["env_id"])
        return result

    def seconds_per_move(step: Callable[..., Any], actions: np.ndarray) -> Callable[[], float]:
        # On both sides, the step after the end only resets a game, and is no move.
        ended = np.mean([np.logical_or(*step(action)[2:4]) for action in actions])

        def play() -> None:
            for action in actions:
                step(action)

        return lambda: wall_seconds(play) / cells.size / (1 - ended)

    times = take_turns(seconds_per_move(ours.step, cells), seconds_per_move(peer_step, pairs))
    return Race(f"one vector environment move, 10x10, {rule}", times[0], "envpool", times[1])


def good_play(steps: int = 400) -> str:
    """Recorded play that opens a safe cell each time, so that every game is won."""
    batch, rng = ms.Batch(GAMES, *ms.EXPERT, seed=1), np.random.default_rng(0)
    liking, actions = rng.integers(1, 2**15, batch.views.shape, np.int16), []
    for _ in range(steps):
        safe = (batch.views == ms.HIDDEN) & (batch.boards != ms.MINE)
        actions.append((liking * safe).reshape(GAMES, -1).argmax(axis=1))
        batch.reset(batch.step(actions[-1])[1] != 0)

    def play() -> None:
        batch.reset(seed=1)
        for action in actions:
            batch.reset(batch.step(action)[1] != 0)

    (seconds,) = take_turns(lambda: cpu_seconds(play), per=GAMES * steps)
    return f"a batch step under good play: {duration(seconds)}"


def wall_seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def moves_per_second(games: int, threads: int = 1) -> float:
    steps = 2**22 // games
    play = batch_player(games, steps, threads)
    return games * steps / min(wall_seconds(play) for _ in range(5))


def slowdown_on_a_busy_machine(games: int) -> float:
    """Two threads' time over one's. Totals, since a best time would hide the stalls."""
    plays = [batch_player(games, 2**21 // games, threads) for threads in (1, 2)]
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
        try:
            one, two = np.sum([[wall_seconds(play) for play in plays] for _ in range(6)], axis=0)
        finally:
            rival.kill()
    return float(two / one)


def run() -> Iterator[Race | str]:
    yield from (beside_plain_c(), good_play(), mixed_mines(89, 109), mixed_mines(10, 188))
    for games in (GAMES, 64 * GAMES):
        one, two = moves_per_second(games), moves_per_second(games, threads=2)
        with ProcessPoolExecutor(2) as pool:
            apart = sum(pool.map(moves_per_second, [games // 2] * 2))
        yield (
            f"{games:,} games, million moves a second: {one / 1e6:.1f} on one thread, "
            f"{two / 1e6:.1f} on two, {apart / 1e6:.1f} split between two processes; "
            f"with a core busy, two threads take {slowdown_on_a_busy_machine(games):.2f} times one"
        )
    peak = peak_bytes("ms.Batch(10**6, seed=1).step(np.zeros(10**6, int))")
    yield f"a million Beginner games, stepped once, peak at {peak / 1e6:.0f} MB"
    if importlib.util.find_spec("jumanji"):
        yield beside_jumanji()
    else:
        yield "jumanji was not run: pip install jumanji dm-tree"
    if importlib.util.find_spec("envpool"):
        yield from map(beside_envpool, ["single", "cascade"])
    else:
        yield "envpool was not run: pip install envpool"
