"""Print the speed of the installed package beside its peers: python benchmarks/run.py [section]."""

import argparse
import importlib
import os

SECTIONS = ["engine", "batch", "solver", "advice", "screens", "puzzles", "simulators", "variants"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="section", help=", ".join(SECTIONS))
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"unknown section {unknown.pop()}")

    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin, and that counts as CPU time
    import numpy as np
    from timing import Race, duration

    np.ones(30_000_000, np.uint8)  # once this is freed glibc reuses memory, which helps NumPy
    print("| work | ours | peer | peer's time | times faster |\n|---|---|---|---|---|")
    notes = []
    for section in args.sections or SECTIONS:
        for row in importlib.import_module(section).run():
            if isinstance(row, Race):
                times = f"{duration(row.ours)} | {row.peer_name} | {duration(row.peer)}"
                print(f"| {row.work} | {times} | {row.peer / row.ours:.1f} |", flush=True)
            else:
                notes.append(f"- {row}")
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main()
