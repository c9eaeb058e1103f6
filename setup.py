"""Builds the engine once, as a static library, and links each Cython module to it."""

import sys
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCES = sorted(path.as_posix() for path in Path("csrc").rglob("*.c"))
HEADERS = sorted(path.as_posix() for path in Path("csrc").rglob("*.h"))

# These modules' own time shows in a move or a small board. The others are built for size.
HOT_MODULES = {"_args", "_arrays", "_boards", "_moves"}

# Given here because a CFLAGS in the environment replaces Python's own flags, -O3 among them.
if sys.platform == "win32":
    ENGINE, HOT, COLD, COMMON, LINK = ["/O2", "/std:c11"], ["/O2"], ["/O1"], [], []
else:
    ENGINE, HOT, COLD = ["-O3", "-std=c11", "-ffp-contract=off"], ["-O2"], ["-Os"]
    COMMON = ["-fvisibility=hidden", "-ffunction-sections"]
    LINK = ["-Wl,--gc-sections"] if sys.platform == "linux" else []

engine = {"sources": SOURCES, "cflags": ENGINE + COMMON, "obj_deps": {"": HEADERS}}
modules = [
    Extension(
        f"minesweeper.{path.stem}",
        [path.as_posix()],
        include_dirs=["csrc/include", numpy.get_include()],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION")],
        extra_compile_args=(HOT if path.stem in HOT_MODULES else COLD) + COMMON,
        extra_link_args=LINK,
        depends=SOURCES + HEADERS,
    )
    for path in sorted(Path("src/minesweeper").glob("*.pyx"))
]

setup(
    libraries=[("minesweeper", engine)],
    ext_modules=cythonize(
        modules,
        build_dir="build/cython",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "autotestdict": False,
            "binding": False,  # plain C methods are the quickest to call
            "embedsignature": True,
            "embedsignature.format": "clinic",
            "freethreading_compatible": True,
        },
    ),
)
