"""Programs that follow the manual print what they printed on earlier releases."""

import pickle
import pickletools
from functools import partial
from pathlib import Path

import pytest
from helpers import call, run_python

import minesweeper as ms

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ["program.py", "episodes.py"])
def test_a_python_program_prints_what_it_did(name):
    if name == "episodes.py":
        pytest.importorskip("gymnasium")
    done = run_python(HERE / name)
    assert done.stdout == (HERE / f"{name}.txt").read_text(), done.stderr


@pytest.mark.compiler
def test_a_c_program_prints_what_it_did(build_c):
    assert call(build_c(HERE / "program.c")) == (HERE / "program.c.txt").read_text()


@pytest.mark.parametrize("name", [name for name in ms.__all__ if callable(getattr(ms, name))])
def test_new_pickles_name_only_the_package(name):
    data = pickle.dumps([partial(getattr(ms, name)), ms.Game.save, ms.Game.load])
    named = {text for _, text, _ in pickletools.genops(data) if "minesweeper" in str(text)}
    assert named == {"minesweeper"}
    assert pickle.loads(data)[0].func is getattr(ms, name)
