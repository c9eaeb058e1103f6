from pathlib import Path

import pytest
from helpers import call


@pytest.mark.compiler
def test_the_shortcuts_agree_with_the_plain_way(build_c):
    printed = call(build_c(Path(__file__).with_name("shortcuts.c")))
    swaps, deep_corners, twins = map(int, printed.split())
    assert min(swaps, deep_corners, twins) > 1000
