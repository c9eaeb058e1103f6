"""Draw docs/benchmark.svg from the table in docs/performance.md."""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).resolve().parent.parent / "docs"
ROW = re.compile(r"^\| (.+) \| [\d.]+ \w?s \| (.+) \| [\d.]+ \w?s \| ([\d.]+) \|$", re.MULTILINE)

if __name__ == "__main__":
    rows = ROW.findall((DOCS / "performance.md").read_text())[::-1]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 10})
    figure, axes = plt.subplots(figsize=(8.5, 7), layout="constrained")
    bars = axes.barh([row[0] for row in rows], [float(row[2]) - 1 for row in rows], left=1)
    axes.bar_label(bars, [f"{ratio}x {peer}" for _, peer, ratio in rows], padding=4)
    axes.set(xscale="log", xlim=(1, 10_000), xlabel="times faster than the peer, on one thread")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(DOCS / "benchmark.svg", metadata={"Date": None, "Creator": None})
