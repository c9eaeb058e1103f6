"""Print the weight tables for csrc/player/guess.c, from fresh rollouts or from files of them."""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
ENGINE = HERE.parent.parent / "csrc"
ENUM = re.findall(r"^    (MSI_\w+)", (ENGINE / "player/outlook.h").read_text(), re.MULTILINE)
NAMES = [name for name in ENUM if not name.endswith("_FEATURES")]
AT_A_GLANCE = ENUM.index("MSI_GLANCE_FEATURES")
PRIOR_SPREAD, PRIOR_DRIFT = 0.5, 0.1  # of a weight, and of its change from early to late


def roll_out(seed: int, games: int) -> bytes:
    sources = [path for path in ENGINE.rglob("*.c") if path.name not in ("guess.c", "sample.c")]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "rollouts")
        subprocess.run(["cc", "-O3", HERE / "rollouts.c", *sources, "-o", program], check=True)
        return subprocess.check_output([program, str(seed), str(games)])


def within_guesses(rows: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Only differences between the candidates for one guess say anything about choosing."""
    starts = np.flatnonzero(np.diff(rows[:, 0], prepend=-1))
    sizes = np.diff(starts, append=len(rows))
    return values - np.repeat((np.add.reduceat(values, starts).T / sizes).T, sizes, axis=0)


def design(rows: np.ndarray) -> np.ndarray:
    late, features = rows[:, 2:3], rows[:, 4:]
    return np.stack([features * (1 - late), features * late], axis=2).reshape(len(rows), -1)


def fit_prospects(rows: np.ndarray) -> np.ndarray:
    """The model: worth = scale(lateness) * (1 + features @ weights). Each is fitted in turn."""
    x, reach, worth, powers = design(rows), rows[:, 1], rows[:, 3], np.vander(rows[:, 2], 4)
    x_within, worth_within = within_guesses(rows, x), within_guesses(rows, worth)
    drift = np.kron(np.eye(len(NAMES)), [[1, -1], [-1, 1]])
    prior = np.eye(x.shape[1]) / PRIOR_SPREAD**2 + drift / PRIOR_DRIFT**2
    weights = np.zeros(x.shape[1])
    for _ in range(5):
        basis = powers * ((1 + x @ weights) * reach**0.5)[:, None]
        scale = powers @ np.linalg.lstsq(basis, worth * reach**0.5, rcond=None)[0]
        scaled = x_within * scale[:, None]
        trust = reach / np.average((worth_within - scaled @ weights) ** 2, weights=reach)
        weights = np.linalg.solve(
            scaled.T * trust @ scaled + prior, scaled.T * trust @ worth_within
        )
    return weights


def fit_glance(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The best imitation of the full score without looking ahead."""
    x = within_guesses(rows, design(rows))
    return np.linalg.lstsq(x[:, : 2 * AT_A_GLANCE], x @ weights, rcond=None)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=11)
    parser.add_argument("--games", type=int, default=60_000)
    args = parser.parse_args()
    data = b"".join(path.read_bytes() for path in args.files) or roll_out(args.seed, args.games)
    rows = np.frombuffer(data, np.float32).reshape(-1, 4 + len(NAMES)).astype(float)
    weights = fit_prospects(rows[rows[:, 3] >= 0])
    for title, table in {"WEIGHTS": weights, "GLANCE_WEIGHTS": fit_glance(rows, weights)}.items():
        print(f"static const weights {title} = {{")
        for name, (early, late) in zip(NAMES, table.reshape(-1, 2), strict=False):
            print(f"    [{name}] = {{{early:.3f}, {late:.3f}}},")
        print("};")


if __name__ == "__main__":
    main()
