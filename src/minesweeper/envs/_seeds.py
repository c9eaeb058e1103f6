"""From Gymnasium's seeds and generators to the seed that deals the boards."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING

from gymnasium.utils import seeding

if TYPE_CHECKING:
    import numpy as np

    from minesweeper.envs._episodes import Episodes

_DRAWN_SEEDS = 2**53  # JavaScript and jq round anything larger
_UNKNOWN = -1  # Gymnasium's seed for a generator that was assigned


class Seeded:
    """An environment whose boards follow `np_random`."""

    _episodes: Episodes
    _np_random: np.random.Generator | None
    _np_random_seed: int | None

    @property
    def np_random(self) -> np.random.Generator:
        """Gymnasium's generator. Assign one, and the next `reset` draws its seed from it."""
        if self._np_random is None:
            self._np_random = seeding.np_random(self.np_random_seed)[0]
        return self._np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random, self._np_random_seed = generator, _UNKNOWN
        if hasattr(self, "_episodes"):  # a subclass may assign before it calls `__init__`
            self._episodes.seeded = False

    @property
    def np_random_seed(self) -> int:
        """The seed, given or drawn, or -1 if `np_random` was assigned."""
        if self._np_random_seed is None:
            self._np_random_seed = secrets.randbelow(_DRAWN_SEEDS)
        return self._np_random_seed


def board_seed(env: Seeded, seed: int | None) -> int:
    """Return the batch's seed for `reset(seed=seed)`."""
    if seed is None:
        seed = env.np_random_seed
        if seed == _UNKNOWN:
            return int(env.np_random.integers(_DRAWN_SEEDS))
    if isinstance(seed, int) and seed >= 2**64:  # Gymnasium takes seeds of any size
        return int(seeding.np_random(seed)[0].integers(2**63))
    return seed
