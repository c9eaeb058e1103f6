"""Every public name is in the reference, with a docstring whose example runs."""

import doctest
import importlib
import inspect
import re
from enum import Enum

import numpy as np
import pytest
from helpers import ROOT

import minesweeper as ms

REFERENCE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
# Spelled out, since these modules cannot be imported without their extras.
ENVIRONMENTS = {
    "minesweeper.envs": ["MinesweeperEnv", "MinesweeperVectorEnv"],
    "minesweeper.envs.sb3": ["MinesweeperVecEnv"],
}
EXTRAS = {"minesweeper.envs": "gymnasium", "minesweeper.envs.sb3": "stable_baselines3"}
MODULES = {"minesweeper": ms.__all__} | ENVIRONMENTS
HOMES = {name: module for module, names in MODULES.items() for name in names}
FUNCTIONS_AND_CLASSES = [name for name in HOMES if not name.isupper()]


def load(module):
    if module in EXTRAS:
        pytest.importorskip(EXTRAS[module])
    return importlib.import_module(module)


def our_members(thing):
    """Return the public methods and properties that this package gives a class, by name."""
    classes = [one for one in getattr(thing, "__mro__", ()) if "minesweeper" in one.__module__]
    return {
        name: getattr(thing, name)
        for one in classes
        for name, value in vars(one).items()
        if not name.startswith("_")
        and (inspect.isroutine(value) or inspect.isdatadescriptor(value))
        and not inspect.ismemberdescriptor(value)
    }


def run_examples(name, docstring):
    """Return how many examples ran."""
    examples = doctest.DocTestParser().get_doctest(docstring, {"ms": ms, "np": np}, name, None, 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(examples)
    assert not failed, name
    return attempted


@pytest.mark.parametrize("name", FUNCTIONS_AND_CLASSES)
def test_each_function_and_class_has_an_example_that_runs(name, tmp_path, monkeypatch):
    thing = getattr(load(HOMES[name]), name)
    monkeypatch.chdir(tmp_path)
    assert run_examples(name, thing.__doc__) > 0
    for member, value in our_members(thing).items():
        run_examples(f"{name}.{member}", value.__doc__ or "")


@pytest.mark.parametrize("name", HOMES)
def test_each_public_name_is_documented(name):
    assert re.search(rf"^\.\. (auto\w+|data):: {name}$", REFERENCE, re.MULTILINE)
    thing = getattr(load(HOMES[name]), name)
    if inspect.isroutine(thing):
        inspect.signature(thing)
    if name in ("Game", "Batch", "Geometry", "Step"):
        for member, value in our_members(thing).items():
            assert value.__doc__, member
    if inspect.isclass(thing) and issubclass(thing, Enum):
        for member in thing:
            assert f"`{member.name}`" in thing.__doc__


@pytest.mark.parametrize("module", ENVIRONMENTS)
def test_no_environment_is_left_out(module):
    assert load(module).__all__ == ENVIRONMENTS[module]
