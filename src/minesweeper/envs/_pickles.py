"""Environments as pickles: plain data in place of `Episodes`, and the way from version 1."""

from typing import Any

import numpy as np

import minesweeper as ms
from minesweeper.envs._episodes import NEVER, NEXT_STEP, SAME_STEP, UNLIMITED, Episodes

_VERSION_1_SINGLE = (
    "_options",
    "_game",
    "_reward_per_cell",
    "_reward_by_status",
    "_reward_wasted",
    "_max_wasted_clicks",
)
_VERSION_1_VECTOR = ("_single", "_batch", "_copy", "_max_steps", "_steps", "_ended")


class Pickled:
    """An environment that has `_episodes`."""

    _episodes: Episodes

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_episodes": dict(vars(self._episodes))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_episodes" in state:
            self._episodes = Episodes.__new__(Episodes)
            vars(self._episodes).update(state["_episodes"])
            return
        self._episodes = _from_single(state) if "_game" in state else _from_vector(state)
        self._episodes.counts[1], self._episodes.seeded = state["_wasted_clicks"], state["_seeded"]
        for name in (
            *(_VERSION_1_SINGLE if "_game" in state else _VERSION_1_VECTOR),
            "_wasted_clicks",
            "_seeded",
        ):
            del vars(self)[name]


def _from_single(state: dict[str, Any]) -> Episodes:
    game = state["_game"]
    episodes = Episodes(
        1,
        (game.rows, game.cols, game.mines),
        reward_progress=state["_reward_per_cell"] * (game.view.size - game.mines),
        reward_win=state["_reward_by_status"][ms.Status.WON],
        reward_mine=state["_reward_by_status"][ms.Status.LOST],
        reward_wasted=state["_reward_wasted"],
        max_wasted_clicks=state["_max_wasted_clicks"],
        seed=game.seed,
        index=game.index,
        **state["_options"],
    )
    for _, row, col in game.moves:
        episodes.batch.step([row * game.cols + col])
    return episodes


def _from_vector(state: dict[str, Any]) -> Episodes:
    episodes: Episodes = state["_single"]._episodes
    episodes.batch, episodes.kept = state["_batch"], not state["_copy"]
    episodes.rules = (*episodes.rules[:-1], state["_max_steps"] or UNLIMITED)
    episodes.restart = {"NextStep": NEXT_STEP, "SameStep": SAME_STEP}.get(
        state["_autoreset_mode"].value, NEVER
    )
    episodes.counts = np.array([state["_steps"]] * 2, np.int64)
    episodes.ended = state["_ended"].copy()
    episodes.final_views = np.zeros_like(episodes.batch.views)
    return episodes
