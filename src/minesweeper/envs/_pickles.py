"""Environments as pickles: plain data in place of `Episodes`, and the way from old versions."""

from typing import Any, Self

import minesweeper as ms
from minesweeper.envs._episodes import NEVER, NEXT_STEP, RULES, SAME_STEP, UNLIMITED, Episodes

VERSION = 3
# What a pickle holds, beside "version" and "observation". Masks and planes follow from the batch.
_ARGUMENTS = ("batch", "restart", "kept", "max_steps", *RULES, "dtype", "action_mask")
_PROGRESS = ("seeded", "steps", "wasted_clicks", "ended")

State = dict[str, Any]


class Pickled:
    """An environment that has `_episodes`."""

    _episodes: Episodes

    def __getstate__(self) -> State:
        return vars(self) | {"_episodes": _to_plain_data(self._episodes)}

    def __setstate__(self, state: State) -> None:
        state = dict(state)
        stored = state["_episodes"] if "_episodes" in state else _take_version_1(state)
        # Not by setattr, since a subclass may have stored a name that is a property here.
        vars(self).update(state, _episodes=_from_plain_data(stored))

    def __copy__(self) -> Self:
        """A shallow copy shares the games, so it must share their episodes too."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin


def _to_plain_data(episodes: Episodes) -> State:
    stored = {key: getattr(episodes, key) for key in _ARGUMENTS + _PROGRESS}
    return stored | {"version": VERSION, "observation": "one_hot" if episodes.one_hot else "codes"}


def _from_plain_data(stored: State) -> Episodes:
    if "version" not in stored:
        stored = _from_version_2(stored)
    if stored["version"] > VERSION:
        raise ValueError(
            f"the environment has format version {stored['version']}, and this release reads up "
            f"to {VERSION}: upgrade minesweeper-engine"
        )
    arguments = {key: stored[key] for key in _ARGUMENTS}
    episodes = Episodes(**arguments, observation=stored["observation"])
    episodes.seeded = stored["seeded"]
    episodes.steps[:] = stored["steps"]
    episodes.wasted_clicks[:] = stored["wasted_clicks"]
    episodes.ended[:] = stored["ended"]
    return episodes


def _from_version_2(old: State) -> State:
    stored = old | {"version": VERSION, "action_mask": old["masked"]}
    stored.update(zip((*RULES, "max_steps"), old["rules"], strict=True))
    stored["steps"], stored["wasted_clicks"] = old["counts"]
    stored["observation"] = "codes" if old["dtype"] is None else "one_hot"
    return stored


def _take_version_1(state: State) -> State:
    """Return the episodes as plain data, and remove from `state` what they were made of."""
    stored = _take_single(state) if "_game" in state else _take_vector(state)
    return stored | {"wasted_clicks": state.pop("_wasted_clicks"), "seeded": state.pop("_seeded")}


def _take_single(state: State) -> State:
    game, options = state.pop("_game"), state.pop("_options")
    batch = ms.Batch(
        1, game.rows, game.cols, game.mines, seed=game.seed, index=game.index, **options
    )
    for _, row, col in game.moves:
        batch.step([row * game.cols + col])
    reward_by_status = state.pop("_reward_by_status")
    return _to_plain_data(Episodes(batch)) | {
        "reward_progress": state.pop("_reward_per_cell") * (game.view.size - game.mines),
        "reward_win": reward_by_status[ms.Status.WON],
        "reward_mine": reward_by_status[ms.Status.LOST],
        "reward_wasted": state.pop("_reward_wasted"),
        "max_wasted_clicks": state.pop("_max_wasted_clicks"),
    }


def _take_vector(state: State) -> State:
    restarts = {"NextStep": NEXT_STEP, "SameStep": SAME_STEP, "Disabled": NEVER}
    return _to_plain_data(state.pop("_single")._episodes) | {
        "batch": state.pop("_batch"),
        "restart": restarts[state["_autoreset_mode"].value],
        "kept": not state.pop("_copy"),
        "max_steps": state.pop("_max_steps") or UNLIMITED,
        "steps": state.pop("_steps"),
        "ended": state.pop("_ended"),
    }
