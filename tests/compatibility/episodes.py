"""What the manual promises of the environments. episodes.py.txt is what release 0.2 printed."""

import zlib

import gymnasium
import numpy as np

import minesweeper.envs  # noqa: F401

SETTINGS = {"rows": 4, "cols": 5, "mines": 3, "max_wasted_clicks": 3, "reward_progress": 0.7}
ACTIONS = np.arange(4200).reshape(600, 7) ** 2 % 1009 % 20


def checksum(values, crc):
    """Of the numbers alone: the manual promises neither their types nor a reward's last bits."""
    for value in values:
        millionths = np.rint(np.asarray(value, float) * 1e6).astype("<i8")
        crc = zlib.crc32(millionths.tobytes(), crc)
    return crc


for rule in "cascade", "local":
    env, crc = gymnasium.make("minesweeper/Custom-v0", rule=rule, **SETTINGS), 0
    env.reset(seed=1)
    for action in ACTIONS.flat:
        view, reward, terminated, truncated, info = env.step(action)
        facts = view, reward, terminated, truncated, info["index"], info["is_success"]
        crc = checksum(facts, crc)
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
        crc = checksum(arrays, crc)
        if mode == "Disabled" and (ended := arrays[2] | arrays[3]).any():
            envs.reset(options={"reset_mask": ended})
    print(mode, crc)

for seed in 0, 2**53, 2**64 - 1, 2**64, 2**127 + 12345:
    env = gymnasium.make("minesweeper/Expert-v0")
    env.reset(seed=seed)
    env.step(0)
    envs = gymnasium.make_vec("minesweeper/Expert-v0", 2)
    envs.reset(seed=seed)
    envs.step([0, 1])
    print(seed, checksum([env.unwrapped.board, envs.unwrapped.boards], 0))
