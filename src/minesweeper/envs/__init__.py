"""Gymnasium environments. Importing this registers `minesweeper/Beginner-v0`, `Intermediate-v0`,
`Expert-v0` and `Custom-v0`."""

try:
    import gymnasium
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        'minesweeper.envs needs Gymnasium: pip install "minesweeper-engine[gym]"', name="gymnasium"
    ) from None

import minesweeper as ms
from minesweeper.envs._single import MinesweeperEnv
from minesweeper.envs._vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]

for _name, _size in {
    "Beginner": ms.BEGINNER._asdict(),
    "Intermediate": ms.INTERMEDIATE._asdict(),
    "Expert": ms.EXPERT._asdict(),
    "Custom": {},
}.items():
    gymnasium.register(
        f"minesweeper/{_name}-v0",
        entry_point=f"{__name__}:MinesweeperEnv",
        vector_entry_point=f"{__name__}:MinesweeperVectorEnv",
        kwargs=_size,
    )
