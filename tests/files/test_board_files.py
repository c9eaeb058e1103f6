import io
import json

import numpy as np
import pytest
from helpers import cells, mask, outside_file, spelled
from hypothesis import given
from hypothesis import strategies as st

import minesweeper as ms

BOARD = "*1000/11011/0001*/00011"
FORMS = {
    "dots": "*....\n.....\n....*\n.....\n",
    "contest": "4 5\n*....\n.....\n....*\n.....\n0 0\n",
    "answer": "Field #1:\n*1000\n11011\n0001*\n00011\n",
    "x": "x....\n.....\n....X\n.....\n",
    "spaces": "* 1 0 0 0\n1 1 0 1 1\n0 0 0 1 *\n0 0 0 1 1\n",
    "indented": "  * . . . .\n  . . . . .\n  . . . . *\n  . . . . .\n",
    "tabs": "*\t.\t.\t.\t.\n.\t.\t.\t.\t.\n.\t.\t.\t.\t*\n.\t.\t.\t.\t.\n",
    "csv": ',,,,,\n4,5,,,,\n"*",.,.,.,.,\n.,.,.,.,.,\n., ., ., ., *,\n.,.,.,.,.,\n,,,,,\n',
    "printed": "* 1       \n1 1   1 1 \n      1 * \n      1 1 \n\n[ 1, 15, ]\n",
    "hex": "05 04 00 02 00 00\n04 02\n",
    "mine": "5x4x2\n?1000\n11011\nHh01F\n0001H\n",
}
BLANK_FORMS = {  # in which a trailing space is a cell
    "exercism": "*    \n     \n    *\n     \n",
    "exercism answer": "*1   \n11 11\n   1*\n   11\n",
    "render_text": ms.render_text(cells(BOARD)),
    "spreadsheet": "X;;;;\n;;;;\n;;;;X\n;;;;\n",
    "spreadsheet numbers": "*\t1\t\t\t\n1\t1\t\t1\t1\n\t\t\t1\t*\n\t\t\t1\t1\n",
}
SAVED_AS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-be"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "empty lines": lambda text: f"\n\n{text}\n\n".encode(),
    "title": lambda text: f"Café, très difficile\n\n{text}".encode("cp1252"),
    "upper": lambda text: text.upper().encode(),
    "lower": lambda text: text.lower().encode(),
}


def board_in(text, **options):
    return ms.load_board(io.BytesIO(text if isinstance(text, bytes) else text.encode()), **options)


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("form", FORMS | BLANK_FORMS)
def test_an_ordinary_file_reads_like_a_clean_one(form, saved_as):
    data = SAVED_AS[saved_as]((FORMS | BLANK_FORMS)[form])
    if saved_as == "no final newline" and form in ("exercism answer", "spreadsheet numbers"):
        with pytest.raises(ValueError, match="rows cols"):  # `str.strip` may have taken blank rows
            board_in(data)
    else:
        assert spelled(board_in(data)) == BOARD


GRIDS = {
    name: (FORMS | BLANK_FORMS)[name] for name in ["x", "spaces", "indented", "tabs", *BLANK_FORMS]
}


@pytest.mark.parametrize("form", FORMS | BLANK_FORMS)
def test_titles_that_have_symbols_in_them(form):
    for title in [
        "*** My board ***",
        "4x5 board, 2 mines",
        "2 mines",
        "Can you solve this?",
        "Expert, seed 12345.",
        "Saved 2026-03-01 10:45",
        "# a fixed board",
        "My board;;;;",
    ]:
        assert spelled(board_in(f"{title}\n{(FORMS | BLANK_FORMS)[form]}")) == BOARD, title


@pytest.mark.parametrize("note", [" top row", "  <- start here", "\t# checked", ";see note"])
@pytest.mark.parametrize("form", GRIDS)
def test_a_first_row_with_a_note_is_no_title(form, note):
    with pytest.raises(ValueError, match="line 1: "):
        board_in(GRIDS[form].replace("\n", f"{note}\n", 1))


@pytest.mark.parametrize(
    "text",
    [
        "Board one: ...*\n....\n*...",
        "First . . *\n. . .",
        ".,. (check),.,*\n.,.,.,.",
        ".\tsee note\t.\n.\t.\t*",
        "0,about 0,0\n0,0,0",
        ";see note;X\n;;\nX;;",
        "0000 top row\n1100\n*100",
        ". . . odd . *\n. . . . .",
    ],
)
def test_a_first_row_with_words_in_it_is_no_title(text):
    with pytest.raises(ValueError, match="line 1: "):
        board_in(text)


