"""Where the engine's C files are, for those who compile it into their own extension."""

import glob
from pathlib import Path

from minesweeper._values import public


def _engine_folder() -> Path:
    package = Path(__file__).resolve().parent
    shipped = package / "csrc"
    return shipped if shipped.is_dir() else package.parent.parent / "csrc"  # an editable install


@public
def get_include() -> str:
    """Return the folder that holds `minesweeper.h`, for a C compiler's include path.

    >>> import os
    >>> "minesweeper.h" in os.listdir(ms.get_include())
    True
    """
    return str(_engine_folder() / "include")


@public
def get_sources() -> list[str]:
    """Return the paths of the engine's C files, which need no flags and no libraries.

    >>> command = ["cc", "main.c", "-I", ms.get_include(), *ms.get_sources()]
    >>> command[-1].endswith(".c")
    True
    """
    sources = glob.glob("*/*.c", root_dir=_engine_folder())  # Path.glob would import on first use
    return sorted(str(_engine_folder() / source) for source in sources)
