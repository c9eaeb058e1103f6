"""Small tools that the tests share."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import reference

import minesweeper as ms

ROOT = Path(__file__).resolve().parent.parent
OUTSIDE_DATA = Path(os.environ.get("MINESWEEPER_TEST_DATA", ROOT.parent / "shared" / "data"))
SYMBOLS = "012345678*?F~o"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or fork")

linux_memory = pytest.mark.skipif(
    sys.platform != "linux" or "asan" in os.environ.get("LD_PRELOAD", ""),
    reason="reads /proc, and a sanitizer holds memory of its own",
)


def _rows(text):
    return text.split("/") if isinstance(text, str) else text


def cells(text):
    """'1*/?F', or a list of rows, as cell codes."""
    return np.array([[SYMBOLS.index(symbol) for symbol in row] for row in _rows(text)], np.uint8)


def mask(text):
    return np.array([[symbol == "*" for symbol in row] for row in _rows(text)])


def cells_where(grid):
    return set(map(tuple, np.argwhere(grid).tolist()))


def spelled(grid):
    return "/".join("".join(SYMBOLS[code] for code in row) for row in grid)


def game_on(text, **options):
    return ms.Game.from_board(mask(text), **options)


def geometries(rows, cols, pattern="king", wrap=(False, False), holes=0.0):
    """A geometry, and the same for the reference. `holes` is their share; "table" is at random."""
    rng = np.random.default_rng([rows, cols])
    missing = rng.random((rows, cols)) < holes
    missing[0, 0] = False
    if pattern != "table":
        links = reference.geometry(rows, cols, pattern, wrap, map(tuple, np.argwhere(missing)))
        return ms.Geometry(rows, cols, neighbors=pattern, wrap=wrap, holes=missing), links
    links = {tuple(cell): [] for cell in np.argwhere(~missing).tolist()}
    table = np.full((rows, cols, 9), -1)
    for pair in rng.integers(0, len(links), (2 * len(links), 2)):
        one, other = (list(links)[i] for i in pair)
        if one != other and other not in links[one] and max(len(links[one]), len(links[other])) < 8:
            for cell, neighbor in (one, other), (other, one):
                table[cell][8 - len(links[cell])] = neighbor[0] * cols + neighbor[1]
                links[cell] = sorted([*links[cell], neighbor])
    return ms.Geometry(rows, cols, neighbors=table, holes=missing), links


KINDS_OF_GEOMETRY = [
    ("king", (True, True), 0),
    ("king", (False, False), 0.2),
    ("cross", (False, True), 0),
    ("knight", (True, False), 0.1),
    ("hex", (False, False), 0),
    ("hex", (True, True), 0.1),
    ("table", (False, False), 0.1),
]


def snapshot(game):
    """All that can be seen of a game, but `changed`."""
    names = [
        "rows",
        "cols",
        "mines",
        "seed",
        "index",
        "first_click",
        "rule",
        "no_guess",
        "status",
        "mines_left",
        "safe_left",
        "moves",
    ]
    board = None if game.board is None else spelled(game.board)
    return {"view": spelled(game.view), "board": board} | {n: getattr(game, n) for n in names}


def outside_file(name):
    path = OUTSIDE_DATA / name
    if not path.exists():
        pytest.skip(f"the outside test data ({name}) is not here")
    return path


def outside_cases(name):
    return [json.loads(line) for line in outside_file(name).read_bytes().splitlines()]


def blocks(language, text):
    """The examples of one language in a page of the manual."""
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def run_python(*arguments, env=None, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=300,
        env=os.environ | (env or {}),
        **options,
    )


def run_script(source, **options):
    """Run code in a fresh interpreter, and return what it printed."""
    done = run_python("-c", source, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def peak_memory(source):
    """The most bytes that a fresh interpreter holds while it runs the code."""
    report = 'print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])'
    return 1024 * int(run_script(f"import numpy as np, minesweeper as ms\n{source}\n{report}"))


def mid_game_views(size, count):
    """Views that the player meets, finished games among them."""
    views, game = [], ms.Game(*size, seed=1)
    while len(views) < count * 3:
        game.reveal(*ms.hint(game.view, game.mines)[:2])
        views.append(game.view.copy())
        if game.status != ms.Status.PLAYING:
            views.append(game.view.copy())
            game.reset()
    return np.array(views[: count * 3 : 3])


def clears_by_probabilities(board, start, geometry=None):
    game = ms.Game.from_board(board, geometry=geometry)
    safe = [start]
    while len(safe):
        for cell in safe:
            game.reveal(*cell)
        safe = np.argwhere(
            (ms.probabilities(game.view, game.mines, geometry=geometry) == 0)
            & (game.view == ms.HIDDEN)
        )
    return game.status == ms.Status.WON


def assert_even(counts, outcomes):
    """Every outcome occurs, and chi-square is within 4.5 standard deviations on either side."""
    counts = np.array(list(counts), float)
    assert len(counts) == outcomes
    freedom = outcomes - 1
    chi_square = ((counts - counts.mean()) ** 2).sum() / counts.mean()
    variance = 2 / (9 * freedom)  # Wilson and Hilferty: the cube root is nearly normal
    assert abs((chi_square / freedom) ** (1 / 3) - (1 - variance)) < 4.5 * variance**0.5


def lattice(rows, cols, mines):
    """Every other cell of every other row is open, which ties all the others together."""
    board = ms.generate(rows, cols, mines, seed=1)
    view = np.full_like(board, ms.HIDDEN)
    view[1::2, 1::2] = np.where(board == ms.MINE, ms.HIDDEN, board)[1::2, 1::2]
    return view


def call(*command, cwd=None):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    program = shutil.which(command[0], path=path) or pytest.skip(f"{command[0]} is not installed")
    command = [program, *command[1:]]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
