#!/usr/bin/env python3
"""Print the digest of a full turn on the spot at a level's start, which the benchmark checks."""

import argparse
import zlib
from pathlib import Path

from deluxe import boot


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of earok/GloomAmiga; with --game, the games' folder")
    parser.add_argument("map")
    parser.add_argument("tile")
    parser.add_argument("--game", help="a later game, as a replay's `game` line names it")
    args = parser.parse_args()
    game = {"game": args.game} if args.game else {}
    level = boot(args.checkout, game | {"map": args.map, "tile": args.tile})
    level.tick(["-"])
    digest = 0
    for heading in range(256):
        level.set(1, "rot", heading)
        pixels = level.draw()
        digest = zlib.crc32(pixels.astype(pixels.dtype.newbyteorder(">")).tobytes(), digest)
    print(f"{digest:08x}")


if __name__ == "__main__":
    main()
