"""Builds other people's programs against the installed package, outside the checkout."""

import re
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
from embedding import write_pxd
from helpers import ROOT, call, run_python, run_script, spelled

import minesweeper as ms

HEADER = Path(ms.get_include(), "minesweeper.h")
KNOWN_ANSWERS = ROOT / "tests/embedding/known_answers.c"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ms.get_include()}"]


def check_the_c_example(program):
    endings = set()
    for seed in range(20):
        lines, game = call(program, str(seed)).splitlines(), ms.Game(seed=seed)
        for kind, row, col in map(str.split, lines[:-10]):
            getattr(game, kind)(int(row), int(col))
        assert (spelled(game.view), game.status.name) == ("/".join(lines[-10:-1]), lines[-1])
        endings.add(game.status)
    assert len(endings) == 2


def test_the_pxd_is_written_from_the_header():
    installed = Path(ms.__file__).with_name("capi.pxd").read_text()
    assert installed == write_pxd.pxd_of(HEADER.read_text()), "run tests/embedding/write_pxd.py"


def test_an_editable_install_finds_the_engine_in_the_checkout(monkeypatch):
    monkeypatch.setattr("minesweeper._embedding.__file__", ROOT / "src/minesweeper/_embedding.py")
    assert Path(ms.get_include()) == ROOT / "csrc" / "include"
    assert str(ROOT / "csrc" / "solver" / "sweep.c") in ms.get_sources()


def absorb_boards_and_game(crc, rows, cols, mines, *, rule="cascade", lives=1, **options):
    count = 6 if rows * cols < 10_000 else 1
    crc = zlib.crc32(ms.generate(rows, cols, mines, start=(0, 0), count=count, **options), crc)
    game = ms.Game(rows, cols, mines, rule=rule, lives=lives, **options)
    for step in range(40):
        move = game.flag if step % 5 == 4 else game.reveal
        move(*divmod(step * 7919 % (rows * cols), cols))
        if game.status == ms.Status.LOST:
            game.undo()
    return zlib.crc32(game.view, crc)


def test_python_gives_the_classic_hash_that_c_is_held_to():
    sizes = [ms.BEGINNER, ms.EXPERT, (7, 7, 40), (300, 1, 9), (70, 131, 200), (1500, 1501, 30000)]
    crc = 0
    for number, size in enumerate(sizes):
        for first_click, rule in ("any", "cascade"), ("safe", "local"), ("opening", "cascade"):
            options = {"seed": 2**64 - 1 - number, "first_click": first_click, "rule": rule}
            crc = absorb_boards_and_game(crc, *size, **options)
    crc = zlib.crc32(ms.generate(*ms.EXPERT, seed=0, start=(8, 15), no_guess=True, count=4), crc)
    assert f"CLASSIC UINT32_C(0x{crc:08x})" in KNOWN_ANSWERS.read_text()


def test_python_gives_the_hash_of_variants_that_c_is_held_to():
    crc, holes = 0, np.arange(130).reshape(10, 13) % 17 == 16
    patterns = {"king": None, "cross": holes, "knight": None, "hex": holes}.items()
    shapes = [ms.Geometry(10, 13, neighbors=n, wrap=(False, True), holes=h) for n, h in patterns]
    kinds = [{}, *({"difficulty": grade} for grade in range(1, 5)), {"no_guess": True}]
    for geometry in None, *shapes:
        for seed, kind in enumerate(kinds):
            crc = absorb_boards_and_game(
                crc, 10, 13, 22, seed=seed, geometry=geometry, lives=3, **kind
            )
    for size in (9, 9, 35), (16, 30, 170), (16, 30, 400), (110, 100, 3000):
        crc = absorb_boards_and_game(crc, *size, seed=0, difficulty=(1, 4))
    assert f"VARIANTS UINT32_C(0x{crc:08x})" in KNOWN_ANSWERS.read_text()


@pytest.mark.compiler
def test_known_answers_in_c(build_c):
    assert call(build_c(KNOWN_ANSWERS)).endswith("as expected\n")


@pytest.mark.compiler
def test_known_answers_without_vectors(tmp_path):
    sources = [KNOWN_ANSWERS, *ms.get_sources()]
    call("cc", "-std=c11", "-DMS_NO_SIMD", *STRICT, *sources, "-o", tmp_path / "known")
    assert call(tmp_path / "known").endswith("as expected\n")


@pytest.mark.compiler
def test_the_c_example_with_cmake_and_as_cpp(tmp_path):
    source, build = shutil.copytree(ROOT / "examples/c", tmp_path / "c"), tmp_path / "build"
    call("cmake", "-S", source, "-B", build, f"-DMINESWEEPER_DIR={HEADER.parent.parent}")
    call("cmake", "--build", build)
    check_the_c_example(build / "play")
    library = build / "minesweeper/libminesweeper.a"
    call("c++", *STRICT, "-xc++", source / "play.c", "-xnone", library, "-o", tmp_path / "cpp")
    check_the_c_example(tmp_path / "cpp")
    symbols = re.findall(r"^\w+ [A-TV-Z] _?(\w+)", call("nm", "-g", library), re.MULTILINE)
    declared = re.findall(r"^MS_API .*?(ms_\w+)\(", HEADER.read_text(), re.MULTILINE)
    assert {symbol for symbol in symbols if not symbol.startswith("msi_")} == set(declared)


@pytest.mark.compiler
def test_the_cython_example(tmp_path):
    folder = shutil.copytree(ROOT / "examples/cython", tmp_path / "cython")
    quick = tmp_path / "cc"  # optimising the engine once more would take most of the time
    quick.write_text('#!/bin/sh\nexec cc "$@" -O0 -g0\n')
    quick.chmod(0o755)
    built = run_python("setup.py", "build_ext", "--inplace", cwd=folder, env={"CC": str(quick)})
    assert built.returncode == 0, built.stderr
    script = "import monte_carlo; print(monte_carlo.mean_first_opening(16, 30, 99, 3, 4, 500, 9))"
    opened = [ms.Game(*ms.EXPERT, seed=9, index=index).reveal(3, 4) for index in range(500)]
    assert float(run_script(script, cwd=folder)) == np.mean(opened)


def test_each_folder_includes_only_those_below_it():
    layers = ["include", "base", "board", "solver", "deal", "play", "player"]
    files = list(HEADER.parent.parent.glob("*/*.[ch]"))
    assert {file.parent.name for file in files} == set(layers)
    for file in files:
        for folder in re.findall(r'#\s*include "\.\./(\w+)/', file.read_text(encoding="utf-8")):
            assert layers.index(folder) < layers.index(file.parent.name), file
