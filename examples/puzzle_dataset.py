"""Write pencil puzzles as JSON lines, each with its difficulty, answer and worked solution."""

import argparse
import json
import tempfile
from pathlib import Path

from tqdm import tqdm

import minesweeper as ms

GRADES = ["easy", "medium", "hard", "extreme"]


def record(rows: int, cols: int, mines: int, seed: int, index: int) -> dict[str, object]:
    """One puzzle. The difficulties take turns, and a hidden cell is written as null."""
    difficulty = GRADES[index % len(GRADES)]
    view, board = ms.pencil_puzzle(rows, cols, mines, seed=seed, index=index, difficulty=difficulty)
    steps = ms.explain(view, mines, cells=view == ms.HIDDEN)
    return {
        "seed": seed,
        "index": index,
        "mines": mines,
        "difficulty": difficulty,
        "puzzle": [[None if code == ms.HIDDEN else code for code in row] for row in view.tolist()],
        "answer": (board == ms.MINE).astype(int).tolist(),
        "solution": [str(step) for step in steps],
    }


def write(output: Path, size: list[int], seed: int, count: int) -> None:
    """The file gets its name only once it is whole."""
    rows, cols, mines = size
    with tempfile.TemporaryDirectory(dir=output.parent) as folder:
        draft = Path(folder, output.name)
        with draft.open("w", encoding="utf-8") as file:
            for index in tqdm(range(count), unit="puzzle"):
                print(json.dumps(record(rows, cols, mines, seed, index)), file=file)
        draft.replace(output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the file to write, such as puzzles.jsonl")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument(
        "--size", type=int, nargs=3, default=[6, 6, 8], metavar=("ROWS", "COLS", "MINES")
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    args = parser.parse_args()
    if args.count < 1:
        parser.error(f"--count must be at least 1, got {args.count}")
    if not args.output.parent.is_dir():
        parser.error(f"there is no folder {args.output.parent}")
    if args.output.exists() and not args.force:
        parser.error(f"{args.output} already exists: add --force to replace it")
    try:
        write(args.output, args.size, args.seed, args.count)
    except (OSError, ValueError, ms.TooHardError) as error:
        parser.error(str(error))
