"""Ctrl-C at random moments of threaded calls: python interrupts.py COUNT.

A hang or a lost interrupt ends it with a traceback. The first interrupts meet the first calls.
"""

import faulthandler
import random
import signal
import sys

import numpy as np

import minesweeper as ms


def main(count):
    rng, actions = random.Random(0), np.random.default_rng(0).integers(0, 480, 1024)
    batch = ms.Batch(1024, *ms.EXPERT, seed=1, threads=2)
    simulate = ms.simulate  # Python itself can lose an interrupt in the middle of an import
    calls = [
        lambda: ms.generate(count=3000, threads=2),
        lambda: ms.generate(*ms.EXPERT, count=300, threads=5),
        lambda: batch.reset(batch.step(actions)[1] != 0),
        lambda: simulate(games=50, threads=3),
        lambda: simulate(games=10**9, threads=2),
    ]
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for call in rng.choices(calls, [30, 30, 30, 9, 1], k=count):
        faulthandler.dump_traceback_later(60, exit=True)
        try:
            signal.setitimer(signal.ITIMER_REAL, rng.uniform(1e-6, 2e-3))
            while True:
                call()
        except KeyboardInterrupt:
            pass
    assert np.array_equal(*(ms.generate(seed=1, count=9000, threads=n) for n in (1, 4)))
    assert ((batch.views == batch.boards) | (batch.views == ms.HIDDEN)).all()
    print(count, "interrupts, each raised")


if __name__ == "__main__":
    main(int(sys.argv[1]))
