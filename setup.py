"""Builds the engine as a static library, and links the one extension module to it."""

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
    ENGINE, GLUE = ["-O3", "-std=c11", *COMMON], ["-O2", *COMMON]
    LINK = ["-Wl,--gc-sections"] if sys.platform == "linux" else []

core = Extension(
    "minesweeper._core",
    ["src/minesweeper/_core.pyx"],
    include_dirs=["csrc/include", "csrc", BINDING, numpy.get_include()],
    define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION")],
    extra_compile_args=GLUE,
    extra_link_args=LINK,
    depends=[*SOURCES, *HEADERS, f"{BINDING}/helpers.h"],
)

setup(
    libraries=[("minesweeper", {"sources": SOURCES, "cflags": ENGINE, "obj_deps": {"": HEADERS}})],
    ext_modules=cythonize(core, build_dir="build/cython", include_path=["src"]),
)
