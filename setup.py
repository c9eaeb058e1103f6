"""Builds the engine as a static library, and links the one extension module to it."""

import re
import sys
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup

BINDING = "src/minesweeper/_binding"
SOURCES = sorted(path.as_posix() for path in Path("csrc").rglob("*.c"))
HEADERS = sorted(path.as_posix() for path in Path("csrc").rglob("*.h"))

# Given here because a CFLAGS in the environment replaces Python's own flags, -O3 among them.
if sys.platform == "win32":
    ENGINE, GLUE, LINK = ["/O2", "/std:c11"], ["/O2", "/std:c11"], []
else:
    COMMON = ["-ffp-contract=off", "-fvisibility=hidden", "-ffunction-sections", "-g0"]
    LINK = []
    if sys.platform == "linux":  # these keep the wheel small
        COMMON += ["-fno-asynchronous-unwind-tables", "-fno-plt"]
        COMMON += ["-fno-schedule-insns2"]  # code in its natural order compresses better
        COMMON += ["-fno-lto", "-fmerge-constants"]  # conda's Python asks for the opposite
        LINK += ["-Wl,--gc-sections", "-s"]
    ENGINE = ["-O3", "-std=c11", *COMMON]
    GLUE = ["-O2", "-fno-inline-functions", *COMMON]
    GLUE += ["-DCYTHON_UNPACK_METHODS=0", "-DCYTHON_COMPRESS_STRINGS=0"]  # the wheel is a zip

# The functions of the binding that run in calls of a microsecond or less, by parts of their names.
QUICK = re.compile(
    r"""
      generate$ | reveal | flag | chord | apply | _jit_ | __get__               # the calls
    | Game_\w*(init|adopt|reset|open|options|hint|adviser) | restart            # a game's methods
    | _as_(?!mask|integers|switches|slots|bytes) | _read_(deal|level|cell|difficulty)  # arguments
    | checked_start | start_of | narrowed | is_ | geometry_for | (game|engine)_options
    | _new_ | output_grids | bytes_o | ruled | unless_classic                   # results
    | advised_hint | hint_of | result_of_move | waves_of
    | _check$ | enter | leave | take_turn | long_call | LongCall_finish$        # every call
    | run_parts | interrupted
    """,
    re.VERBOSE,
)


def build_the_rest_for_size(source: Path) -> None:
    """Mark the binding's other functions as cold, which makes the compiler keep them small.

    Cython has no such mark, and building all of the binding for size slows a move by a fifth.
    """

    def mark(function: re.Match[str]) -> str:
        return "static " if QUICK.search(function[1]) else "static __attribute__((cold)) "

    functions = r"^static (?=[\w *]*\b(__pyx_(?:pw|pf|f|gb)_11minesweeper\w+)\()"
    code = source.read_text(encoding="utf-8")
    source.write_text(re.sub(functions, mark, code, flags=re.MULTILINE), encoding="utf-8")


core = Extension(
    "minesweeper._core",
    ["src/minesweeper/_core.pyx"],
    include_dirs=["csrc/include", "csrc", BINDING, numpy.get_include()],
    define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION")],
    extra_compile_args=GLUE,
    extra_link_args=LINK,
    depends=[*SOURCES, *HEADERS, f"{BINDING}/helpers.h"],
)

(module,) = cythonize(core, build_dir="build/cython", include_path=["src"])
if sys.platform == "linux":
    build_the_rest_for_size(Path(module.sources[0]))

setup(
    libraries=[("minesweeper", {"sources": SOURCES, "cflags": ENGINE, "obj_deps": {"": HEADERS}})],
    ext_modules=[module],
)
