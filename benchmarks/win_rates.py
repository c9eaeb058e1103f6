"""Print the player's win rates, on a seed that played no part in fitting it."""

import argparse

import minesweeper as ms

LEVELS = {"Beginner": ms.BEGINNER, "Intermediate": ms.INTERMEDIATE, "Expert": ms.EXPERT}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400_000)
    parser.add_argument("--seed", type=int, default=20261225)
    options = vars(parser.parse_args())
    print("| level | safe first click | opening |\n|---|---|---|")
    for name, level in LEVELS.items():
        print(f"| {name} |", end="")
        for first_click in ("safe", "opening"):
            result = ms.simulate(*level, first_click=first_click, threads=None, **options)
            low, high = result.interval
            print(f" {result.win_rate:.2%} ({low:.2%} to {high:.2%}) |", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
