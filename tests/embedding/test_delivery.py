"""The engine inside other things: CMake projects and frozen programs."""

import importlib.metadata
import importlib.util
import re
import sys
from pathlib import Path

import pytest
from helpers import ROOT, call, run_python

import minesweeper as ms

HERE = Path(__file__).parent
ENGINE = Path(ms.get_include()).parent
HEADER = (ENGINE / "include/minesweeper.h").read_text()
FUNCTIONS = set(re.findall(r"\b(ms_\w+)\((?!\*)", re.sub(r"(?s)/\*.*?\*/", "", HEADER)))


def needs(module):
    return pytest.mark.skipif(not importlib.util.find_spec(module), reason=f"needs {module}")


def test_the_header_has_the_version_of_the_package():
    parts = re.findall(r"#define MS_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", HEADER)
    assert ".".join(parts) == importlib.metadata.version("minesweeper-engine")


def test_the_description_on_pypi_stands_alone():
    description = importlib.metadata.metadata("minesweeper-engine")["Description"]
    assert ("import minesweeper" in description, "](" in description) == (True, False)


def test_the_fuzzers_make_every_call():
    sources = "".join(path.read_text() for path in ROOT.glob("tests/fuzz/*.[ch]"))
    assert {name for name in FUNCTIONS if f"{name}(" not in sources} == set()


def cmake(source, build, *settings):
    """Build without optimising, and install in `build`/prefix."""
    settings = [*settings, "CMAKE_BUILD_TYPE=None", "CMAKE_INSTALL_LIBDIR=lib"]
    call("cmake", "-S", source, "-B", build, *(f"-D{setting}" for setting in settings))
    call("cmake", "--build", build)
    call("cmake", "--install", build, "--prefix", build / "prefix")
    return build / "prefix"


@pytest.mark.compiler
@pytest.mark.slow
@pytest.mark.parametrize("shared", ["ON", "OFF"])
def test_find_package(tmp_path, shared):
    prefix = cmake(ENGINE, tmp_path / "engine", f"BUILD_SHARED_LIBS={shared}")
    moved = prefix.rename(tmp_path / "moved")
    cmake(HERE / "game", tmp_path / "game", f"CMAKE_PREFIX_PATH={moved}")
    assert call(tmp_path / "game/minesweeper").endswith("as expected\n")
    assert (moved / "lib/libminesweeper.a").exists() == (shared == "OFF")
    if shared == "ON" and sys.platform == "linux":
        exported = call("nm", "-D", "--defined-only", "-j", moved / "lib/libminesweeper.so")
        assert set(exported.split()) == FUNCTIONS


@pytest.mark.compiler
@pytest.mark.slow
def test_fetch_content(tmp_path):
    prefix = cmake(HERE / "game", tmp_path, f"ENGINE_SOURCE={ENGINE.parent}")
    assert call(tmp_path / "minesweeper").endswith("as expected\n")
    assert "minesweeper::minesweeper" in (prefix / "lib/cmake/game/game.cmake").read_text()


@pytest.mark.compiler
@pytest.mark.slow
@needs("PyInstaller")
def test_a_frozen_game(tmp_path):
    env = {"PYINSTALLER_CONFIG_DIR": str(tmp_path)}
    built = run_python("-m", "PyInstaller", HERE / "frozen_game.py", cwd=tmp_path, env=env)
    assert built.returncode == 0, built.stderr
    frozen = call(tmp_path / "dist/frozen_game/frozen_game", cwd=tmp_path)
    assert frozen == call(sys.executable, HERE / "frozen_game.py", cwd=tmp_path) != ""
    bundled = (tmp_path / "build/frozen_game/PYZ-00.toc").read_text()
    assert not re.search(r"\('(numba|gymnasium|tqdm)'", bundled)
