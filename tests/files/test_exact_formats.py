"""The formats that a signature or a length tells apart."""

import io
import json
import threading
import warnings

import numpy as np
import pytest
from helpers import cells

import minesweeper as ms

HEADER = "# MINESWEEPER-BOARD v0.1\nrows: 2\ncolumns: 3\nmines: 2\n"
PAGE = "https://example.org/puzzles/mines.html#"


def npy(*arrays):
    file = io.BytesIO()
    for array in arrays:
        np.save(file, array)
    return file.getvalue()


def mines_of(text):
    return np.argwhere(ms.load_board(io.StringIO(text)) == ms.MINE).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "4x4:0,0,0013",
        "4x4:0013",
        "4x4n3:0,0,u0013",
        f"{PAGE}4x4:0,0,0013",
        f"{PAGE}4x4%3A0%2C0%2Cu0013",
        f"{PAGE}4x4%3a0%2c0%2c0013",
        "A game\n 4x4:0,0,0013 \n",
    ],
)
def test_tatham_ids(text):
    assert mines_of(text) == [[2, 3], [3, 2], [3, 3]]


@pytest.mark.parametrize(
    "text", ["b=44&m=004o", "?b=44&m=004o", "m=004O&b=44", "https://example.org/?a=1&b=44&m=004o#z"]
)
def test_pttacg_strings(text):
    assert mines_of(text) == [[3, 0], [3, 3]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9x9n10#12345", "line 1: .*seed, not the mines"),
        (f"{PAGE}9x9n10%2312345", "seed, not the mines"),
        ("9x9:r10,u,abc", "seed, not the mines"),
        ("A game\n\n4x4:0,0,001", "line 3: .*4 hex digits"),
        ("4x4n4:0,0,0013", "stated number of mines"),
        ("b=44&m=004", "4 digits"),
        ("b=7&m=004o", "level from 1 to 3"),
        ("b=00&m=", "size is zero"),
        ("* 1 \n1 1 \n\n\n[ 1, ]", "could be a blank row"),  # as textwrap.dedent leaves it
        ("* 1 \n1 1 \n\n[ 0, ]", "expected a list"),
        ('{"grid": [[0, 1], [0, 0]]}', "just the list of rows"),
        (HEADER.replace("rows: 2", "rows: 0") + "[real]\n*2*\n121", "`rows: N`.* above 0"),
    ],
)
def test_what_is_wrong_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        ms.load_board(io.StringIO(text))


@pytest.mark.parametrize(
    ("section", "view"),
    [
        ("*2U\n1UU", "*2?/1??"),
        ("# a note\nX2U\n#another\n1UU\n# 1UU", "*2?/1??"),
        ("#2@\n1UU", "F2?/1??"),
    ],
)
def test_the_view_of_a_board_file(section, view):
    found, mines = ms.load_position(io.StringIO(f"{HEADER}[view]\n{section}\n"))
    assert (found.tolist(), mines) == (cells(view).tolist(), 2)


@pytest.mark.parametrize(
    "data", [f"{HEADER}[view]\n8UU\n0UU".encode(), b"3x2x2\n8HH\n0HH", npy(cells("8??/0??"))]
)
def test_a_view_is_returned_as_written_though_no_board_fits(data):
    assert ms.load_position(io.BytesIO(data))[0].tolist() == cells("8??/0??").tolist()


def test_several_arrays_in_one_file():
    one, stack = ms.generate(3, 4, 2, seed=1), ms.generate(5, 2, 3, seed=1, count=2)
    data = npy(one, np.asfortranarray(stack))
    found = ms.load_boards(io.BytesIO(data))
    assert [board.tolist() for board in found] == [one.tolist(), *stack.tolist()]
    with pytest.raises(ValueError, match="several grids"):
        ms.load_board(io.BytesIO(data))
    with pytest.raises(ValueError, match="max_cells=31"):
        ms.load_boards(io.BytesIO(data), max_cells=31)
    for damaged in data[:-1], data + b"more":
        with pytest.raises(ValueError, match="damaged"):
            ms.load_boards(io.BytesIO(damaged))


def test_threads_that_load_leave_the_warning_filters_alone():
    board = ms.generate(3, 4, 2, seed=1)
    as_python_2_wrote = npy(board).replace(b"(3, 4), }  ", b"(3L, 4L), }")
    sound = []

    def load():
        for _ in range(100):
            found = ms.load_board(io.BytesIO(as_python_2_wrote))
            sound.append(np.array_equal(found, board) and warnings.filters is filters)

    threads = [threading.Thread(target=load) for _ in range(4)]
    with warnings.catch_warnings(record=True, action="always") as warned:
        filters, before = warnings.filters, list(warnings.filters)
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert warnings.filters == before
    assert (sum(sound), warned) == (400, [])


def opened_game():
    game = ms.Game(seed=1)
    game.reveal(4, 4)
    game.save(file := io.StringIO())
    return json.loads(file.getvalue())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"livas": 3}, "unknown key 'livas'"),
        ({"geometry": {"warp": True}}, "unknown key 'warp'"),
        ({"moves": [["reveal", 4, 4], ["reveal", 4, 4]]}, "move 2 does nothing"),
        ({"moves": [["chord", 0, 0], ["reveal", 4, 4]]}, "move 1 does nothing"),
    ],
)
@pytest.mark.parametrize("load", [ms.Game.load, ms.load_position])
def test_a_slip_in_a_save_is_named(load, changes, message):
    with pytest.raises(ValueError, match=message):
        load(io.StringIO(json.dumps(opened_game() | changes)))


def test_moves_count_towards_max_cells():
    state = opened_game()
    state["moves"] = [["flag", 0, 0]] * 80_000 + state["moves"]
    with pytest.raises(ValueError, match=r"max_cells=81.*moves count too"):
        ms.Game.load(io.StringIO(json.dumps(state)), max_cells=81)
    assert len(ms.Game.load(io.StringIO(json.dumps(state))).moves) == 80_001


def test_mbf_is_not_written_to_a_text_file(tmp_path):
    with open(tmp_path / "a.mbf", "w") as file, pytest.raises(TypeError, match="not bytes"):
        ms.save_board(file, cells("*1"))


def test_max_cells_holds_for_mbf():
    with pytest.raises(ValueError, match="max_cells=80"):
        ms.load_board(io.BytesIO(b"\x09\x09\0\0"), max_cells=80)
