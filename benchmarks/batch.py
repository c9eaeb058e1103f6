"""Random play on Expert, with resets."""

import importlib.util
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import gymnasium
import numpy as np
from timing import Race, cpu_seconds, peak_bytes, take_turns

import minesweeper as ms
import minesweeper.envs

GAMES, STEPS = 1024, 256


def random_actions(games: int, steps: int = STEPS) -> np.ndarray:
    return np.random.default_rng(0).integers(0, 16 * 30, (steps, games))


def batch_player(games: int, steps: int = STEPS, threads: int = 1) -> Callable[[], None]:
    batch = ms.Batch(games, *ms.EXPERT, seed=1, threads=threads)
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
    yield beside_plain_c()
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
