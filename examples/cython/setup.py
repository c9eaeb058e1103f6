from Cython.Build import cythonize
from setuptools import Extension, setup

import minesweeper as ms

sources = ["monte_carlo.pyx", *ms.get_sources()]
setup(ext_modules=cythonize(Extension("monte_carlo", sources, include_dirs=[ms.get_include()])))
