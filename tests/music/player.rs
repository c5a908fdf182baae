//! The MED player against the original replayer, by digests of what each tells Paula on every tick.

use std::path::Path;

use gloom::audio::med::{Dma, Registers, Sequencer};
use gloom::audio::paula::Span;
use gloom::data::Files;
use gloom::formats::med::Module;
use sha2::{Digest, Sha256};

use crate::composer::{Dice, Instrument, Song};
use crate::testing;

/// The voices, as `tests/oracle/music.py` prints them.
fn voices(player: &Sequencer) -> String {
    let span = |span: Span| format!("{} {}", span.start, 2 * u32::from(span.words));
    let voice = |Registers { period, volume, dma, attack, repeat }| {
        let dma = [Dma::Off, Dma::Running, Dma::Started].iter().position(|&state| state == dma).unwrap();
        let spans = attack.map(|attack| format!("{} {}", span(attack), repeat.map_or("-1 2".into(), span)));
        format!("{period} {volume} {dma} {}", spans.unwrap_or("-1 0 -1 0".into()))
    };
    player.voices().map(voice).join("  ")
}

/// A row of `record.py --log`.
fn recorded_row(player: &Sequencer) -> String {
    format!("{} {}  {}", player.timer(), u8::from(player.filter()), voices(player))
}

fn log(file: &[u8], ticks: usize, row: impl Fn(&Sequencer) -> String) -> String {
    let module = Module::parse(file).unwrap();
    let mut player = Sequencer::new(&module);
    let tick = |_| {
        player.tick(&module);
        row(&player) + "\n"
    };
    (0..ticks).map(tick).collect()
}

/// Whether a module plays as digests.tsv says. `GLOOM_MUSIC_OUT` names a folder for it and its log.
fn agrees(name: &str, file: &[u8], row: impl Fn(&Sequencer) -> String) -> bool {
    let mut rows = include_str!("digests.tsv").lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let recorded = rows.find(|row| row[0] == name);
    let log = log(file, recorded.as_ref().map_or(0, |row| row[1].parse().unwrap()), row);
    if let Some(folder) = std::env::var_os("GLOOM_MUSIC_OUT") {
        std::fs::write(Path::new(&folder).join(format!("{name}.med")), file).unwrap();
        std::fs::write(Path::new(&folder).join(format!("{name}.log")), &log).unwrap();
    }
    let digest: String = Sha256::digest(log).iter().map(|byte| format!("{byte:02x}")).collect();
    recorded.is_some_and(|row| row[2] == digest)
}

#[test]
fn glooms_songs_play_as_the_reference_logs_say() {
    let Some(data) = testing::gloom_data() else { return };
    for name in ["med1", "med2"] {
        let row = |player: &Sequencer| {
            assert_eq!((player.timer(), player.filter()), (14242, false));
            voices(player)
        };
        assert!(
            agrees(&format!("gloom-{name}"), &data.read(&format!("sfxs/{name}")).unwrap(), row),
            "{name}"
        );
    }
}

#[test]
fn gloom_3s_songs_play_as_on_the_original_replayer() {
    let Some(folder) = testing::other_game_folder("gloom3") else { return };
    for name in ["med1", "med2"] {
        let file = std::fs::read(folder.join("sfxs").join(name)).unwrap();
        assert!(agrees(&format!("gloom3-{name}"), &file, recorded_row), "{name}");
    }
}

#[test]
fn zombie_massacres_songs_play_as_on_its_replayer() {
    let Some(folder) = testing::other_game_folder("massacre") else { return };
    let data = gloom::GameData::open(folder).unwrap();
    for name in ["meda", "medb"] {
        let file = data.read(&format!("musi/{name}")).unwrap();
        assert!(agrees(&format!("massacre-{name}"), &file, recorded_row), "{name}");
    }
}

