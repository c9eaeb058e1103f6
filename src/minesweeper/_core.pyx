# cython: language_level=3, auto_pickle=False, autotestdict=False, freethreading_compatible=True
# Unbound functions and methods are the quickest to call; these still show their signatures.
# cython: binding=False, embedsignature=True, embedsignature.format=clinic
"""The one place where Python meets the engine. Its parts are in _binding/."""

cimport cython
cimport numpy as cnp
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.math cimport NAN
from libc.stdint cimport INT32_MAX, INT64_MAX, UINT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from minesweeper cimport capi
from minesweeper.capi cimport ms_cell, ms_grid, ms_host, ms_options

import os
import reprlib
import threading

import numpy as np

from minesweeper._options import Options
from minesweeper._results import Metrics
from minesweeper._ruled import RuledArray, geometry_of, is_local, with_rules
from minesweeper._step import Clue, Step
from minesweeper._values import (
    BEGINNER,
    Deduction,
    Difficulty,
    Effect,
    Hint,
    Judgement,
    MoveResult,
    Status,
    TooHardError,
    Verdict,
)

cnp.import_array()

VERSION = capi.ms_version().decode()

include "_binding/engine.pxi"
include "_binding/calls.pxi"
include "_binding/failed_deals.pxi"
include "_binding/guard.pxi"
include "_binding/args.pxi"
include "_binding/arrays.pxi"
include "_binding/geometry.pxi"
include "_binding/options.pxi"
include "_binding/ruled.pxi"
include "_binding/stacks.pxi"
include "_binding/contradictions.pxi"
include "_binding/boards.pxi"
include "_binding/views.pxi"
include "_binding/solver.pxi"
include "_binding/deduction.pxi"
include "_binding/explanations.pxi"
include "_binding/pencil.pxi"
include "_binding/judging.pxi"
include "_binding/win_chances.pxi"
include "_binding/zini.pxi"
include "_binding/simulation.pxi"
include "_binding/moves.pxi"
include "_binding/advice.pxi"
include "_binding/game.pxi"
include "_binding/batch.pxi"
include "_binding/episodes.pxi"
include "_binding/jit.pxi"
