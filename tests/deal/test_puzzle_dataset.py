"""The example that writes a data set of pencil puzzles."""

import json

import numpy as np
from helpers import ROOT, run_python

import minesweeper as ms

EXAMPLE = ROOT / "examples/puzzle_dataset.py"


def test_each_line_is_a_graded_puzzle_with_its_answer_and_solution(tmp_path):
    done = run_python(EXAMPLE, tmp_path / "a.jsonl", "--count", 8)
    assert done.returncode == 0, done.stderr
    records = list(map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines()))
    assert [record["difficulty"] for record in records] == ["easy", "medium", "hard", "extreme"] * 2
    for record in records:
        view = np.array([[ms.HIDDEN if n is None else n for n in row] for row in record["puzzle"]])
        assert ms.probabilities(view, record["mines"]).tolist() == record["answer"]
        grade = ms.Difficulty(ms.deduce(view, record["mines"]).difficulty.max())
        assert grade.name.lower() == record["difficulty"]
        steps = ms.explain(view, record["mines"], cells=view == ms.HIDDEN)
        assert record["solution"] == [str(step) for step in steps] != []


def test_a_file_is_replaced_only_by_force_and_only_by_a_whole_one(tmp_path):
    output = tmp_path / "a.jsonl"
    output.write_text("precious")
    assert "--force" in run_python(EXAMPLE, output, "--count", 1).stderr
    # The first puzzle of this size exists, and the second does not.
    assert "easier than" in run_python(EXAMPLE, output, "--force", "--size", 2, 2, 0).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
    assert run_python(EXAMPLE, output, "--force", "--count", 1).returncode == 0
    assert json.loads(output.read_text())["index"] == 0


def test_a_missing_folder_is_named(tmp_path):
    assert "there is no folder" in run_python(EXAMPLE, tmp_path / "missing" / "a.jsonl").stderr
