"""Where the engine's C files are, for those who compile it into their own extension."""

from pathlib import Path

from minesweeper._values import public


def _engine_folder() -> Path:
    package = Path(__file__).resolve().parent
    shipped = package / "csrc"
    return shipped if shipped.is_dir() else package.parent.parent / "csrc"  # an editable install


@public
def get_include() -> str:
    """Return the folder that holds `minesweeper.h`."""
    return str(_engine_folder() / "include")


@public
def get_sources() -> list[str]:
    """Return the paths of the engine's C files, which need no flags and no libraries."""
    return sorted(map(str, _engine_folder().rglob("*.c")))
