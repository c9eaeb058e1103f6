"""Boards as people write them, and everything that we write ourselves."""

import io
import json
import shlex
import warnings

import numpy as np
import pytest
from files.test_board_files import BLANK_FORMS, FORMS
from helpers import cells, linux_memory, outside_cases, peak_memory, spelled
from hypothesis import given, settings
from hypothesis import strategies as st

import minesweeper as ms
from minesweeper.cli import screen

SIZES = [(4, 6, 4), ms.BEGINNER, (12, 13, 20), ms.EXPERT, (3, 104, 30)]


def load(call, data, **options):
    """The result, and whether it came with a warning."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = call(io.BytesIO(data if isinstance(data, bytes) else data.encode()), **options)
    return result, bool(caught)


def position(size):
    game = ms.Game(*size, seed=3, first_click="opening")
    game.reveal(0, 0)
    return game


def spell(grid, symbols, gap=""):
    return "".join(gap.join(symbols[code] for code in row) + "\n" for row in grid)


def saved(save, grid, **options):
    save(file := io.BytesIO(), grid, **options)
    return file.getvalue()


def labelled(grid, symbols, first=0, gap=" ", width=3):
    lines = [["", *range(first, first + grid.shape[1])]]
    lines += [[first + i, *(symbols[code] for code in row)] for i, row in enumerate(grid)]
    return "".join(gap.join(f"{field:>{width}}" for field in line) + "\n" for line in lines)


def markdown(grid, symbols):
    header, *rows = [f"|{line} |" for line in labelled(grid, symbols, gap=" |").splitlines()]
    return "\n".join([header, "|---" * (grid.shape[1] + 1) + "|", *rows])


def framed(text, marks="++++-|"):
    lines = text.splitlines()
    rule = marks[4] * len(lines[0])
    rows = [marks[5] + line + marks[5] for line in lines]
    return "\n".join([marks[0] + rule + marks[1], *rows, marks[2] + rule + marks[3]])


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
    found, warned = load(ms.load_board, BOARDS[form](board))
    assert (spelled(found), found.flags.writeable, warned) == (spelled(board), True, False)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("form", POSITIONS)
def test_positions(form, size):
    view = position(size).view
    (found, total), warned = load(ms.load_position, POSITIONS[form](view))
    assert (spelled(found), total, warned) == (spelled(view), None, False)


@pytest.mark.parametrize(
    ("text", "view", "total", "warns"),
    [
        ("01xx\n01xx", "01??/01??", None, False),
        ("01x\n011", "01*/011", None, True),
        ("01x?\n011?", "01*?/011?", None, False),
        ("2\n01##\n01##", "01??/01??", 2, False),
        ("10 10 10 10\n10 10 10 10", "????/????", None, False),
        ("10 10\n10 10", "??/??", None, False),
        ("Game 1\n1 ?\n1 1", "1?/11", None, False),
        ("  1 2 3\n1 1 1 1\n2 1 ? ?\n3 1 ? ?", "111/1??/1??", None, False),
        ("    1 ?\n    1 ?", "001?/001?", None, True),
        ("\n1 1\n1 ?\n", "11/1?", None, True),
        ("\n1 ?\n1 1\n", "1?/11", None, False),
        (
            "? 1\n1 1   1 1\n      1 ?\n1 1   1 ?\n? 1   1 ?",
            "?1000/11011/0001?/1101?/?101?",
            None,
            False,
        ),
        ("# MINESWEEPER-BOARD v0.1\nrows: 1\ncolumns: 4\nmines: 2\n[view]\n#X2@", "F*2?", 2, False),
    ],
)
def test_positions_that_need_care(text, view, total, warns):
    (found, stated), warned = load(ms.load_position, text)
    assert (spelled(found), stated, warned) == (view, total, warns)


@pytest.mark.parametrize(
    ("call", "text", "message"),
    [
        (ms.load_position, "01§\n01§", "line 1: '§' is not a cell: .*symbols="),
        (ms.load_position, "01#\n01-", "symbols="),
        (ms.load_position, "1..\n...", "symbols="),
        (ms.load_position, "0 1 -1\n0 1 1", "more than one way"),
        (ms.load_position, "9\n01#\n01#", "line 1: a total of 9"),
        (ms.load_position, "?b=64&m=200a0", "a board, not a position"),
        (ms.load_board, "||:one:|| ||:boom:||\n||:one:|| ||:one:||", "line 1: .*symbols="),
        (ms.load_board, "mine,mine,.\n.,.,*", "line 1: "),
        (ms.load_board, "*,#VALUE!,#VALUE!\n.,.,*", "line 1: "),
        (ms.load_board, "top row *..\n...*", "line 1: "),
        (ms.load_board, "9x9#12345", "a seed and no layout"),
        (ms.load_board, "9x9:r10,u,abcdef", "a seed and no layout"),
        (ms.load_board, "4x2n2:0,0,u01", "does not fit"),
        (ms.load_board, "4x2:0,0,u012", "2 hex digits"),
        (ms.load_board, "99999x99999:0,0,u0", "max_cells"),
        (ms.load_board, "?b=1&m=00", "17 digits"),
        (ms.load_board, "[[0, 0], [0]]", "row 1 has 1 cells"),
        (ms.load_board, "[[0, 0], [0,", "damaged"),
        (ms.load_board, "[[0, null]]", "cells must be"),
        (ms.load_board, "[[0, 0.5]]", "0.5, which is no cell's code"),
        (ms.load_board, saved(np.save, np.zeros((2, 3, 3))), "2 grids: load_boards"),
        (ms.load_board, saved(np.save, np.array([[None]])), "not of numbers"),
        (
            ms.load_board,
            saved(np.save, np.zeros((2, 2))).replace(b"(2, 2), }    ", b"(99999,9999)}"),
            "max_cells",
        ),
        (ms.load_board, b"\x34\x00\x17\xa0" + bytes(range(256)), "not a board file"),
        (ms.load_board, b"*rmv\x00\x01" + bytes(90), "not a board file"),
        (ms.load_boards, "*.\n..\n\n*2\n11", "line 4: "),
    ],
)
def test_what_is_refused(call, text, message):
    with pytest.raises(ValueError, match=message):
        load(call, text)


def test_links():
    assert spelled(load(ms.load_board, "4x2n1:0,0,u01\n")[0]) == "0011/001*"
    assert spelled(load(ms.load_board, "https://example.org/zini?b=33&m=0g")[0]) == "011/01*/011"
    # From Tatham's program, whose first click is an opening.
    board = load(ms.load_board, "9x9:8,6,m6f387fe66eb80fcade828")[0]
    assert ((board == ms.MINE).sum(), board[6, 8]) == (10, 0)


def test_symbols():
    names = {f":{name}:": ours for name, ours in zip(["zero", "one", "boom"], "01*", strict=True)}
    discord = (
        "Mines for you\n||:zero:||||:one:||||:boom:||\n||:zero:|| ||:one:|| ||:one:||".replace(
            "|| ||", "||||"
        )
    )
    assert spelled(load(ms.load_board, discord, symbols=names)[0]) == "01*/011"
    swapped = {"x": "?", "?": "F", "1\ufe0f\u20e3": "1"}
    found, warned = load(ms.load_position, "Example\n2 2\n1\u20e3x\n?x", symbols=swapped)
    assert (spelled(found[0]), warned) == ("1?/F?", False)
    for symbols, error in (
        ({"x": "hidden"}, ValueError),
        ({"": "?"}, ValueError),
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
        assert np.array_equal(load(ms.load_boards, file)[0], boards)
        with pytest.raises(ValueError, match="max_cells=59"):
            load(ms.load_boards, file, max_cells=59)
    assert np.array_equal(load(ms.load_boards, dots[0])[0], boards[:1])


def test_a_saved_game_gives_its_view_or_its_board():
    game = position(ms.BEGINNER)
    game.save(file := io.BytesIO())
    view, mines = load(ms.load_position, file.getvalue())[0]
    assert (spelled(view), mines) == (spelled(game.view), 10)
    assert np.array_equal(load(ms.load_board, file.getvalue())[0], game.board)


def test_save_position_refuses_an_impossible_total():
    for mines in -1, 0, 3, 4:
        with pytest.raises(ValueError, match="mines must"):
            ms.save_position(io.BytesIO(), cells("*2?"), mines)


MANGLED = {
    "as it is": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "stripped": lambda text: "\n".join(map(str.rstrip, text.split("\n"))),
    "indented": lambda text: "\n".join(f"    {line}" for line in text.split("\n")),
    "oddly indented": lambda text: "\n".join(f" {line}" for line in text.split("\n")),
}


@settings(max_examples=150)
@given(
    st.integers(1, 12),
    st.integers(1, 13),
    st.sampled_from([0, 0.05, 0.15, 0.3, 1]),
    st.integers(0, 99),
)
def test_all_that_we_write_reads_back_or_says_why_not(rows, cols, density, seed):
    board = ms.generate(rows, cols, int(rows * cols * density), seed=seed)
    view, rng = np.full_like(board, ms.HIDDEN), np.random.default_rng(seed)
    for row, col in rng.permutation(np.argwhere(board != ms.MINE))[: seed % 6]:
        ms.reveal(board, view, row, col)
    view[(board == ms.MINE) & (rng.random(board.shape) < 0.2)] = ms.FLAG
    total = int((board == ms.MINE).sum())
    ms.save_position(stored := io.StringIO(), view, total)
    ms.save_board(plain := io.StringIO(), board)
    left = f"\nMines left: {total - (view == ms.FLAG).sum()}"
    for mangle in MANGLED.values():
        for text in stored.getvalue(), screen.draw(view) + left:
            (found, mines), warned = load(ms.load_position, mangle(text))
            assert (spelled(found), mines, warned) == (spelled(view), total, False)
        for text in plain.getvalue(), screen.draw(board):
            assert spelled(load(ms.load_board, mangle(text))[0]) == spelled(board)
        for call, grid in (ms.load_board, board), (lambda file: ms.load_position(file)[0], view):
            try:
                found, warned = load(call, mangle(ms.render_text(grid)))
            except ValueError:
                assert mangle is not MANGLED["as it is"] or (grid == 0).all()
                continue
            if mangle is MANGLED["stripped"] and not warned and found.all():
                # Nothing shows that zeros were stripped from the far edges, and no cell moves.
                found = np.pad(found, [(0, rows - len(found)), (0, cols - found.shape[1])])
            assert warned or spelled(found) == spelled(grid)


@linux_memory
@pytest.mark.parametrize("line", ["0" * 8000, "000", "0", "0,0,0,0"])
def test_a_file_past_max_cells_is_refused_in_little_memory(tmp_path, line):
    (tmp_path / "large").write_text(f"{line}\n" * (16_000_000 // (len(line) + 1)))
    script = f"""
