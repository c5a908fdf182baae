"""Gloom as a Gymnasium environment, over `gloom stream --stdout --lockstep --json`.

It needs `pip install gymnasium`, and the `gloom` command on the PATH. Run it to watch a random agent's score:

    python3 examples/gloom_env.py
"""

import contextlib
import json
import struct
import subprocess
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Action = NDArray[np.integer[Any]]
Info = dict[str, Any]

# An action has a number for each row, which chooses the key to hold.
KEYS = (
    (None, "ArrowUp", "ArrowDown"),
    (None, "ArrowLeft", "ArrowRight"),
    (None, "KeyA", "KeyD"),
    (None, "Space"),
)
TICKS_PER_SECOND = 25


def reward_of(event: Info) -> float:
    """What one of the game's events is worth."""
    match event:
        case {"type": "kill"}:
            return 1.0
        case {"type": "pickup"}:
            return 0.2
        case {"type": "hurt", "damage": int(damage)}:
            return -0.04 * damage
        case {"type": "outcome", "outcome": "leveldone"}:
            return 10.0
    return 0.0


class Stream:
    """One run of the command."""

    def __init__(self, command: Sequence[str]) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        self._lines, self._packets = self._process.stdin, self._process.stdout
        self._held: set[str] = set()

    def step(self, keys: Iterable[str]) -> tuple[Picture, Info]:
        """Holds these keys, and no others, for one frame."""
        before, self._held = self._held, set(keys)
        lines = [f"u {key}\n" for key in before - self._held] + [f"d {key}\n" for key in self._held - before]
        try:
            self._lines.write("".join([*lines, "step\n"]).encode())
            self._lines.flush()
        except BrokenPipeError:
            self._fail()
        width, height = self._header(b"DOOM", "<2I")
        rgba = np.frombuffer(self._read(4 * width * height), np.uint8).reshape(height, width, 4)
        (length,) = self._header(b"DOOJ", "<I")
        return np.ascontiguousarray(rgba[..., :3]), json.loads(self._read(length))

    def close(self) -> int:
        """Ends the command, which then writes any recording, and returns its exit code."""
        with contextlib.suppress(BrokenPipeError):
            self._lines.close()
        self._packets.close()
        return self._process.wait()

    def _header(self, magic: bytes, fields: str) -> tuple[int, ...]:
        """The fields after a packet's magic and its number."""
        header = self._read(8 + struct.calcsize(fields))
        if not header.startswith(magic):
            raise RuntimeError(f"gloom sent {header[:4]!r} in place of {magic!r}")
        return struct.unpack_from(fields, header, 8)

    def _read(self, length: int) -> bytes:
        data = self._packets.read(length)
        if len(data) < length:
            self._fail()
        return data

    def _fail(self) -> NoReturn:
        raise RuntimeError(f"gloom ended with exit code {self.close()}; its reason is on stderr")


class GloomEnv(gymnasium.Env[Picture, Action]):
    """One life in one level. An episode ends with the player's death or at the exit.

    `data` and `record` are the command's options of those names. A step lasts `ticks` ticks: 1, 5 or 25. The `info` of
    a step is the stream's JSON packet. The game has no chance but its own, so the seed changes nothing.
    """

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND}

    def __init__(
        self,
        level: str = "map1_1",
        *,
        data: str | None = None,
        size: tuple[int, int] = (320, 240),
        ticks: int = 1,
        record: str | None = None,
        gloom: str = "gloom",
        render_mode: str | None = None,
    ) -> None:
        if ticks not in (1, 5, 25):
            raise ValueError("ticks must be 1, 5 or 25")
        (width, height), fps = size, TICKS_PER_SECOND // ticks
        options = {"level": level, "size": f"{width}x{height}", "fps": fps, "data": data, "record": record}
        self._command = [gloom, "stream", "--stdout", "--lockstep", "--json", "--no-sound"]
        self._command += [f"--{name}={value}" for name, value in options.items() if value is not None]
        self._stream: Stream | None = None
        self._picture: Picture | None = None
        self.metadata = {**self.metadata, "render_fps": fps}
        self.render_mode = render_mode
        self.observation_space = spaces.Box(0, 255, (height, width, 3), np.uint8)
        self.action_space = spaces.MultiDiscrete([len(row) for row in KEYS])

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Picture, Info]:
        super().reset(seed=seed)
        self.close()
        self._stream = Stream(self._command)
        self._picture, info = self._stream.step([])
        return self._picture, info

    def step(self, action: Action) -> tuple[Picture, float, bool, bool, Info]:
        if self._stream is None:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not in {self.action_space}")
        keys = (row[choice] for row, choice in zip(KEYS, action, strict=True))
        self._picture, info = self._stream.step(key for key in keys if key)
        is_over = any(event["type"] in ("death", "outcome") for event in info["events"])
        return self._picture, sum(map(reward_of, info["events"]), 0.0), is_over, False, info

    def render(self) -> Any:
        return self._picture if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            stream.close()


gymnasium.register("Gloom-v0", entry_point=f"{__name__}:GloomEnv", max_episode_steps=15_000)


def main() -> None:
    with gymnasium.make("Gloom-v0", ticks=5, max_episode_steps=300) as env:
        env.reset()
        score, is_over = 0.0, False
        while not is_over:
            _, reward, terminated, truncated, _ = env.step(env.action_space.sample())
            score, is_over = score + float(reward), terminated or truncated
        print(f"A random agent scored {score:.2f}.")


if __name__ == "__main__":
    main()
