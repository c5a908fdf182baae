"""Checks examples/gloom_env.py against the `gloom` command that is named. lockstep.rs runs it."""

import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

from gloom_env import GloomEnv

GLOOM = sys.argv.pop(1)
LEVEL = str(Path(__file__).parent.parent / "builtin" / "map-v1.txt")


class Environment(unittest.TestCase):
    def test_gymnasium_has_no_complaint(self) -> None:
        with gymnasium.make("Gloom-v0", gloom=GLOOM, data="builtin") as env, warnings.catch_warnings():
            warnings.simplefilter("error", UserWarning)
            check_env(env.unwrapped)

    def test_keys_are_held_and_released(self) -> None:
        with GloomEnv(gloom=GLOOM, data="builtin", size=(400, 300), ticks=5) as env:
            picture, start = env.reset()
            walked = env.step(np.array([1, 0, 0, 1]))[4]
            stood = env.step(np.array([0, 0, 0, 0]))[4]
        self.assertEqual(picture.shape, (300, 400, 3))
        self.assertEqual(walked["events"], [{"type": "shot", "player": 0}])
        self.assertGreater(walked["state"]["players"][0]["z"], start["state"]["players"][0]["z"])
        self.assertEqual(stood["state"]["players"], walked["state"]["players"])

    def test_an_episode_ends_at_the_exit_with_its_reward_and_its_recording(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            game, record = Path(folder, "gloom"), f"{folder}/episode.replay"
            # The level lies over the built-in game, which takes two `--data` options.
            game.write_text(f'#!/bin/sh\nexec "{GLOOM}" "$@" --data builtin --data "{LEVEL}"\n')
            game.chmod(0o700)
            with GloomEnv("map-v1", gloom=str(game), ticks=25, record=record) as env:
                env.reset()
                steps = (env.step(np.array([1, 0, 0, 0])) for _ in range(30))
                reward = next(reward for _, reward, is_over, _, _ in steps if is_over)
            self.assertEqual(reward, 10)
            subprocess.run([game, "verify", record], check=True)

    def test_a_command_that_fails_is_an_error(self) -> None:
        with GloomEnv("nowhere", gloom=GLOOM, data="builtin") as env, self.assertRaisesRegex(RuntimeError, "code 1"):
            env.reset()


unittest.main()
