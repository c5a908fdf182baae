#!/usr/bin/env python3
"""Run the 1995 executable through a campaign's zip. It saves each story screen, and loads and then ends each level."""

import argparse
import zipfile
from pathlib import Path

from PIL import Image

from amiga import Amiga
from original import silence
from screen import screen

LEVEL_DONE = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of earok/GloomAmiga")
    parser.add_argument("zip", type=Path)
    parser.add_argument("pictures", type=Path, help="the folder to save them in")
    args = parser.parse_args()
    with zipfile.ZipFile(args.zip) as archive:
        amiga = Amiga(args.checkout, {name: archive.read(name) for name in archive.namelist()})
    seen: list[str] = []

    def note(what: str, label: str) -> None:
        seen.append(f"{what} {amiga.mem.r_cstr(amiga.at(label))}")
        print(seen[-1])

    def wait_for_fire() -> None:
        note("story", "text")
        Image.fromarray(screen(amiga, amiga.at("iffwindow"))).save(args.pictures / f"{len(seen)}.png")

    silence(amiga)
    amiga.hook(amiga.at("vwait"), lambda: None)
    amiga.hook(amiga.at("playsfx"), lambda: None)
    amiga.hook(amiga.at("waitany"), wait_for_fire)
    amiga.hook(amiga.at("drawall2"), lambda: note("level", "mapname"))
    amiga.hook(amiga.at("drawall"), lambda: amiga.mem.w16(amiga.at("finished"), LEVEL_DONE))
    amiga.hook(amiga.at("dointro"), lambda: amiga.stop if seen else amiga.mem.w16(amiga.at("gametype"), 0))
    amiga.run()
    print("title")


if __name__ == "__main__":
    main()
