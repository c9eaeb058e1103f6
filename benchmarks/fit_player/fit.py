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
ROUNDS = 5  # of fitting the scale and the weights in turn
SCALE_TERMS = 4  # the scale is a cubic in the lateness

# The columns that rollouts.c writes and describes, in a row for each candidate.
GUESS, REACH, LATENESS, WORTH, FIRST_FEATURE = range(5)


def roll_out(seed: int, games: int) -> bytes:
    """Build and run rollouts.c, which includes one of the engine's files itself."""
    sources = [path for path in ENGINE.rglob("*.c") if path.name != "guess.c"]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "rollouts")
        subprocess.run(["cc", "-O3", HERE / "rollouts.c", *sources, "-o", program], check=True)
        return subprocess.check_output([program, str(seed), str(games)])


def within_guesses(rows: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Subtract from each candidate's values the mean over the candidates for the same guess.

    Only the differences between those candidates say anything about which to choose.
    """
    starts = np.flatnonzero(np.diff(rows[:, GUESS], prepend=-1))
    sizes = np.diff(starts, append=len(rows))
    means = (np.add.reduceat(values, starts).T / sizes).T
    return values - np.repeat(means, sizes, axis=0)


def design(rows: np.ndarray) -> np.ndarray:
    """The design matrix: two columns for each feature, for its early and its late weight."""
    late = rows[:, [LATENESS]]
    features = rows[:, FIRST_FEATURE:]
    return np.stack([features * (1 - late), features * late], axis=2).reshape(len(rows), -1)


def prior_precision() -> np.ndarray:
    """A ridge penalty that keeps weights small, and each early weight near its late one."""
    size = np.eye(2 * len(NAMES))
    drift = np.kron(np.eye(len(NAMES)), [[1, -1], [-1, 1]])
    return size / PRIOR_SPREAD**2 + drift / PRIOR_DRIFT**2


def fit_prospects(rows: np.ndarray) -> np.ndarray:
    """Fit worth = scale(lateness) * (1 + features @ weights), by alternating least squares.

    Each row counts in proportion to the chance that a game reaches it.
    """
    x = design(rows)
    reach = rows[:, REACH]
    worth = rows[:, WORTH]
    powers = np.vander(rows[:, LATENESS], SCALE_TERMS)
    x_within = within_guesses(rows, x)
    worth_within = within_guesses(rows, worth)
    weights = np.zeros(x.shape[1])
    for _ in range(ROUNDS):
        # The scale, given the weights.
        basis = powers * ((1 + x @ weights) * reach**0.5)[:, None]
        scale = powers @ np.linalg.lstsq(basis, worth * reach**0.5, rcond=None)[0]

        # The weights, given the scale.
        scaled = x_within * scale[:, None]
        noise = np.average((worth_within - scaled @ weights) ** 2, weights=reach)
        weighted = scaled.T * (reach / noise)
        weights = np.linalg.solve(weighted @ scaled + prior_precision(), weighted @ worth_within)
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
    if args.files:
        data = b"".join(path.read_bytes() for path in args.files)
    else:
        data = roll_out(args.seed, args.games)
    rows = np.frombuffer(data, np.float32).reshape(-1, FIRST_FEATURE + len(NAMES)).astype(float)
    played_out = rows[rows[:, WORTH] >= 0]
    weights = fit_prospects(played_out)
    for title, table in {"WEIGHTS": weights, "GLANCE_WEIGHTS": fit_glance(rows, weights)}.items():
        print(f"static const weights {title} = {{")
        for name, (early, late) in zip(NAMES, table.reshape(-1, 2), strict=False):
            print(f"    [{name}] = {{{early:.3f}, {late:.3f}}},")
        print("};")


if __name__ == "__main__":
    main()
