#!/usr/bin/env python3
"""Print the digest of a full turn on the spot at a level's start, which the benchmark checks."""

import argparse
import zlib
from pathlib import Path

from original import Level


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of earok/GloomAmiga")
    parser.add_argument("map")
    parser.add_argument("tile")
    args = parser.parse_args()
    level = Level(args.checkout, {"map": args.map, "tile": args.tile})
    level.tick(["-"])
    digest = 0
    for heading in range(256):
        level.set(1, "rot", heading)
        digest = zlib.crc32(level.draw().astype(">u2").tobytes(), digest)
    print(f"{digest:08x}")


if __name__ == "__main__":
    main()