@pytest.mark.parametrize("form", FORMS)
def test_trailing_spaces_added_or_stripped(form):
    lines = FORMS[form].split("\n")
    assert (
        spelled(board_in("\n".join(line + " " * (i % 4) for i, line in enumerate(lines)))) == BOARD
    )
    assert spelled(board_in("\n".join(map(str.rstrip, lines)))) == BOARD


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("2 3\n   \n   ", "000/000"),
        ("2 3\n* *\n* *\n", "*4*/*4*"),
        (" 1*1 ", "01*10"),
        ("  * 1 \n  1 1 \n    \n\n  [ 1, ]", "*1/11/00"),
        ("1 1\n* 1", "11/*1"),
        ("1x2x1\n11211", "1*2*1/11211"),
        ("00\n00\n00\n00", "00/00/00/00"),
        ("1 2\n0 0\n0 0", "00"),
        ("\n\n1 1\n* 1\n2 2\n1 *\n1 1\n\n\n[ 5, 10, ]", "00/11/*1/22/1*/11/00"),
        (b"\xff\xfe\x00\x00", "/".join(["0" * 255] * 254)),
    ],
    ids=range(10),
)
def test_forms_that_resemble_others(text, board):
    assert spelled(board_in(text)) == board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("Only a title\n", "it holds no grid"),
        ("*..\n..\n...", "line 2: this row has 2 cells, but the first has 3"),
        ("*  \n \n  *", "line 1: the grid could be 3x3 or 3x4"),
        ("*   \n  \n   *\n", "line 2: this row has"),
        ("   \n   ", "line 1: it holds no grid.*rows cols"),
        ("* *\n* *", "line 1: the grid could be 2x2 or 2x3"),
        ("*1\n11 \n   \n", "line 2: this row has 3 cells, but the first has 2"),
        ("*,1,\n1,1,\n", "line 1: the grid could be 2x2 or 2x3"),
        (
            "My board\n*10\n120",
            r"line 3: cell \(1, 1\), '2', does not fit: the number of mines around it is 1",
        ),
        ("0 2 0\n0 0 0", "line 1: .*'2', does not fit"),
        ("\n3 3\n*..\n...", "line 2: the header or labels give 3 rows of 3 cells, but .* 2 rows"),
        ("3x2x1\n?1\n11\n00", "line 1: the header or labels give 2 rows of 3"),
        ("*.\n..\n\n.*\n..", "several boards, load_boards"),
        ("*.\n..\n\n.*\n.", "line 3: an empty line splits the grid"),
        ("1 2\n*.\n1 2\n.*\n0 0", "several boards, load_boards"),
        ("Field #1:\n*1\n\nField #2:\n1*", "several boards, load_boards"),
        ("* 1 \n\n[ 1, ]\n\n1 * \n\n[ 2, ]", "several boards, load_boards"),
        ("*.o.\n....\n....", "line 1: 'o' is not a cell"),
        ("*,#DIV/0!,.\n.,.,.", "line 1: '#DIV/0!' is not a cell"),
        ("..*.oops\n........", "line 1: 'o' is not a cell"),
        ("ooo*\n****", "line 1: 'o' is not a cell"),
        ("2 2\n* *\n2 2", "line 1: the grid could be 2x2 or 3x2"),
        ("*,.,,.\n.,.,.,.", r"line 1: cell \(0, 2\), empty, has no known meaning"),
        (",*,.\n.,.,", "line 2: this row has 2 cells, but the first has 3"),
        ("* 12\n1 1 0", "line 1: '12' is not a cell"),
        ("1?\n11", "line 1: .*use load_position"),
        ("2x2x2\nF2\nHH", "line 1: the total of mines is 2, but the grid shows 1"),
        ("* 1 \n1 1 \n\n[ 1, 4, ]", "line 4: the list of mines disagrees"),
        ("* 1 \n1 1 \n\n[ 1, x ]", "line 4: expected a list"),
        ("* 1\n1 1\n\n[ 1, ]", "line 4: .*its width is unknown"),
        ("03 02 00 02 02 00", "line 1: "),
        (b"\x03\x02\x00\x01\x03\x00", r"a mine at \(0, 3\), outside its 2x3 board"),
        (b"\x03\x02\x00\x02\x01\x01\x01\x01", "two mines on one cell"),
        (b"\x00\x02\x00\x00", "0 wide"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a valid .npy or MBF"),
        ("100000 100000\n*", "more than max_cells"),
        ("99999999x99999999x5\n0", "line 1: the header or labels give 99999999 rows"),
    ],
)
def test_what_is_wrong_is_named(tmp_path, text, message):
    path = tmp_path / "given.txt"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(ValueError, match=rf"given\.txt[,:] .*{message}"):
        ms.load_board(path)


