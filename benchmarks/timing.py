"""How everything here is measured."""

import math
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple


class Race(NamedTuple):
    """Seconds for one item of the same work, by us and by a peer."""

    work: str
    ours: float
    peer_name: str
    peer: float


def cpu_seconds(work: Callable[..., Any], setup: Callable[[], Iterable[Any]] = tuple) -> float:
    arguments = setup()
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def take_turns(*sides: Callable[[], float], runs: int = 9, per: int = 1) -> list[float]:
    """Each side's best time per item. Taking turns spreads the machine's noise over them all."""
    best = [math.inf] * len(sides)
    for _ in range(runs):
        best = [min(seconds, side() / per) for seconds, side in zip(best, sides, strict=True)]
    return best


def race(
    work: str,
    ours: Callable[[], Any],
    peer_name: str,
    peer: Callable[[], Any],
    runs: int = 9,
    per: int = 1,
) -> Race:
    times = take_turns(lambda: cpu_seconds(ours), lambda: cpu_seconds(peer), runs=runs, per=per)
    return Race(work, times[0], peer_name, times[1])


def fresh_process(source: str) -> float:
    """The number that `source` prints in a new interpreter."""
    return float(subprocess.check_output([sys.executable, "-c", source]))


def peak_bytes(source: str) -> float:
    """How far `source` raises a new interpreter's peak memory. Linux only."""
    status = "int(open('/proc/self/status').read().split('{}:')[1].split()[0]) * 1024"
    before, peak = status.format("VmRSS"), status.format("VmHWM")
    return fresh_process(
        f"import numpy as np, minesweeper as ms\nbase = {before}\n{source}\nprint({peak} - base)"
    )


def duration(seconds: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e3), ("us", 1e6)):
        if seconds * scale >= 0.9995:  # which rounds to 1
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"
