"""Works the binding's helper threads in each way. `.ci/threads` runs it under ThreadSanitizer."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import minesweeper as ms


def answers(threads):
    boards = ms.generate(*ms.EXPERT, seed=1, count=500, start=(8, 15), threads=threads)
    batch = ms.Batch(2000, *ms.BEGINNER, seed=1, threads=threads)
    for step in range(20):
        batch.reset(batch.step(np.full(2000, step * 7 % 81))[1] != 0)
        if step % 5 == 0:
            time.sleep(0.002)  # the helpers fall asleep
    views = batch.views[:200]
    return [
        boards,
        batch.views,
        ms.metrics(boards, threads=threads).bbbv,
        ms.grade(boards[:20], (8, 15), threads=threads),
        ms.probabilities(views, 10, threads=threads),
        ms.hint(views, 10, threads=threads).row,
        ms.sample_boards(views, 10, seed=1, threads=threads),
        ms.simulate(*ms.BEGINNER, games=200, seed=1, threads=threads).wins,
    ]


def interrupt_a_long_call():
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        ms.simulate(*ms.EXPERT, games=10**12, threads=3)
    except KeyboardInterrupt:
        return
    raise AssertionError("the call was not interrupted")


if __name__ == "__main__":
    alone = answers(1)
    for _ in range(3):
        interrupt_a_long_call()
    with ThreadPoolExecutor(3) as callers:  # which compete for the helpers
        for shared in [answers(4), *callers.map(answers, [2, 3, 4])]:
            assert all(map(np.array_equal, alone, shared))
    print("helper threads agree")