@pytest.mark.parametrize(
    ("text", "advice", "corrected"),
    [
        ("* 1\n1 1\n\n[ 1, ]", "remove this list, and give the size", "2 2\n* 1\n1 1\n"),
        ("*,1\n,1\n0,0", "empty, has no known meaning: correct it", "*,1\n1,1\n0,0"),
        ("      \n      \n\n  [ ]", "remove the indent", "    \n    \n\n[ ]"),
        ("5 1\n1\n*\n1", "put back any that were stripped", "5 1\n  \n1 \n* \n1 \n  \n"),
        ("3 3\n???\n? ?\n???\n", "write it as 0", "3 3\n???\n?0?\n???\n"),
    ],
)
def test_the_advice_in_an_error_works(text, advice, corrected):
    load = ms.load_position if "?" in text else ms.load_board
    with pytest.raises(ValueError, match=advice):
        load(io.StringIO(text))
    load(io.StringIO(corrected))


@pytest.mark.parametrize("text", [*FORMS.values(), *BLANK_FORMS.values(), b"\5\4\0\0"])
def test_max_cells(text):
    assert board_in(text, max_cells=20).size == 20
    with pytest.raises(ValueError, match="max_cells=19"):
        board_in(text, max_cells=19)


def test_an_endless_file_is_refused():
    class Endless:
        def read(self, size):
            return b"0" * size

    with pytest.raises(ValueError, match="too long for max_cells=100"):
        ms.load_board(Endless(), max_cells=100)


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize(
    ("text", "mines"),
    [
        ("F100\n?210\n???0\n", None),
        ("3 4\nF 1 0 0\n? 2 1 0\n? ? ? 0\n", None),
        ("4x3x2\nF100\nH210\nh?H0\n", 2),
    ],
)
def test_positions(text, mines, saved_as):
    view, total = ms.load_position(io.BytesIO(SAVED_AS[saved_as](text)))
    assert (spelled(view), total) == ("F100/?210/???0", mines)


@pytest.mark.parametrize(
    ("text", "view"),
    [("1 ? 1\n1 ? 1", "1?1/1?1"), ("? 1     \n1 1     ", "?100/1100"), ("1,?\n1,*", "1?/1*")],
)
def test_positions_without_a_written_zero(text, view):
    assert spelled(ms.load_position(io.StringIO(text))[0]) == view


@pytest.mark.parametrize("form", ["dots", "printed", "hex", "exercism"])
def test_a_board_is_no_position(form):
    with pytest.raises(ValueError, match=r"position|blank|could be hidden"):
        ms.load_position(io.StringIO((FORMS | BLANK_FORMS)[form]))


@given(st.integers(1, 7), st.integers(1, 7), st.floats(0, 1), st.integers(0, 99))
def test_whatever_we_write_reads_back(rows, cols, density, seed):
    board = ms.generate(rows, cols, round(rows * cols * density), seed=seed)
    squares = "".join(f"{square + 1}, " for square in np.flatnonzero(board == ms.MINE))
    assert np.array_equal(board_in(f"{ms.render_text(board)}\n\n[ {squares}]\n"), board)
    for name, file in (("a.txt", io.StringIO()), ("a.MBF", io.BytesIO()), ("a", io.BytesIO())):
        file.name = name
        ms.save_board(file, board)
        file.seek(0)
        assert np.array_equal(ms.load_board(file), board)


def test_what_is_written(tmp_path):
    ms.save_board(tmp_path / "a.mbf", mask("..*/..."))
    ms.save_board(str(tmp_path / "a.txt"), mask("..*/..."))
    assert (tmp_path / "a.mbf").read_bytes() == bytes.fromhex("03 02 00 01 02 00")
    assert (tmp_path / "a.txt").read_text() == "2 3\n..*\n...\n"
    for name, board, message in [
        ("a.mbf", np.zeros((256, 1), bool), "up to 255x255"),
        ("a.txt", cells("*2"), "board has 2"),
        ("a.mine", cells("*1"), "cannot write the .mine format"),
    ]:
        with pytest.raises(ValueError, match=message):
            ms.save_board(tmp_path / name, board)
    assert sorted(path.stat().st_size for path in tmp_path.iterdir()) == [6, 12]
    with pytest.raises(TypeError, match="path or a file object"):
        ms.load_board(3)


def test_files_that_other_programs_wrote():
    for name, rows in json.loads(outside_file("files/expected.json").read_text()).items():
        path = outside_file(f"files/{name}")
        assert np.array_equal(ms.load_board(path) == ms.MINE, mask(rows))
        assert np.array_equal(board_in(path.read_bytes().hex(" ")) == ms.MINE, mask(rows))
    assert (ms.load_board(outside_file("files/won.mine")) == ms.MINE).sum() == 7
    view, mines = ms.load_position(outside_file("files/position.mine"))
    assert (spelled(view[:1]), mines) == ("13F5F?F2", 40)
