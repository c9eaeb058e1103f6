"""Print how far puzzles reach: the boards found in five tries, and the time of a try."""

import time

from timing import duration

import minesweeper as ms

SIZES = {
    (9, 9): (30, 35, 40, 72),
    (16, 30): (130, 140, 471),
    (100, 100): (2000, 2200, 5000, 9000),
    (1000, 1000): (100_000, 130_000, 300_000, 400_000),
}
REQUESTS = {
    "`no_guess`": {"no_guess": True},
    "any difficulty": {"difficulty": ("easy", "extreme")},
    '`"extreme"`': {"difficulty": "extreme"},
}


def tries(rows: int, cols: int, mines: int, **request: object) -> str:
    found, start = 5, time.process_time()
    for seed in range(5):
        try:
            ms.generate(rows, cols, mines, seed=seed, start=(rows // 2, cols // 2), **request)
        except ms.TooHardError:
            found -= 1
    return f"{found} in {duration((time.process_time() - start) / 5)}"


if __name__ == "__main__":
    print("| board | mines |", " | ".join(REQUESTS), "|\n|---|---|---|---|---|")
    for (rows, cols), counts in SIZES.items():
        for mines in counts:
            results = [tries(rows, cols, mines, **request) for request in REQUESTS.values()]
            print(f"| {rows}x{cols} | {mines:,} |", " | ".join(results), "|", flush=True)
