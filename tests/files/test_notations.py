"""Boards as people write them, and everything that we write ourselves."""

import io
import json
import re
import shlex
import tracemalloc

import numpy as np
import pytest
from files import round_trips
from files.round_trips import framed, labelled, markdown, saved, spell
from files.test_board_files import BLANK_FORMS, FORMS
from helpers import cells, outside_cases, spelled
from hypothesis import example, given, settings
from hypothesis import strategies as st

import minesweeper as ms
from minesweeper.cli import screen

SIZES = [(4, 6, 4), ms.BEGINNER, (12, 13, 20), ms.EXPERT, (3, 104, 30)]


def load(call, data, **options):
    return call(io.BytesIO(data if isinstance(data, bytes) else data.encode()), **options)


def position(size):
    game = ms.Game(*size, seed=3, first_click="opening")
    game.reveal(0, 0)
    return game


CODES, DIGITS = list(map(str, range(12))), "012345678"
ARRAYS = {
    "np.save": lambda grid: saved(np.save, grid),
    "np.save, wide and by columns": lambda grid: saved(np.save, np.asfortranarray(grid, float)),
    "np.savetxt": lambda grid: saved(np.savetxt, grid),
    "csv": lambda grid: saved(np.savetxt, grid, fmt="%d", delimiter=","),
    "json": lambda grid: json.dumps(grid.tolist(), indent=1),
    "print": lambda grid: np.array2string(grid, threshold=10**6),
    "to_csv": lambda grid: labelled(grid, CODES, gap=",", width=0),
    "to_csv without an index": lambda grid: spell(
        [range(grid.shape[1]), *grid], list(map(str, range(200))), ","
    ),
    "a printed data frame": lambda grid: labelled(grid, CODES, width=4),
}
BOARDS = ARRAYS | {
    "-1": lambda board: spell(board, [*DIGITS, "-1"], " "),
    "9": lambda board: spell(board, CODES),
    "M and E": lambda board: json.dumps([["EM"[code // 9] for code in row] for row in board]),
    "B beside M": lambda board: spell(board, "B12345678M"),
    "B and -": lambda board: spell(board, "-" * 9 + "B", " "),
    "0 and 1": lambda board: spell(board, "0" * 9 + "1"),
    "a json mask": lambda board: json.dumps((board == ms.MINE).tolist()),
    "a csv mask": lambda board: labelled(board, ["False"] * 9 + ["True"], gap=",", width=0),
    "json strings": lambda board: json.dumps(spell(board, DIGITS + "*").split()),
    "a frame": lambda board: framed(spell(board, " " * 9 + "*")),
    "a frame around dashes": lambda board: framed(spell(board, "-" * 9 + "*")),
    "a fence": lambda board: f"```text\n{spell(board, CODES)}```",
    "markdown": lambda board: markdown(board, DIGITS + "*"),
}
POSITIONS = ARRAYS | {
    **{f"{h} hidden": lambda view, h=h: spell(view, f"{DIGITS}*{h}") for h in "#-UH."},
    **{f"{h} spaced": lambda view, h=h: spell(view, f".12345678*{h}", " ") for h in "?#-"},
    "blank zeros": lambda view: framed(spell(view, " 12345678*#", " "), "┌┐└┘─│"),
    "labels from 1": lambda view: labelled(view, DIGITS + "*-", first=1),
    "markdown": lambda view: markdown(view, DIGITS + "*-"),
}


def samples():
    """A small file of each kind, for the fuzzers."""
    game = position(SIZES[0])
    files = [*(FORMS | BLANK_FORMS).values(), "4x2n1:0,0,m01", "?b=33&m=0g", screen.draw(game.view)]
    files += [write(game.board) for write in BOARDS.values()]
    files += [write(game.view) for write in POSITIONS.values()]
    files.append(saved(ms.save_position, game.view, mines=game.mines))
    return [file if isinstance(file, bytes) else file.encode() for file in files]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("form", BOARDS)
def test_boards(form, size):
    board = position(size).board
    found = load(ms.load_board, BOARDS[form](board))
    assert (spelled(found), found.flags.writeable) == (spelled(board), True)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("form", POSITIONS)
def test_positions(form, size):
    view = position(size).view
    found, total = load(ms.load_position, POSITIONS[form](view))
    assert (spelled(found), total) == (spelled(view), None)


@pytest.mark.parametrize(
    ("text", "view", "total"),
    [
        ("01xx\n01xx", "01??/01??", None),
        ("01x?\n011?", "01*?/011?", None),
        ("1 * *\n1 2 *\n0 1 *", "1??/12?/01?", None),
        ("199\n129\n019", "1??/12?/01?", None),
        ("0,1,2,3\n1,?,1,0\n2,?,1,0\n3,?,1,0\n", "?10/?10/?10", None),
        (",,,\n,1,1,\n,1,0,\n", "????/?11?/?10?", None),
        ("1.0,?\n1.0,*\n", "1?/1*", None),
        ("A sheet,,\n,,\n?,1,\n?,2,1\n?,?,?\n", "?10/?21/???", None),
        ("?,1,,,\n?,2,1,1,\n?,?,?,?,\n", "?100/?211/????", None),
        ("2 3 1\n? 1 0\n? 1 0", "?10/?10", 1),
        ("000\n011\n01#", "000/011/01?", None),
        ("000\n011\n01.", "000/011/01?", None),
        ("2 4\n    1 ? \n    1 ? \n", "001?/001?", None),
        ("|  0 |  1 |  2\n-------------\n0 |  ? |  1 |   \n1 |  1 |  1 |", "?10/110", None),
        ("1 3\n0\t1", "01?", None),
        ("1\t3\t\n0\t1\t\n", "01?", None),
        ("|111|\n|---|", "111/???", None),
        ("|1|2|1|\n|-|-|-|\n|-|-|-|", "121/???/???", None),
        ("\t? ? ?\n\t? 2 ?\n", "???/?2?", None),
        ("|-|\n|1|\n|?|\n|-|", "1/?", None),
        ("A,B,C\n0,1,\n0,2,\n1,2,\n,,\n", "01?/02?/12?/???", None),
        ("A B C\n  1 ?\n  1 1\n     \n", "01?/011/000", None),
        ("-----\n--211\n--1  \n", "?????/??211/??100", None),
        ("2\n01##\n01##", "01??/01??", 2),
        ("10 10 10 10\n10 10 10 10", "????/????", None),
        ("10 10\n10 10", "??/??", None),
        ("Game 1\n1 ?\n1 1", "1?/11", None),
        ("  1 2 3\n1 1 1 1\n2 1 ? ?\n3 1 ? ?", "111/1??/1??", None),
        ("\n1 1\n1 ?\n", "11/1?", None),
        ("\n1 ?\n1 1\n", "1?/11", None),
        (
            "? 1\n1 1   1 1\n      1 ?\n1 1   1 ?\n? 1   1 ?",
            "?1000/11011/0001?/1101?/?101?",
            None,
        ),
        ("# MINESWEEPER-BOARD v0.1\nrows: 1\ncolumns: 4\nmines: 2\n[view]\n#X2@", "F*2?", 2),
    ],
)
def test_positions_that_need_care(text, view, total):
    found, stated = load(ms.load_position, text)
    assert (spelled(found), stated) == (view, total)


@pytest.mark.parametrize(
    "text",
    [
        "2 3\n1 0\n..*\n...\n",  # a start cell
        "2 3 1\n. . *\n. . .\n",
        "0.0 1.0 *\n0.0 1.0 1.0\n",
        repr(cells("01*/011")),
        str((cells("01*/011") == ms.MINE).tolist()),
        str([list("01*"), list("011")]),
        "[0, 1, 9]\n[0, 1, 1]\n",
        "||0|| ||1|| ||*||\n||0|| ||1|| ||1||\n",
        "|---|\n|..*|\n|...|\n|---|\n",
        "| a | b | c |\n|-|-|-|\n| 0 | 1 | * |\n| 0 | 1 | 1 |\n",
        "  Start here\n    1 * \n    1 1 \n\n  [ 3, ]\n",
        "|a|b|c|\n|-|-|-|\n|-|-|*|\n|-|-|-|\n",
        "+--------+\n|   1 *  |\n|   1 1  |\n+--------+\n",
        "-----\n01*\n011\n-----\n",
        "Easy\n====\n2 3\n..*\n...\n",
        "Easy\n=====\n|  *|\n|   |\n=====\n",
        "2 3\n| a | b | c |\n|-|-|-|\n| 0 | 1 | * |\n| 0 | 1 | 1 |\n",
        "[[' ' ' ' '*']\n [' ' ' ' ' ']]",
        "..\x1b[31m\x1b[K*\x1b(B\x1b[m\n...\n",
        "  2 3\n  ;1;*\n  ;1;1\n",
    ],
)
def test_boards_that_need_care(text):
    assert spelled(load(ms.load_board, text)) == "01*/011"


@pytest.mark.parametrize(
    ("call", "text", "message"),
    [
        (ms.load_position, "01§\n01§", "line 1: '§' is not a cell: .*symbols="),
        (ms.load_position, "01#\n01-", "symbols="),
        (ms.load_position, ",F,\n1,1,1\n", "line 1: an empty field could be hidden or a zero"),
        (ms.load_position, "1..\n...", "symbols="),
        (ms.load_position, "0 1 -1\n0 1 1", "could be hidden or not"),
        (ms.load_position, ",0\n0,11\n1,1\n", "could be"),
        (ms.load_position, "1\n 1?\n11?\n???", "line 1: .*rows cols"),
        (ms.load_position, "1?1\n111 111\n    1?1\n111 111\n?1  1?1", "line 2: .*put them back"),
        (ms.load_position, "2\t4\n0\t1\n0\t2\n0\t1\tF", "line 4: this row has 3 cells"),
        (ms.load_position, "1\t3\n0\t1", "line 1: the header or labels give"),
        (ms.load_position, "A,B,C\n,1,?\n,1,1\n,,\n", "could be 2x3 or 3x3"),
        (ms.load_board, "1: 1*\n2: 22\n3: 1*\n", "could be 3x2 or 3x3"),
        (ms.load_board, "  * \n  1 \n  \n\n  [ 1, ]\n", "remove the indent"),
        (ms.load_position, "01x\n011", r"line 1: cell \(0, 2\).*could be hidden or not"),
        (ms.load_position, "    1 ?\n    1 ?", "line 1: .*rows cols.*an indent"),
        (ms.load_position, "A     1 ? \nB     1 1 \nC         \n", "could be 3x2 or 3x3"),
        (ms.load_position, "?10\n?40", r"line 2: cell \(1, 1\).*does not fit.*symbols="),
        (ms.load_position, "\t1\t0\n\t1\t0", "rows cols"),
        (ms.load_board, '{"grid": [[0, 0]]}', "list of rows"),
        (ms.load_board, '["*", "1"]', "one row or one column"),
        (ms.load_position, "9\n01#\n01#", "line 1: the total of mines is 9"),
        (ms.load_position, "?b=64&m=200a0", "a board, not a position"),
        (ms.load_board, "||:one:|| ||:boom:||\n||:one:|| ||:one:||", "line 1: .*symbols="),
        (ms.load_board, "mine,mine,.\n.,.,*", "line 1: "),
        (ms.load_board, "*,#VALUE!,#VALUE!\n.,.,*", "line 1: "),
        (ms.load_board, "top row *..\n...*", "line 1: "),
        (ms.load_board, "9x9#12345", "a random seed, not the mines"),
        (ms.load_board, "9x9:r10,u,abcdef", "a random seed, not the mines"),
        (ms.load_board, "4x2n2:0,0,u01", "stated number of mines"),
        (ms.load_board, "4x2:0,0,u012", "2 hex digits"),
        (ms.load_board, "99999x99999:0,0,u0", "max_cells"),
        (ms.load_board, "?b=1&m=00", "17 digits"),
        (ms.load_board, "[[0, 0], [0]]", "row 1 has 1 cells"),
        (ms.load_board, "[[0, 0], [0,", "damaged"),
        (ms.load_board, repr(np.zeros((40, 40), int)), "NumPy has left out cells"),
        (ms.load_position, "1?\n1?\nMines left: 99\n", "line 3: the total of mines is 99"),
        (ms.load_position, "1?\n1?\nMines left: -3\n", "line 3: the total of mines is -3"),
        (ms.load_board, "[0][1][0]\n[0][0][0]\n", "may not be rows"),
        (ms.load_boards, "[0, 1]\n[0, 0]\n\n[1, 0]\n[0, 0]\n", "may not be rows"),
        (ms.load_board, "Easy\n----\n..*.\n....\n", "line 2: these dashes may be no row"),
        (ms.load_boards, "..*\n...\n---\n*..\n...\n", "line 3: these dashes may be no row"),
        (ms.load_boards, "..*\n...\n-----\n*..\n...\n", "line 3: these dashes may be no row"),
        (ms.load_boards, "..*\n...\n===\n*..\n...\n", "line 3: '=' is not a cell"),
        (ms.load_board, "|  |  |\n|--|--|\n|  | *|\n|  |  |\n", "could be 3x2 or 2x2"),
        (ms.load_board, "[[0, null]]", "'None' is not a cell"),
        (ms.load_board, "[[0, 0.5]]", "'0.5' is not a cell"),
        (ms.load_board, saved(np.save, np.zeros((2, 3, 3))), "several grids.*load_boards"),
        (ms.load_board, saved(np.save, np.array([[None]])), "must hold integers"),
        (
            ms.load_board,
            saved(np.save, np.zeros((2, 2))).replace(b"(2, 2), }    ", b"(99999,9999)}"),
            "max_cells",
        ),
        (ms.load_board, b"\x34\x00\x17\xa0" + bytes(range(256)), "it is binary|holds no grid"),
        (ms.load_board, b"*rmv\x00\x01" + bytes(90), "it is binary"),
        (ms.load_boards, "*.\n..\n\n*2\n11", "line 4: "),
    ],
)
def test_what_is_refused(call, text, message):
    with pytest.raises(ValueError, match=message):
        load(call, text)


def test_a_lone_mine_in_a_sheet_and_an_exponent():
    assert spelled(ms.load_board(io.StringIO(",,\n,*,\n,,\n"))) == "111/1*1/111"
    assert spelled(ms.load_board(io.StringIO("0E+00,1E+00,9E+00\n"))) == "01*"


def test_links():
    assert spelled(load(ms.load_board, "4x2n1:0,0,u01\n")) == "0011/001*"
    assert spelled(load(ms.load_board, "https://example.org/zini?b=33&m=0g")) == "011/01*/011"
    # From Tatham's program, whose first click is an opening.
    board = load(ms.load_board, "9x9:8,6,m6f387fe66eb80fcade828")
    assert ((board == ms.MINE).sum(), board[6, 8]) == (10, 0)


def test_symbols_may_have_brackets():
    board = load(ms.load_board, "[0][1]\n[0][0]\n", symbols={"[0]": ".", "[1]": "*"})
    assert spelled(board) == "1*/11"


def test_symbols():
    names = {f":{name}:": ours for name, ours in zip(["zero", "one", "boom"], "01*", strict=True)}
    discord = (
        "Mines for you\n||:zero:||||:one:||||:boom:||\n||:zero:|| ||:one:|| ||:one:||".replace(
            "|| ||", "||||"
        )
    )
    assert spelled(load(ms.load_board, discord, symbols=names)) == "01*/011"
    swapped = {"x": "?", "?": "F", "1\ufe0f\u20e3": "1"}
    found, _ = load(ms.load_position, "Example\n2 2\n1\u20e3x\n?x", symbols=swapped)
    assert spelled(found) == "1?/F?"
    found, _ = load(ms.load_position, ",1,\n,,\n", symbols={"": "?"})
    assert spelled(found) == "?1?/???"
    for symbols, error in (
        ({"x": "hidden"}, ValueError),
        ({"\ufe0f": "*"}, ValueError),
        ("x=?", TypeError),
    ):
        with pytest.raises(error, match="symbols must"):
            load(ms.load_position, "1?", symbols=symbols)


def test_several_boards(cli):
    boards = ms.generate(4, 5, 3, seed=1, count=3)
    dots = [spell(board, "." * 9 + "*") for board in boards]
    files = [
        cli("generate --rows 4 --cols 5 --mines 3 --seed 1 --count 3")[1],
        "".join(f"4 5\n{text}" for text in dots) + "0 0\n",
        "\n".join(f"Field #{i}:\n{spell(board, DIGITS + '*')}" for i, board in enumerate(boards)),
        "\n".join(dots),
        "\n".join(
            f"5x4:0,0,u{np.packbits(board == ms.MINE).tobytes().hex()[:5]}" for board in boards
        ),
        saved(np.save, boards),
        json.dumps(boards.tolist()),
    ]
    for file in files:
        assert np.array_equal(load(ms.load_boards, file), boards)
        with pytest.raises(ValueError, match="max_cells=59"):
            load(ms.load_boards, file, max_cells=59)
    assert np.array_equal(load(ms.load_boards, dots[0]), boards[:1])


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("2 3 2\n* * *\n2 3 2\n0 0 0\n", ["232/***/232/000"]),
        ("*1\n\n2 3 2\n* * *\n2 3 2\n0 0 0\n", ["*1", "232/***/232/000"]),
        ("2 3 2\n* . *\n. . .\n1 2 1\n* .\n", ["*2*/121", "*1"]),
        ("2 2\n* *\n3 3\n* 1\n1 1\n", ["22/**/33/*1/11"]),
        ("*1\n\n2 3\n1 1\n..*\n...\n", ["*1", "01*/011"]),
        ("2 3\n  A B C\n1 . . *\n2 . . .\n1 2\n*.", ["01*/011", "*1"]),
        ("2 2\n1 1\n.*\n..", ["1*/11"]),
        ("1 2\nTrue False\n1 2\nFalse True\n", ["*1", "1*"]),
        ("*.\n\n---\n\n.*\n\n===\n\n-\n-\n-\n", ["*1", "1*", "0/0/0"]),
    ],
)
def test_where_each_of_several_boards_ends(text, boards):
    assert list(map(spelled, load(ms.load_boards, text))) == boards


def test_an_empty_stack_holds_no_board():
    data = saved(np.save, np.zeros((0, 2, 2)))
    assert load(ms.load_boards, data) == []
    with pytest.raises(ValueError, match="no grid"):
        load(ms.load_board, data)


def test_a_saved_game_gives_its_view_or_its_board():
    game = position(ms.BEGINNER)
    game.save(file := io.BytesIO())
    view, mines = load(ms.load_position, file.getvalue())
    assert (spelled(view), mines) == (spelled(game.view), 10)
    assert np.array_equal(load(ms.load_board, file.getvalue()), game.board)


def test_save_position_refuses_an_impossible_total():
    for mines in -1, 0, 3, 4:
        with pytest.raises(ValueError, match="the total of mines is"):
            ms.save_position(io.BytesIO(), cells("*2?"), mines)
    with pytest.raises(TypeError, match="mines must be an integer"):
        ms.save_position(io.BytesIO(), cells("*2?"), None)


# In the last seeds' grids, a damaged text fits a wrong reading by chance.
@pytest.mark.parametrize("seed", [*range(8), 499858498, 499858501, 499858521, 3305627190, 8004354])
def test_no_style_or_damage_gives_a_wrong_grid(seed):
    trips = list(round_trips.trips(seed))
    assert [trip for trip in trips if trip[0] == "wrong"] == []
    assert [trip for trip in trips if trip[0] == "shrunk" and trip[2] == "none"] == []
    assert sum(trip[0] == "right" for trip in trips) > len(trips) / 2


def test_render_text_is_refused_only_when_its_left_column_is_blank():
    for board in ms.generate(*ms.BEGINNER, seed=1, count=300):
        outcome = round_trips.outcome(ms.render_text(board), board, "render_text", is_board=True)
        assert outcome == ("right" if board[:, 0].any() else "refused")


@settings(max_examples=60)
@given(
    st.integers(1, 12),
    st.integers(1, 13),
    st.sampled_from([0, 0.05, 0.15, 0.3, 1]),
    st.integers(0, 99),
)
@example(4, 2, 0.3, 28)
def test_all_that_we_write_reads_back_or_says_why_not(rows, cols, density, seed):
    board = ms.generate(rows, cols, int(rows * cols * density), seed=seed)
    view, rng = np.full_like(board, ms.HIDDEN), np.random.default_rng(seed)
    for row, col in rng.permutation(np.argwhere(board != ms.MINE))[: seed % 6]:
        ms.reveal(board, view, row, col)
    view[(board == ms.MINE) & (rng.random(board.shape) < 0.2)] = ms.FLAG
    total = int((board == ms.MINE).sum())
    left = f"\nMines left: {total - (view == ms.FLAG).sum()}"
    for damage in str, round_trips.strip_ends, round_trips.indent:
        for text in saved(ms.save_position, view, total).decode(), screen.draw(view) + left:
            found, mines = load(ms.load_position, damage(text))
            assert (spelled(found), mines) == (spelled(view), total)
        for text in saved(ms.save_board, board).decode(), screen.draw(board):
            assert spelled(load(ms.load_board, damage(text))) == spelled(board)
        for grid in board, view:
            text = damage(ms.render_text(grid))
            assert round_trips.outcome(text, grid, "render_text", grid is board) != "wrong"


def test_the_screen_of_a_game_with_lives_and_a_hint():
    game = ms.Game(*ms.BEGINNER, seed=3, lives=3)
    game.reveal(4, 4)
    hit, flagged, hinted = np.argwhere(game.board == ms.MINE)[:3].tolist()
    game.reveal(*hit)
    game.flag(*flagged)
    for mark in None, tuple(hinted):
        text = f"\n{screen.position(game, mark)}\nMines left: {game.mines_left}\n"
        view, total = load(ms.load_position, text)
        assert (spelled(view), total) == (spelled(game.view), 10)


def test_what_generate_shows_in_a_terminal(cli):
    for seed in range(200):
        _, listing, start = cli(
            f"generate --rows 9 --cols 9 --mines 10 --difficulty hard --seed {seed}"
        )
        assert start.startswith("Start at")
        squares = np.flatnonzero((board := load(ms.load_board, start + listing)) == ms.MINE) + 1
        assert board.shape == (9, 9)
        assert squares.tolist() == list(map(int, re.findall(r"(\d+),", listing)))


def peak_of_refusal(text, message, **options):
    data = text.encode()
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=message):
            load(ms.load_board, data, **options)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("line", ["0" * 1000, "000", "0", "0,0,0,0"], ids=len)
def test_a_file_past_max_cells_is_refused_in_little_memory(line):
    text = f"{line}\n" * (400_000 // (len(line) + 1))
    assert peak_of_refusal(text, "max_cells", max_cells=2**14) < 30 * len(text)


@pytest.mark.parametrize(
    "text",
    [
        " ".join(map(str, range(2000))) + "".join(f"\n{row} 1" for row in range(2000)),
        "1 ?\n" + "Mines left: 1\n" * 2000,
        "A title\n" * 5000,
        "4000 4000\n*1 \n",
    ],
    ids=["labels", "totals", "titles", "size"],
)
def test_a_text_costs_no_more_than_its_length(text):
    assert peak_of_refusal(text, "line") < 10**6 + 100 * len(text)


def test_a_wide_gap_costs_no_more_than_its_length():
    text = "*" + " " * 40_000 + "*\n" + "*\n" * 20_000
    assert peak_of_refusal(text, "max_cells") < 10**6 + 100 * len(text)


def test_the_command_line_takes_symbols(cli, tmp_path):
    (tmp_path / "view").write_text("01x\n011")
    status, _, errors = cli(["solve", tmp_path / "view", "--mines", 1])
    assert (status, errors.count("\n"), "--symbols" in errors) == (2, 1, True)
    assert cli(["solve", tmp_path / "view", "--mines", 1, "--symbols", "x=?"])[::2] == (0, "")
    (tmp_path / "board").write_text("o!")
    out = cli(["play", "--board", tmp_path / "board", "--symbols", "o=.", "!=*"], "0 0")[1]
    assert "You WON" in out
    assert {"--symbols=o=.", "--symbols=!=*"} <= set(shlex.split(out.splitlines()[-1]))


@pytest.mark.parametrize("name", ["typed.jsonl", "reported.jsonl"])
def test_outside_cases(name):
    for case in outside_cases(name):
        call, options = getattr(ms, case["call"]), {"symbols": case.get("symbols")}
        if "error" in case:
            with pytest.raises(ValueError, match=re.escape(case["error"])):
                load(call, case["text"], **options)
            continue
        found = load(call, case["text"], **options)
        if call is ms.load_position:
            found, mines = found
            assert mines == case["mines"]
        found = list(map(spelled, found)) if call is ms.load_boards else spelled(found)
        assert found == case["cells"], case["name"]
