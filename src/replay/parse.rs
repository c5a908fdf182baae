//! Reads the text of a save or a replay.

use std::str::FromStr;

use strum::VariantArray;

use super::limits::{CHECK_TICKS, MAX_BYTES, MAX_LEVELS, MAX_TICKS, MAX_UNCHECKED_TICKS};
use super::{Context, DataId, FORMAT, Note, RULES, Recording, Replay, ReplayError, keys};
use crate::edition::Edition;
use crate::machine::digest;
use crate::view::Surface;
use crate::world::layout::Field;
use crate::world::{Adjustment, Input, Kit, Setup};

/// The lines that say something, each with its number, without comments or the space around them.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let lines = lines.map(|line| line.split_once('#').map_or(line, |(said, _)| said).trim_ascii());
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// The checksum of the `end` line: it is blind to comments, spacing and letter case.
pub(super) fn checksum(text: &str) -> u32 {
    let mut digest = digest::new();
    let lower = text.to_ascii_lowercase();
    for (_, line) in lines(&lower).take_while(|(_, line)| !line.starts_with("end")) {
        for word in line.split_ascii_whitespace() {
            digest.update(word.as_bytes());
            digest.update(b" ");
        }
    }
    digest.finalize()
}

impl Replay {
    /// Reads a replay or a save of any version up to this release's.
    pub fn parse(text: &str) -> Result<Self, ReplayError> {
        if text.len() > MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let lower = text.to_ascii_lowercase();
        let mut lines = lines(&lower).zip(lines(text).map(|(_, as_written)| as_written));
        let ((mut line, first), _) = lines.next().ok_or(ReplayError::NotAReplay)?;
        let version =
            first.strip_prefix("gloom-replay").and_then(|version| version.trim().parse::<u32>().ok());
        let mut ended = match version {
            Some(1) => None,
            Some(FORMAT) => Some(false),
            Some(1..) => return Err(ReplayError::Newer),
            _ => return Err(ReplayError::NotAReplay),
        };

        let mut parser = Parser {
            replay: Self::new(None, Vec::new()),
            recording: new_recording(),
            ticks: 0,
            checks: 0,
            has_later_view: None,
        };
        let mut words = Vec::new();
        for ((number, said), as_written) in lines {
            line = number;
            words.clear();
            words.extend(said.split_ascii_whitespace());
            let result = match words[..] {
                _ if ended == Some(true) => Err("there is more after the end line".to_owned()),
                ["rules", rules] if rules.parse().is_ok_and(|rules: u32| rules > RULES) => {
                    return Err(ReplayError::Newer);
                }
                ["game", name] => {
                    let unknown = || ReplayError::UnknownEdition { name: format!("{name:.20}") };
                    parser.recording.setup.edition = Edition::named(name).ok_or_else(unknown)?;
                    Ok(())
                }
                ["end"] | ["end", _] => {
                    ended = Some(true);
                    let intact = words.get(1).is_none_or(|&sum| hex(sum) == Ok(checksum(text)));
                    if intact { Ok(()) } else { Err("it has been altered since it was written".to_owned()) }
                }
                _ => parser.line(&words, as_written),
            };
            result.map_err(|fault| ReplayError::Damaged { line, fault })?;
        }
        let complete =
            if ended == Some(false) { Err("it is cut short: it has no end line".to_owned()) } else { Ok(()) };
        complete
            .and_then(|()| parser.finish_recording())
            .map_err(|fault| ReplayError::Damaged { line, fault })?;
        Ok(parser.replay)
    }
}

struct Parser {
    replay: Replay,
    recording: Recording,
    ticks: u32,
    checks: u32,
    /// Of the level's `view` line, which must suit a `game` line that may come after it.
    has_later_view: Option<bool>,
}

fn new_recording() -> Recording {
    Recording { setup: Setup { tile: "1".to_owned(), ..Setup::default() }, ..Recording::default() }
}

impl Parser {
    fn line(&mut self, words: &[&str], as_written: &str) -> Result<(), String> {
        let (setup, picture) = (&mut self.recording.setup, &mut self.replay.picture);
        let name = || unescape(as_written.split_ascii_whitespace().next_back().unwrap_or_default());
        let no_such_line = || format!("\"{as_written:.40}\" is not a line of a replay");
        match *words {
            [count, ..] if count.starts_with(|first: char| first.is_ascii_digit()) => {
                self.run(count, &words[1..])?
            }
            ["rules", rules] => _ = number::<u32>(rules)?,
            ["data", digest, _] => self.replay.data = Some(DataId { digest: hex(digest)?, name: name() }),
            ["view", view] => {
                let framing = view.parse();
                self.has_later_view = Some(framing.is_ok());
                match framing {
                    Ok(framing) => picture.framing = framing,
                    Err(_) => picture.view = choice(view).map_err(|fault| fault + ", panel, scene")?,
                }
            }
            ["draw", every] => picture.every = number::<std::num::NonZeroU32>(every)?.get(),
            ["floor", surface] => picture.surfaces[0] = choice(surface)?,
            ["ceiling", surface] => picture.surfaces[1] = choice(surface)?,
            ["map", _] if !setup.map.is_empty() => return Err("it names a second map".to_owned()),
            ["map", _] => setup.map = name(),
            ["tile", tile] => setup.tile = unescape(tile),
            ["mode", mode] => setup.mode = choice(mode)?,
            ["gore", gore] => setup.gore = choice(gore)?,
            ["kit", who, lives, health, weapon, reload] => {
                let kit = Kit {
                    lives: number(lives)?,
                    health: number(health)?,
                    weapon: number(weapon)?,
                    reload: number(reload)?,
                };
                setup.kits[player(who)?] = kit;
            }
            ["campaign", level] => self.recording.context = Context::Campaign(number::<u16>(level)?.into()),
            ["arenas", seed, round] => {
                self.recording.context = Context::Combat { seed: number(seed)?, round: number(round)? }
            }
            ["set", who, field, value] => {
                let unknown =
                    || format!("\"{field:.20}\" is not one of the fields {}", Field::NAMES.join(", "));
                let (field, value) = (Field::named(field).ok_or_else(unknown)?, number::<i32>(value)? as i16);
                self.recording.log.note(Note::Set { player: player(who)?, field, value });
            }
            ["change", "gore", gore] => self.recording.log.note(Note::ChangeGore(choice(gore)?)),
            ["check", digest] => {
                self.checks += 1;
                self.recording.log.note(Note::Check(hex(digest)?))
            }
            ["next"] => self.finish_recording()?,
            [name, value] => {
                setup.difficulty = setup.difficulty.with(adjustment(name, value).ok_or_else(no_such_line)??)
            }
            ["change", name, value] => {
                self.recording.log.note(Note::Adjust(adjustment(name, value).ok_or_else(no_such_line)??))
            }
            _ => return Err(no_such_line()),
        }
        Ok(())
    }

