"""Every example in the manual runs, and the public API is what the manual says."""

import ast
import doctest
import importlib.metadata
import inspect
import re
import runpy
import struct

import pytest
from helpers import ROOT, blocks, call, run_script

import minesweeper as ms

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def framework_of(block):
    found = re.search(r"(?:import|from) (numba|jax|sb3_contrib|torchrl)", block)
    return found and found[1]


def run_examples(text):
    if "gymnasium" in text:
        pytest.importorskip("gymnasium")
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "manual"}, "manual", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(
        examples
    )
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if b">>>" in page.read_bytes()], ids=lambda page: page.name
)
def test_python_examples(page):
    examples = blocks("python", page.read_text(encoding="utf-8"))
    run_examples("".join(block for block in examples if not framework_of(block)))


@pytest.mark.filterwarnings("ignore")  # the frameworks' own
@pytest.mark.parametrize(
    "block", list(filter(framework_of, blocks("python", MANUAL))), ids=framework_of
)
def test_recipes_for_frameworks(block):
    pytest.importorskip(framework_of(block))
    run_examples(block)


def test_command_examples(cli):
    (block,) = blocks("console", MANUAL)
    command, *expected = block.splitlines()
    out = cli(command.removeprefix("$ minesweeper "))[1]
    assert [line.rstrip() for line in out.splitlines()] == expected


def test_the_game_of_the_tutorial(monkeypatch, capsys):
    (program,) = blocks("python3", MANUAL)
    names = {}

    def type_a_move(prompt):
        if "Type reveal" not in capsys.readouterr().out and not names["game"].moves:
            return "reveal 99 0"
        row, col, _ = names["game"].hint()
        return f"reveal {row} {col}"

    monkeypatch.setattr("builtins.input", type_a_move)
    exec(program, names)
    assert capsys.readouterr().out.endswith("You won.\n")


def test_each_drawn_picture_is_shown():
    for name, picture in runpy.run_path(str(ROOT / "docs/pictures/draw.py"))["pictures"]():
        assert f"pictures/{name}.png)" in MANUAL
        saved = (ROOT / f"docs/pictures/{name}.png").read_bytes()
        assert struct.unpack(">II", saved[16:24]) == (picture.shape[1], picture.shape[0])


def test_the_setup_script_is_the_one_that_is_built():
    assert blocks("py", MANUAL) == [(ROOT / "examples/cython/setup.py").read_text()]


@pytest.mark.compiler
def test_the_c_example(tmp_path, build_c):
    (source,) = blocks("c", MANUAL)
    (tmp_path / "main.c").write_text(source)
    opened = ms.Game(*ms.EXPERT, seed=7).reveal(8, 15)
    assert call(build_c(tmp_path / "main.c")) == f"{opened} opened\n"


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([\w./]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page, target)


def test_importing_loads_no_library_but_numpy():
    loaded = set(run_script("import sys, minesweeper; print(*sys.modules)").split())
    assert not loaded & {"tqdm", "gymnasium", "numba"}
    assert "minesweeper._core" in loaded


def test_the_version_is_that_of_the_distribution():
    assert ms.__version__ == importlib.metadata.version("minesweeper-engine")


@pytest.mark.parametrize("name", ["Game", "Batch", "Geometry"])
def test_the_signature_of_a_class_is_that_of_its_stub(name):
    stub = ast.parse((ROOT / "src/minesweeper/_core.pyi").read_text())
    (compiled,) = (node for node in stub.body if getattr(node, "name", "") == f"Compiled{name}")
    arguments = compiled.body[0].args
    parameters = inspect.signature(getattr(ms, name)).parameters.values()
    assert [one.name for one in parameters] == [
        one.arg for one in arguments.args[1:] + arguments.kwonlyargs
    ]
    assert [one.default for one in parameters if one.default is not one.empty] == [
        ast.literal_eval(default) for default in arguments.defaults + arguments.kw_defaults
    ]