#[test]
fn every_command_plays_as_on_the_original_replayer() {
    let mut songs = Vec::new();
    for command in 0..32 {
        // These two carry on what another command has set up.
        let partner = if matches!(command, 5 | 6) { command - 2 } else { command };
        songs.push((format!("command-{command:02x}"), Song::using(&[command, partner], command.into())));
    }
    // Medley 6 jumps on a line where a note has a sample offset, which leaks into the original's jump.
    let seeds = (0..16).filter(|&seed| seed != 6);
    songs.extend(seeds.map(|seed| (format!("medley-{seed:02}"), Song::medley(100 + seed))));
    songs.push(("jumps".into(), Song::using(&[0x0b, 0x0f, 0x16, 0x1d, 0x1e], 7)));
    for (name, beat) in [("bpm-1", 0x20), ("bpm-8", 0x27)] {
        let song = Song::using(&[0x0f, 0x04], 3);
        songs.push((name.into(), Song { tempo: 125, flags: [0, beat], ..song }));
    }
    let mut ending = Song::using(&[0x04], 1);
    ending.blocks[1][9][0] = [0, 0, 0x0f, 0xfe];
    songs.push(("ending".into(), ending));
    // Every note of every finetune, and of every kind of instrument.
    let notes = |instrument| (1..=75).map(move |note| vec![[note, instrument, 0, 0]]).collect();
    let mut scales =
        Song { ticks_per_line: 1, transpose: -4, sequence: (0..23).collect(), ..Song::medley(0) };
    scales.blocks = (1..=23).map(notes).collect();
    for (instrument, finetune) in scales.instruments[7..].iter_mut().zip(-8..8) {
        (instrument.finetune, instrument.transpose) = (finetune, 3);
    }
    songs.push(("scales".into(), scales));

    songs.retain(|(name, song)| !agrees(name, &song.to_mmd1(), recorded_row));
    assert_eq!(songs.iter().map(|(name, _)| name).collect::<Vec<_>>(), [""; 0]);
}

/// The original replayer cannot read MMD0, so MMD1 is the reference.
#[test]
fn mmd0_plays_like_mmd1() {
    let song = Song::using(&Vec::from_iter(0..16), 5);
    let [narrow, wide] = [song.to_mmd0(), song.to_mmd1()].map(|file| {
        let first = Module::parse(&file).unwrap().instruments[0].waveform.unwrap().offset;
        let from_first = |span: Option<Span>| span.map(|span| (span.start - first, span.words));
        let voice =
            |it: Registers| (it.period, it.volume, it.dma, from_first(it.attack), from_first(it.repeat));
        log(&file, 1000, |player| format!("{:?}", player.voices().map(voice)))
    });
    assert!(narrow.matches("Started").count() > 100);
    assert!(narrow == wide);
}

#[test]
fn a_bad_module_gives_its_cause() {
    let good = Song::new(Instrument { pcm: vec![0; 8], ..Instrument::default() }, vec![vec![[0; 4]]]);
    let fault = |file: &[u8]| Module::parse(file).unwrap_err().to_string();
    let changed = |change: fn(&mut Song)| {
        let mut song = good.clone();
        change(&mut song);
        fault(&song.to_mmd1())
    };
    let file = good.to_mmd1();
    assert_eq!(fault(b"RIFF...."), "it is not a MED module (MMD0 or MMD1)");
    assert_eq!(fault(b"MMD2...."), "it is an MMD2 module; only MMD0 and MMD1 play");
    assert_eq!(fault(&file[..500]), "it is cut short in its song");
    assert_eq!(fault(&file[..file.len() - 1]), "it is cut short in a sample");
    assert_eq!(fault(&vec![0; 5 << 20]), "it is larger than 4 MiB");
    assert_eq!(
        changed(|song| song.instruments[0].kind = -1),
        "instrument 1 is a synth sound; only samples play"
    );
    assert_eq!(
        changed(|song| song.instruments[0].kind = 16),
        "instrument 1 is not a plain 8-bit mono sample"
    );
    assert_eq!(changed(|song| song.sequence = vec![4]), "its sequence names block 4 of 1");
    assert_eq!(changed(|song| song.sequence.clear()), "its sequence has 0 blocks; it needs 1 to 256");
    assert_eq!(changed(|song| song.tempo = 0), "its tempo is 0; it must be 1 to 500");
}

#[test]
fn a_damaged_module_that_loads_also_plays() {
    let dice = &mut Dice(1);
    let mut played = 0;
    for seed in 0..300 {
        let mut file = Song::medley(seed % 8).to_mmd1();
        for _ in 0..12 {
            file[usize::from(dice.roll(0..=7)) * 256 + usize::from(dice.roll(0..=255))] = dice.roll(0..=255);
        }
        if let Ok(module) = Module::parse(&file) {
            let mut player = Sequencer::new(&module);
            (0..1000).for_each(|_| player.tick(&module));
            played += 1;
        }
    }
    assert!(played > 100, "only {played} loaded");
}
