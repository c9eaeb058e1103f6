import io
import re

import numpy as np
import pytest

import minesweeper as ms

SIZES = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (3, 3), (1, 12), (12, 1), (10, 10)]
SIZES += [(11, 11), (1, 120), (120, 1), (101, 3), (3, 101), (102, 103)]
SYMBOLS = [
    {},
    {"0": "0"},
    {"0": ".", "?": "#"},
    {"*": ":boom:", "?": "||hidden||", "F": "a flag"},
    {"0": "-", "?": " ", "F": ","},
    {"0": "_", "?": "", "1": "1\ufe0f\u20e3", "F": "\U0001f6a9"},
    {"1": "2", "2": "1", "?": "*", "*": "?"},
]


def views(rows, cols):
    """Hidden, blank, wholly open, and partly open with flags."""
    rng = np.random.default_rng(rows * cols)
    yield np.full((rows, cols), ms.HIDDEN)
    yield np.zeros((rows, cols), int)
    for density in 0.05, 0.4:
        board = ms.count_neighbors(rng.random((rows, cols)) < density)
        yield board
        closed = rng.choice([ms.HIDDEN, ms.FLAG], board.shape)
        yield np.where(rng.random(board.shape) < 0.4, closed, board)


@pytest.mark.parametrize("size", SIZES)
def test_a_labelled_position_reads_back(size):
    for symbols in SYMBOLS:
        reverse = {theirs: ours for ours, theirs in symbols.items()}
        for view in views(*size):
            text = ms.render_text(view, labels=True, symbols=symbols)
            edited = "".join(line.rstrip() + "\r\n" for line in text.split("\n"))
            for saved in text, edited:
                read, mines = ms.load_position(io.BytesIO(saved.encode()), symbols=reverse)
                assert np.array_equal(read, view), saved
                assert mines is None


def test_labelled_numbers_must_fit_and_obey_the_limit():
    with pytest.raises(ValueError, match="does not fit"):
        ms.load_position(io.StringIO(ms.render_text([[3, ms.HIDDEN]] * 2, labels=True)))
    text = ms.render_text(np.full((4, 4), ms.HIDDEN), labels=True)
    with pytest.raises(ValueError, match="max_cells"):
        ms.load_position(io.StringIO(text), max_cells=15)


def ends(line):
    return [word.end() for word in re.finditer(r"\S+", line)]


@pytest.mark.parametrize("neighbors", [None, "hex"])
@pytest.mark.parametrize("mine", ["*", "<>", ":boom:"])
@pytest.mark.parametrize("size", [(3, 4), (12, 11), (101, 102)])
def test_cells_stand_under_their_labels(size, mine, neighbors):
    geometry = neighbors and ms.Geometry(*size, neighbors=neighbors)
    board = ms.generate(*size, 5, seed=1, geometry=geometry)
    symbols = {"0": ".", "*": mine}
    top, *lines = ms.render_text(board, labels=True, symbols=symbols).split("\n")
    assert top.split() == [str(col) for col in range(size[1])]
    columns = np.array(ends(top))
    half_cell = (columns[1] - columns[0]) / 2 if neighbors else 0
    texts = [".", *"12345678", mine]
    for row, (line, codes) in enumerate(zip(lines, board.tolist(), strict=True)):
        assert line.split() == [str(row), *(texts[code] for code in codes)]
        assert ends(line)[1:] == (columns + row % 2 * half_cell).tolist()


@pytest.mark.parametrize("geometry", [None, ms.Geometry(5, 12, neighbors="hex")])
def test_symbols_alone_keep_the_layout(geometry):
    board = ms.generate(5, 12, 9, seed=1, geometry=geometry)
    assert ms.render_text(board, symbols={"*": "X"}) == ms.render_text(board).replace("*", "X")


def test_long_symbols_widen_every_cell():
    assert ms.render_text([[9, 1], [1, 1]], symbols={"*": "<*>"}) == "<*>   1 \n  1   1 "


@pytest.mark.parametrize(
    ("symbols", "error"),
    [("0.", TypeError), ({0: "."}, TypeError), ({"x": "."}, ValueError), ({"0": "\n"}, ValueError)],
)
def test_bad_symbols(symbols, error):
    with pytest.raises(error, match="symbols"):
        ms.render_text([[0]], symbols=symbols)
