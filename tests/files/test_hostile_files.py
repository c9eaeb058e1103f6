"""What a server may be sent. Each is refused in little memory, with a short and harmless error."""

import contextlib
import gc
import io
import json
import os
import tracemalloc

import numpy as np
import pytest
from files.test_exact_formats import npy, opened_game
from helpers import run_script

import minesweeper as ms

MB = 2**20
ESCAPES = "\x1b]0;title\x07\x1b[2J"


def save_with(**geometry):
    ms.Game(316, 316, 9, seed=1).save(file := io.StringIO())
    return json.dumps(json.loads(file.getvalue()) | {"geometry": geometry})


HOSTILE = {
    "link": lambda: "https://x/" + "?" * 100_000 + "b=",
    "game ID": lambda: "1x1#" * 20_000 + "%20",
    "huge game ID": lambda: "99999x99999:0,0,m00",
    "header": lambda: "# MINESWEEPER-BOARD v0.1\nrows: 1" + " " * 60_000 + "x\n[view]\nU",
    "holes": lambda: save_with(holes=["x" * 20_000] + [0] * 20_000),
    "neighbors": lambda: save_with(neighbors=["x" * 20_000] + [0] * 20_000),
    "nested neighbors": lambda: save_with(neighbors=[["x" * 20_000, 0]] + [[0, 1]] * 10_000),
    "wrap": lambda: save_with(wrap=["x" * 20_000] + [0] * 20_000),
    "difficulty": lambda: json.dumps(opened_game() | {"difficulty": ["x" * 9999] + [0] * 9999}),
    "offsets": lambda: save_with(neighbors=[[400 + row, 0] for row in range(10_000)]),
    "stack": lambda: npy(np.zeros((100_000, 1, 1), np.uint8)),
    "claimed shape": lambda: npy(np.zeros((2, 2))).replace(b"(2, 2), }      ", b"(4000, 4000), }"),
    "labels": lambda: " ".join(map(str, range(8000))) + "".join(f"\n{n} ?" for n in range(8000)),
    "many grids": lambda: "*1\n11\n\n" * 3000,
    "mines left": lambda: "Mines left: 1\n" * 2000,
    "titles": lambda: "A title above the grid\n" * 5000,
}


@contextlib.contextmanager
def traced():
    gc.disable()
    tracemalloc.start()
    try:
        yield
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.parametrize("load", [ms.load_board, ms.load_position, ms.Game.load])
@pytest.mark.parametrize("name", HOSTILE)
def test_it_is_refused_in_little_memory(name, load):
    data = HOSTILE[name]()
    file = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    with traced():
        with pytest.raises(ValueError, match=r"^<file>.{,400}$"):
            load(file)
        assert tracemalloc.get_traced_memory()[1] < 20 * MB


DEEP_JSON = """
import io, threading, minesweeper as ms
def load_all():
    for level in "[", "[0,", '["]]",', '{"a":':
        for load in ms.load_board, ms.Game.load:
            for start in "[[", '{"a":':
                try:
                    load(io.StringIO(start + level * 5000 + "0"))
                except ValueError as error:
                    print("nested too deeply" in str(error) or "not a saved game" in str(error))
threading.stack_size(131072)
threading.Thread(target=load_all).start()
"""


@pytest.mark.skipif("san" in os.environ.get("LD_PRELOAD", ""), reason="sanitizers enlarge frames")
def test_deep_json_is_refused_on_a_small_stack():
    assert run_script(DEEP_JSON).split() == ["True"] * 16


class Endless:
    def __init__(self, start, filler):
        self.start, self.filler, self.given = start, filler, 0

    def read(self, size):
        chunk = (b"" if self.given else self.start).ljust(size, self.filler)
        self.given += size
        return chunk


@pytest.mark.parametrize("filler", [b"\0", b"y", b" ", b"\xff"])
def test_an_endless_stream_that_is_no_save_is_refused_at_once(filler):
    with pytest.raises(ValueError, match="not a saved game"):
        ms.Game.load(stream := Endless(b"", filler))
    assert stream.given <= MB


@pytest.mark.parametrize("load", [ms.load_board, ms.Game.load])
def test_max_cells_bounds_what_is_read(load):
    with pytest.raises(ValueError, match="too long for max_cells=1000"):
        load(stream := Endless(b'{"rows": 99999, "cols": 99999', b" "), max_cells=1000)
    assert stream.given <= 2 * MB


@pytest.mark.parametrize("last_row", ["." * 500, "." * 499 + "8"], ids=["good", "bad"])
def test_memory_is_freed_on_return(last_row):
    file = io.BytesIO((("." * 500 + "\n") * 499 + last_row).encode())
    with traced():
        with contextlib.suppress(ValueError):
            ms.load_board(file)
        live, peak = tracemalloc.get_traced_memory()
    assert live < 100_000 < peak


def assert_short_and_harmless(load, file):
    with pytest.raises(ValueError, match=r"^.{,2000}$") as caught:
        load(file)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("text", [ESCAPES, ESCAPES * 8000], ids=["short", "long"])
def test_names_keys_and_values_are_escaped_and_cut(text):
    state = opened_game()
    changes = [{text: 1}, {"geometry": {text: 1}}]
    for value in text, [text], [text, text], {text: text}:
        changes += [{key: value} for key in state if key not in ("no_guess", "fixed_board")]
        changes += [{"geometry": {key: value}} for key in ("neighbors", "wrap", "holes")]
    for change in changes:
        assert_short_and_harmless(ms.Game.load, io.StringIO(json.dumps(state | change)))
    file = io.StringIO("no grid")
    file.name = text
    assert_short_and_harmless(ms.load_board, file)
