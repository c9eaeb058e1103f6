"""Print how far no-guess generation reaches: boards found in five tries, and the time of a try."""

import time

from timing import duration

import minesweeper as ms

SIZES = {
    (9, 9): (30, 35, 40),
    (16, 30): (130, 140, 150),
    (20, 30): (130,),
    (100, 100): (1800, 2000, 2200),
    (1000, 1000): (100_000, 130_000, 160_000),
}

if __name__ == "__main__":
    print("| board | mines | found | mean time |\n|---|---|---|---|")
    for (rows, cols), counts in SIZES.items():
        for mines in counts:
            found, start = 5, time.process_time()
            for seed in range(5):
                try:
                    ms.generate(
                        rows, cols, mines, seed=seed, start=(rows // 2, cols // 2), no_guess=True
                    )
                except ms.TooHardError:
                    found -= 1
            seconds = duration((time.process_time() - start) / 5)
            print(f"| {rows}x{cols} | {mines:,} | {found} of 5 | {seconds} |", flush=True)
