"""A program written against release 0.1. Never change it: episodes.py.txt is what it printed."""

import zlib

import gymnasium
import numpy as np

import minesweeper.envs  # noqa: F401

SETTINGS = {"rows": 4, "cols": 5, "mines": 3, "max_wasted_clicks": 3, "reward_progress": 0.7}
ACTIONS = np.arange(4200).reshape(600, 7) ** 2 % 1009 % 20

for rule in "cascade", "local":
    env, crc = gymnasium.make("minesweeper/Custom-v0", rule=rule, **SETTINGS), 0
    env.reset(seed=1)
    for action in ACTIONS.flat:
        view, reward, terminated, truncated, info = env.step(action)
        facts = view.tolist(), reward, terminated, truncated, int(info["index"]), info["is_success"]
        crc = zlib.crc32(repr(facts).encode(), crc)
        if (terminated or truncated) and action % 4:
            env.reset()
    print(rule, crc)

for mode in "NextStep", "SameStep", "Disabled":
    envs = gymnasium.make_vec(
        "minesweeper/Custom-v0", 7, autoreset_mode=mode, max_episode_steps=6, **SETTINGS
    )
    envs.reset(seed=2)
    crc = 0
    for actions in ACTIONS:
        *arrays, info = envs.step(actions)
        arrays += [info["index"], info["is_success"], envs.action_masks()]
        if "final_obs" in info:
            arrays += [*info["final_obs"][info["_final_obs"]], info["final_info"]["is_success"]]
        crc = zlib.crc32(repr([array.tolist() for array in arrays]).encode(), crc)
        if mode == "Disabled" and (ended := arrays[2] | arrays[3]).any():
            envs.reset(options={"reset_mask": ended})
    print(mode, crc, [str(array.dtype) for array in arrays[:4]])
