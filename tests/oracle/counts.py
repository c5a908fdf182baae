#!/usr/bin/env python3
"""Count kills, monsters, pick-ups, deaths, shots and hits among the executable's own objects. See docs/fidelity.md."""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from amiga import A0, A1, A7, D0, FIELD
from deluxe import boot
from original import Level
from replay import HEADER_KEYS, play

A5 = 13
JSR_INDIRECT = 0x4E90
PLAYER_SHOTS = 3
FIRST_REPEATING_EVENT = 19
MONSTER_DEATHS = ("blowobject", "blowterra", "blowdeath", "blowdragon")
GIFTS = ("healthgot", "weapongot", "invisigot", "invincgot", "bouncygot", "thermogot")
COUNTS = ("kills", "pickups", "deaths", "shots", "hits")


class Census:
    """Watches the list of objects, within a tick too, since an object may come and go in one."""

    def __init__(self, level: Level) -> None:
        self.level, self.amiga, self.mem = level, level.amiga, level.mem
        self.monster_deaths = {level.at(label) for label in MONSTER_DEATHS}
        self.gifts = {level.at(label) for label in GIFTS if label in self.amiga.labels}
        self.counts: list[Counter[str]] = [Counter(), Counter()]
        self.monsters = self._count_monsters(self._objects())
        self.owners: dict[int, int] = {}
        self.unspent: set[int] = set()
        self.falling: set[int] = set()
        self.acting: tuple[int, set[int]] | None = None
        self.touched: tuple[int, int] | None = None
        words = range(level.at("obj_loop"), level.at("hit_skip"), 2)
        self._spy(next(at for at in words if self.mem.r16(at) == JSR_INDIRECT), A0, self._before_logic)
        for label in ("hit_skip", "hit_skip2"):
            self._spy(level.at(label), A1, self._before_blow)

    def _spy(self, address: int, register: int, look: Callable[[int], None]) -> None:
        """Have a `jsr (an)` first show `look` the object that it is for."""
        cpu = self.amiga.cpu
        assert self.mem.r16(address) == JSR_INDIRECT + register - A0

        def call(_opcode: int, _pc: int) -> None:
            self._settle()
            look(cpu.r_reg(A5))
            cpu.w_reg(A7, cpu.r_reg(A7) - 4)
            self.mem.w32(cpu.r_reg(A7), address + 2)
            cpu.w_pc(cpu.r_reg(register))

        self.mem.w16(address, 0xA000 | self.amiga.machine.traps.alloc(call))

    def _objects(self) -> set[int]:
        return set(self.level.items("objects"))

    def _routine(self, item: int, field: str) -> int:
        return self.mem.r32(item + FIELD[field])

    def _count_monsters(self, items: set[int]) -> int:
        """A spark or a gib keeps the routines of its slot's last owner, but touches nothing."""
        tangible = (item for item in items if self.mem.r16(item + FIELD["ob_collwith"]))
        return sum(self._routine(item, "ob_die") in self.monster_deaths for item in tangible)

    def _before_logic(self, item: int) -> None:
        if item in self.level.players:
            self.acting = (self.level.players.index(item), self._objects())

    def _before_blow(self, struck: int) -> None:
        by, players = self.amiga.cpu.r_reg(A0), self.level.players
        if self.mem.r16(by + FIELD["ob_colltype"]) & PLAYER_SHOTS and by in self.unspent:
            self.unspent.remove(by)
            self.counts[self.owners[by]]["hits"] += 1
        if self._routine(struck, "ob_die") in self.gifts:
            self.touched = (players.index(by), struck)
        elif self._routine(struck, "ob_die") in self.monster_deaths:
            player = players.index(by) if by in players else self.owners[by]
            self.counts[player]["kills"] += self.mem.r16s(struck + FIELD["ob_hitpoints"]) <= 0

    def _settle(self) -> None:
        """See what the routine that ran last has added to the list, or taken from it."""
        if self.acting:
            player, before = self.acting
            added = self._objects() - before
            shots = {item for item in added if self.mem.r16(item + FIELD["ob_colltype"]) & PLAYER_SHOTS}
            self.counts[player]["shots"] += len(shots)
            self.owners |= dict.fromkeys(shots, player)
            self.unspent |= shots
            if not self.mem.r16(self.level.at("finished2")):
                self.monsters += self._count_monsters(added)
        if self.touched:
            player, pickup = self.touched
            self.counts[player]["pickups"] += pickup not in self._objects()
        self.acting = self.touched = None

    def after_tick(self) -> None:
        self._settle()
        dying = self.level.at("playerdeath")
        falling = {n for n, player in enumerate(self.level.players) if self._routine(player, "ob_logic") == dying}
        for player in falling - self.falling:
            self.counts[player]["deaths"] += 1
        self.falling = falling

    def spring_ambushes(self) -> None:
        """Have the executable run each event that an uncrossed line would run once, for the monsters that it adds."""
        mem, at = self.mem, self.level.at
        grid, zones, lists = (mem.r32(at(label)) for label in ("map_grid", "map_poly", "map_ppnt"))
        events = set()
        for cell in range(grid, grid + 8 * 32 * 32, 8):
            first = lists + 2 * mem.r16(cell + 6)
            for entry in range(first, first + 2 * (mem.r16s(cell + 4) + 1), 2):
                events.add(mem.r16s(zones + 32 * mem.r16(entry) + FIELD["zo_ev"]))
        for event in sorted(events & set(range(1, FIRST_REPEATING_EVENT))):
            before = self._objects()
            self.amiga.cpu.w_reg(D0, event)
            self.amiga.cpu.w_reg(A5, self.level.players[0])
            self.amiga.call("execevent")
            self.monsters += self._count_monsters(self._objects() - before)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of earok/GloomAmiga")
    parser.add_argument("games", type=Path, help="the folder of the later games")
    parser.add_argument("replays", type=Path, nargs="+")
    args = parser.parse_args()

    print("replay", "ticks", "monsters", *(f"{count}{player}" for player in (1, 2) for count in COUNTS), sep="\t")
    for path in args.replays:
        lines = [words for line in path.read_text().splitlines() if (words := line.split("#")[0].split())]
        header = {words[0]: words[1] for words in lines if words[0] in HEADER_KEYS}
        census, ticks = Census(boot(args.games if "game" in header else args.checkout, header)), 0
        for _ in play(census.level, lines):
            ticks += 1
            census.after_tick()
        census.spring_ambushes()
        counts = (player[count] for player in census.counts for count in COUNTS)
        print(f"{path.parent.name}/{path.stem}", ticks, census.monsters, *counts, sep="\t", flush=True)


if __name__ == "__main__":
    main()
