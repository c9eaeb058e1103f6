"""Environments as pickles: plain data in place of `Episodes`, and the way from old versions."""

from typing import Any

import numpy as np

import minesweeper as ms
from minesweeper.envs._episodes import NEVER, NEXT_STEP, SAME_STEP, UNLIMITED, Episodes

VERSION = 3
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
        episodes = vars(self._episodes) | {"version": VERSION}
        del episodes["final_views"]  # it holds nothing between steps
        return vars(self) | {"_episodes": episodes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = dict(state)
        if "_episodes" in state:
            episodes = _from_plain_data(state["_episodes"])
        else:
            episodes = _take_version_1(state)
        episodes.allocate_final_views()
        # Not by setattr, since a subclass may have stored a name that is a property here.
        vars(self).update(state, _episodes=episodes)


def _from_plain_data(stored: dict[str, Any]) -> Episodes:
    episodes = Episodes.__new__(Episodes)
    vars(episodes).update(stored)
    version = vars(episodes).pop("version", 2)  # which did not say so
    if version > VERSION:
        raise ValueError(
            f"the environment has format version {version}, and this release reads up to "
            f"{VERSION}: upgrade minesweeper-engine"
        )
    return episodes


def _take_version_1(state: dict[str, Any]) -> Episodes:
    """Return the episodes, and remove from `state` what they were made of."""
    single = "_game" in state
    episodes = _from_single(state) if single else _from_vector(state)
    episodes.counts[1] = state.pop("_wasted_clicks")
    episodes.seeded = state.pop("_seeded")
    for name in _VERSION_1_SINGLE if single else _VERSION_1_VECTOR:
        del state[name]
    return episodes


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
    return episodes