try:
    ms.load_board({str(tmp_path / "large")!r}, max_cells=2**22)
except ValueError as error:
    assert "max_cells" in str(error)
else:
    raise SystemExit("it was read")
"""
    assert peak_memory(script) - peak_memory("") < 8 * 16e6


def test_the_command_line_takes_symbols_and_warns_on_one_line(cli, tmp_path):
    (tmp_path / "view").write_text("01x\n011")
    status, _, errors = cli(["solve", tmp_path / "view", "--mines", 1])
    assert (status, errors.count("\n"), errors.startswith("minesweeper: warning: ")) == (0, 1, True)
    assert cli(["solve", tmp_path / "view", "--mines", 1, "--symbols", "x=?"])[::2] == (0, "")
    (tmp_path / "board").write_text("o!")
    out = cli(["play", "--board", tmp_path / "board", "--symbols", "o=.", "!=*"], "0 0")[1]
    assert "You WON" in out
    assert {"--symbols=o=.", "--symbols=!=*"} <= set(shlex.split(out.splitlines()[-1]))


def test_outside_cases():
    for case in outside_cases("typed.jsonl"):
        call, options = getattr(ms, case["call"]), {"symbols": case.get("symbols")}
        if "error" in case:
            with pytest.raises(ValueError, match=case["error"]):
                load(call, case["text"], **options)
            continue
        found, warned = load(call, case["text"], **options)
        if call is ms.load_position:
            found, mines = found
            assert mines == case["mines"]
        found = list(map(spelled, found)) if call is ms.load_boards else spelled(found)
        assert (found, warned) == (case["cells"], case.get("warns", False)), case["name"]
