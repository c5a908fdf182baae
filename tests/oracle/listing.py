#!/usr/bin/env python3
"""Disassemble routines of the Deluxe engine, which has no source. See docs/fidelity.md."""

import argparse
import re
from pathlib import Path

import machine68k

from deluxe import DeluxeAmiga


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="the folder that holds massacre/")
    parser.add_argument("labels", nargs="+", help="from symbols-deluxe.json; each is listed up to the next label")
    args = parser.parse_args()
    code = (args.games / "massacre/stuf/g4.bak").read_bytes()[32:]
    machine = machine68k.Machine(machine68k.CPUType.M68020, 1024)
    machine.mem.w_block(0, code)
    names = {offset: name for name, offset in DeluxeAmiga.labels.items()}
    for label in args.labels:
        print(f"{label}:")
        at = DeluxeAmiga.labels[label]
        end = min(offset for offset in names if offset > at)
        while at < end:
            length, text = machine.cpu.disassemble(at)
            text = re.sub(r"\(-?\$\w+,PC\)(.*); \((\$\w+)\)", r"\2\1", text)
            text = re.sub(r"(?<![#(-])\$(\w+)(\.l)?\b", lambda m: names.get(int(m[1], 16), "$" + m[1]), text)
            print(f"{at:6x}  {text}")
            at += length
            if text.endswith(" message"):  # its text follows the call
                print(f"{at:6x}  {machine.mem.r_cstr(at)!r}")
                at = code.index(0, at) + 2 & ~1


if __name__ == "__main__":
    main()
