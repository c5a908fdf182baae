"""Record what Gloom's replayer tells Paula for some modules, as rows of digests.tsv.

Usage: record.py CHECKOUT TICKS MODULE...    (with --log, print the ticks themselves)
"""

import argparse
import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path

from machine68k import Register

sys.path.insert(0, str(Path(__file__).parent.parent / "oracle"))
from music import INIT, MODULE, PLAY, PLAYER, RELOCATE, SILENCE, Amiga


def log(player: bytes, module: bytes, ticks: int) -> Iterator[str]:
    """For each interrupt of the timer: its reload value, the filter, and the four voices."""
    amiga = Amiga()
    amiga.load_executable(player, PLAYER)
    amiga.mem.w_block(MODULE, module)
    amiga.call(PLAYER + INIT, Register.A0, SILENCE)
    amiga.call(PLAYER + RELOCATE, Register.A0, MODULE)
    amiga.call(PLAYER + PLAY, Register.A0, MODULE)
    for _ in range(ticks):
        amiga.tick()
        timer, led = amiga.settings()
        yield "  ".join([f"{timer} {int(led)}", *map(str, amiga.voices)]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Digest what Gloom's replayer tells Paula.")
    parser.add_argument("checkout", type=Path, help="the GloomAmiga repository")
    parser.add_argument("ticks", type=int)
    parser.add_argument("modules", type=Path, nargs="+", help="unpacked MMD1 files")
    parser.add_argument("--log", action="store_true")
    args = parser.parse_args()
    player = (args.checkout / "medplay").read_bytes()
    for path in args.modules:
        text = "".join(log(player, path.read_bytes(), args.ticks))
        if args.log:
            print(text, end="")
        else:
            print(path.stem, args.ticks, hashlib.sha256(text.encode()).hexdigest(), sep="\t")


if __name__ == "__main__":
    main()
