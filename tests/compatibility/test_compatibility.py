"""What was written against release 0.1, or stored by it, still works."""

import pickle
import pickletools
from functools import partial
from pathlib import Path

import pytest
from helpers import ROOT, call, run_python, run_script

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


def test_pickled_functions_load_in_a_fresh_process():
    script = f"""
import operator, pickle
stored = pickle.load(open({str(ROOT / "tests/fixtures/v1-functions.pickle")!r}, "rb"))
import minesweeper as ms
for name, function in stored.items():
    assert function.func == operator.attrgetter(name)(ms), name
print(len(stored))
"""
    assert run_script(script) == "32\n"


@pytest.mark.parametrize("name", [name for name in ms.__all__ if callable(getattr(ms, name))])
def test_new_pickles_name_only_the_package(name):
    data = pickle.dumps([partial(getattr(ms, name)), ms.Game.save, ms.Game.load])
    named = {text for _, text, _ in pickletools.genops(data) if "minesweeper" in str(text)}
    assert named == {"minesweeper"}
    assert pickle.loads(data)[0].func is getattr(ms, name)
