"""Builds the engine once, as a static library, and links each Cython module to it."""

import sys
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCES = sorted(path.as_posix() for path in Path("csrc").rglob("*.c"))
HEADERS = sorted(path.as_posix() for path in Path("csrc").rglob("*.h"))

# Given here because a CFLAGS in the environment replaces Python's own flags, -O3 among them.
if sys.platform == "win32":
    FLAGS, ENGINE_FLAGS = ["/O2"], ["/std:c11"]
else:
    FLAGS, ENGINE_FLAGS = ["-O3", "-fvisibility=hidden"], ["-std=c11", "-ffp-contract=off"]

modules = Extension(
    "*",
    ["src/minesweeper/*.pyx"],
    include_dirs=["csrc/include", numpy.get_include()],
    define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION")],
    extra_compile_args=FLAGS,
    depends=SOURCES + HEADERS,
)
engine = {"sources": SOURCES, "cflags": FLAGS + ENGINE_FLAGS, "obj_deps": {"": HEADERS}}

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