    fn run(&mut self, count: &str, words: &[&str]) -> Result<(), String> {
        let count: u32 = number(count)?;
        self.ticks = self.ticks.saturating_add(count);
        if self.ticks > MAX_TICKS {
            return Err("it runs past the limit of 24 hours, or of a week with check lines".to_owned());
        }
        if !(1..=2).contains(&words.len()) {
            return Err("a count needs the keys of one or two players, or - for none".to_owned());
        }
        let mut inputs = [Input::default(); 2];
        for (input, word) in inputs.iter_mut().zip(words) {
            *input = keys::parse(word)
                .ok_or_else(|| format!("\"{word:.20}\" is not made of the keys U D L R F S < >"))?;
        }
        self.recording.log.push(count, inputs);
        Ok(())
    }

    fn check_picture(&mut self, edition: &Edition) -> Result<(), String> {
        let is_later = edition.with_1995_rules.is_some();
        match self.has_later_view.take() {
            Some(false) if is_later => {
                return Err(format!("the game {} has only the views panel and scene", edition.name));
            }
            Some(true) if !is_later => {
                return Err("the views panel and scene need the game line of a later game".to_owned());
            }
            _ => {}
        }
        if is_later && self.replay.picture.surfaces.contains(&Surface::Shaded) {
            return Err(format!("the game {} has no shaded floor or ceiling", edition.name));
        }
        Ok(())
    }

    fn finish_recording(&mut self) -> Result<(), String> {
        let recording = std::mem::replace(&mut self.recording, new_recording());
        let players = recording.setup.mode.players();
        if recording.setup.map.is_empty() {
            return Err("it has no map line".to_owned());
        }
        self.check_picture(recording.setup.edition)?;
        if recording
            .log
            .notes
            .iter()
            .any(|(_, note)| matches!(*note, Note::Set { player, .. } if player >= players))
        {
            return Err("it sets a field of player 2, but its mode is single".to_owned());
        }
        if self.ticks > MAX_UNCHECKED_TICKS + self.checks * CHECK_TICKS {
            return Err("it runs past the limit of 24 hours".to_owned());
        }
        if self.replay.recordings.len() == MAX_LEVELS {
            return Err(format!("it has more than {MAX_LEVELS} levels"));
        }
        self.replay.recordings.push(recording);
        Ok(())
    }
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("\"{word:.20}\" is not a whole number that fits here"))
}

fn hex(word: &str) -> Result<u32, String> {
    u32::from_str_radix(word, 16).map_err(|_| format!("\"{word:.20}\" is not a digest"))
}

fn player(word: &str) -> Result<usize, String> {
    ["1", "2"]
        .iter()
        .position(|&player| player == word)
        .ok_or_else(|| format!("there is no player \"{word:.20}\""))
}

fn choice<T: FromStr + VariantArray + Copy + Into<&'static str>>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| {
        let choices: Vec<&str> = T::VARIANTS.iter().map(|&choice| choice.into()).collect();
        format!("\"{word:.20}\" is not one of {}", choices.join(", "))
    })
}

/// `None` if no part of the difficulty has this name.
fn adjustment(name: &str, value: &str) -> Option<Result<Adjustment, String>> {
    let switch = || match value {
        "off" => Ok(false),
        "on" => Ok(true),
        _ => Err(format!("\"{value:.20}\" is not one of off, on")),
    };
    Some(match name {
        "skill" => choice(value).map(Adjustment::Skill),
        "speed" => choice(value).map(Adjustment::Speed),
        "aim-help" => switch().map(Adjustment::AimHelp),
        "endless-lives" => switch().map(Adjustment::EndlessLives),
        _ => return None,
    })
}

/// The characters that a name cannot have as they are.
const ESCAPES: [(&str, &str); 7] =
    [("%", "%25"), ("#", "%23"), (" ", "%20"), ("\t", "%09"), ("\n", "%0a"), ("\x0c", "%0c"), ("\r", "%0d")];

pub(super) fn escape(name: &str) -> String {
    ESCAPES.iter().fold(name.to_owned(), |name, (plain, escaped)| name.replace(plain, escaped))
}

fn unescape(word: &str) -> String {
    ESCAPES.iter().rfold(word.to_owned(), |word, (plain, escaped)| word.replace(escaped, plain))
}
