"""What the commands write to files, and how they speak of them."""

import io
import os

import numpy as np
import pytest
from helpers import posix_only

import minesweeper as ms
from minesweeper.cli import main


def test_a_puzzle_keeps_its_start_cell(tmp_path):
    path = tmp_path / "puzzle.txt"
    main(["generate", "--no-guess", "--seed", "1", "--start", "2", "3", "--output", str(path)])
    assert path.read_text().startswith("Start at row 2, column 3.\n")
    expected = ms.generate(9, 9, 10, seed=1, start=(2, 3), no_guess=True)
    assert np.array_equal(ms.load_board(path), expected)


@posix_only
def test_an_array_goes_whole_to_a_named_pipe(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.npy")
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        main(["generate", "--count", "3", "--seed", "1", "--output", str(path)])
        found = np.load(io.BytesIO(pipe.read()))
    assert np.array_equal(found, ms.generate(9, 9, 10, seed=1, count=3))


@pytest.mark.parametrize("name", ["\x1b[2J\x07", "n" * 100_000], ids=["escapes", "long"])
@pytest.mark.parametrize(
    "command",
    [
        "solve {}",
        "solve a {}",
        "play --resume {}",
        "play --board {}",
        "generate --output a.{}",
        "generate --output missing/{}",
    ],
)
def test_a_name_is_escaped_and_cut(tmp_path, monkeypatch, capsys, command, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        main(command.format(name).split())
    error = capsys.readouterr().err
    assert error.removesuffix("\n").isprintable()
    assert len(error) < 1000
