"""The engine compiled by hand, with other people's flags."""

import platform
from pathlib import Path

import pytest
from helpers import call

import minesweeper as ms

pytestmark = [pytest.mark.compiler, pytest.mark.slow]
NATIVE = "-march=native" if platform.machine() == "x86_64" else "-mcpu=native"
TUNING = "-mtune=generic"  # tuned for some CPUs, gcc would fuse too little to change a game


@pytest.mark.parametrize(
    "command",
    ["gcc -O2", "gcc -O2 -std=c11 -ffast-math", "clang -O2 -std=c11", "clang -O2 -ffast-math"],
)
def test_a_native_build_plays_the_same_games(tmp_path, command):
    sources = [Path(__file__).with_name("played_games.c"), *ms.get_sources()]
    flags = [NATIVE, TUNING, f"-I{ms.get_include()}"]
    call(*command.split(), *flags, *sources, "-o", tmp_path / "play")
    wins, *risks = call(tmp_path / "play").split()
    assert int(wins) == ms.simulate(8, 8, 16, games=15_000, seed=1).wins

    game = ms.Game(*ms.EXPERT, seed=1, first_click="opening")
    game.reveal(8, 15)
    assert list(map(float.fromhex, risks)) == ms.probabilities(game.view, 99).ravel().tolist()
