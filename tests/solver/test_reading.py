"""The vector code that reads views and writes risks, and the plan that samples share."""

import numpy as np
import pytest
from helpers import KINDS_OF_GEOMETRY, ROOT, call, geometries

import minesweeper as ms


@pytest.mark.compiler
@pytest.mark.parametrize("portable", [False, True])
def test_a_view_reads_as_it_would_cell_by_cell(build_c, monkeypatch, portable):
    if portable:
        monkeypatch.setenv("MINESWEEPER_NO_AVX2", "1")
    report = call(build_c(ROOT / "tests/solver/read_views.c"))
    views, decided, contradictions = map(int, report.split())
    assert decided > 10 * views
    assert views / 20 < contradictions < views / 4


def partly_open(rows, cols, mines, count, geometry=None):
    """Views that are open ever further from the left, so their free cells differ in number."""
    views = np.array(ms.generate(rows, cols, mines, seed=1, count=count, geometry=geometry))
    beyond = np.arange(cols) >= np.linspace(0, cols, count)[:, None, None]
    views[(beyond | (views == ms.MINE)) & (views != ms.VOID)] = ms.HIDDEN
    return views


@pytest.mark.parametrize("cols", [1, 7, 8, 9, 16, 17, 30])
def test_float_risks_are_the_rounded_doubles(cols):
    views = partly_open(6, cols, cols, 12)
    floats = np.full(views.shape, np.nan, np.float32)
    ms.probabilities(views, cols, out=floats)
    doubles = ms.probabilities(views, cols, out=np.empty(views.shape))
    assert np.array_equal(floats, doubles.astype(np.float32))


@pytest.mark.parametrize("kind", KINDS_OF_GEOMETRY)
def test_the_samples_of_each_view_follow_its_own_risks(kind):
    geometry, _ = geometries(6, 8, *kind)
    views = partly_open(6, 8, 9, 6, geometry)[[3, 0, 5, 1, 4, 2]]
    boards = ms.sample_boards(views, 9, count=2000, seed=1, geometry=geometry)
    mined = boards == ms.MINE
    assert ((boards == views[:, None]) | (views[:, None] == ms.HIDDEN)).all()
    assert (mined.sum(axis=(2, 3)) == 9).all()
    risks = ms.probabilities(views, 9, geometry=geometry)
    np.testing.assert_allclose(mined.mean(axis=1), risks, atol=0.05)
