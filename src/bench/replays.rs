//! The reference replays, built in, so that an installed command can run the benchmark.

macro_rules! replays {
    ($($name:literal $digest:literal)+) => {
        &[$(($name, include_str!(concat!("../../tests/reference/replays/", $name, ".replay")), $digest)),+]
    };
}

/// Each one's name and text, and the CRC-32 of the 1995 executable's trace of it.
pub const REPLAYS: &[(&str, &str, u32)] = replays! {
    "combat-com1_2" 0xa6b61d3d
    "combat-com2_3" 0x6c695624
    "combat-com3_4" 0xf1691090
    "coop-defender-win" 0x845c2e61
    "coop-game-over" 0xc10650a1
    "coop-map1_2" 0x5dddf896
    "coop-map3_1" 0x107c2535
    "coop-map4_3" 0xc74381e7
    "defender-win" 0x9a734023
    "first-amiga" 0xe7356730
    "first-deluxe" 0x87a37ceb
    "first-wide" 0xf3237d61
    "game-over" 0x4e8ec2ec
    "long-map1_7" 0x1eeb3d65
    "long-map3_6" 0x28e82bcb
    "long-map3_7" 0xd564d58c
    "long-map4_2" 0x4654102d
    "long-map4_6" 0x7c872823
    "map1_1" 0x559c7119
    "map1_2" 0xfb4e3803
    "map1_3" 0xb5b363fe
    "map1_4" 0x70d95c2a
    "map1_5" 0xb7b9cdaf
    "map1_6" 0x862b1e9f
    "map1_7" 0xb1c50c0b
    "map3_1" 0x5a7cd322
    "map3_2" 0x5cf9b909
    "map3_3" 0xc62e54aa
    "map3_4" 0xbbbece6a
    "map3_5" 0x6a236215
    "map3_6" 0xd3a2e68e
    "map3_7" 0x20405ab8
    "map4_1" 0x78e84721
    "map4_2" 0x6d24a9b1
    "map4_3" 0xc7bde33c
    "map4_4" 0x8a830e62
    "map4_5" 0x80c8ad4d
    "map4_6" 0x0abab29a
    "map4_7" 0x56865e08
    "powerups" 0x415bf24e
    "shaded-flats" 0x840c5b71
};

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn the_digests_are_those_of_the_traces() {
    for (name, _, digest) in REPLAYS {
        let trace = format!("{}/tests/reference/replays/{name}.trace", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(crc32fast::hash(&std::fs::read(trace).unwrap()), *digest, "{name}");
    }
}
