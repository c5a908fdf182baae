//! The campaign's script (`misc/script`): one `verb_argument` a line.

use super::{Fault, ensure, latin1, letters};

/// In a `text_` line, this starts a second line on the later engine. The 1995 engine prints a space for it.
pub const LINE_BREAK: char = '\\';

/// One line of the script (`execscript`).
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// `pict_`: load `pics/NAME`.
    Picture(String),
    /// `draw_`: put that picture on the story screen.
    Draw,
    /// `show_`: turn the display on.
    Show,
    /// `hide_`: turn it off.
    Hide,
    /// `text_`: type a line under the picture.
    Text(String),
    /// `wait_`: wait for fire.
    Wait,
    /// `dark_`: halve the screen's brightness.
    Dark,
    /// `tile_`: choose the floor and ceiling.
    Tile(String),
    /// `play_`: play `maps/NAME`.
    Play(String),
    /// `rest_`: a checkpoint, with its name for "CONTINUE FROM".
    Checkpoint(String),
    /// `loop_`: start again.
    Loop,
    /// `done_`: the end.
    Done,
}

/// The lines that are commands, with their numbers. As in the original, they start with a letter.
pub fn commands(file: &[u8]) -> Vec<(usize, String)> {
    let text = String::from_utf8_lossy(file).trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
    let commands = lines.filter(|(_, line)| line.starts_with(|first: char| first.is_ascii_alphabetic()));
    commands.map(|(number, line)| (number, line.to_owned())).collect()
}

/// Whether a command is ZGloom's `song_`, which names a level's music in a format that is not played.
pub fn is_song(command: &str) -> bool {
    command.split_once('_').is_some_and(|(verb, _)| verb.eq_ignore_ascii_case("song"))
}

/// Reads a script in UTF-8, of which the original's ASCII is a part.
pub fn parse(file: &[u8]) -> Result<Vec<Step>, Fault> {
    let mut steps = Vec::new();
    for (number, line) in commands(file) {
        if !is_song(&line) {
            let unknown = || Fault::Invalid(format!("line {number} is not a command: {line:.40}"));
            steps.push(parse_step(&line).ok_or_else(unknown)?);
        }
    }
    ensure!(steps.iter().any(|step| matches!(step, Step::Play(_))), "it has no play_ line");
    Ok(steps)
}

/// Writes a script, as an Amiga reads it.
pub fn write(steps: &[Step]) -> String {
    let line = |step: &Step| match step {
        Step::Picture(name) => format!("pict_{name}\n"),
        Step::Draw => "draw_\n".to_owned(),
        Step::Show => "show_\n".to_owned(),
        Step::Hide => "hide_\n".to_owned(),
        Step::Text(text) => format!("text_{text}\n"),
        Step::Wait => "wait_\n".to_owned(),
        Step::Dark => "dark_\n".to_owned(),
        Step::Tile(name) => format!("tile_{name}\n"),
        Step::Play(map) => format!("play_{map}\n"),
        Step::Checkpoint(name) => format!("rest_{name}\n"),
        Step::Loop => "loop_\n".to_owned(),
        Step::Done => "done_\n".to_owned(),
    };
    steps.iter().map(line).collect()
}

/// Someone's story as `text_` lines that an Amiga can show: with only the font's letters, and no wider than its screen.
pub fn text_lines(story: &str) -> Vec<String> {
    const COLUMNS: usize = 52;
    let mut lines: Vec<String> = Vec::new();
    for paragraph in story.lines() {
        let in_font = |letter: char| letter.is_ascii_alphanumeric() || "!.:'".contains(letter);
        let spelled = letters::spell(paragraph.chars());
        let plain: Vec<u8> = spelled
            .map(|letter| if in_font(letter) { letter.to_ascii_lowercase() as u8 } else { b' ' })
            .collect();
        let first = lines.len();
        for word in plain.split(|&letter| letter == b' ').flat_map(|word| word.chunks(COLUMNS)).map(latin1) {
            match lines[first..].last_mut().filter(|line| line.len() + 1 + word.len() <= COLUMNS) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word),
            }
        }
    }
    lines
}

fn parse_step(line: &str) -> Option<Step> {
    let (verb, argument) = line.split_once('_')?;
    let name = argument.to_ascii_lowercase();
    Some(match verb.to_ascii_lowercase().as_str() {
        "pict" => Step::Picture(name),
        "draw" => Step::Draw,
        "show" => Step::Show,
        "hide" => Step::Hide,
        "text" => Step::Text(argument.to_owned()),
        "wait" => Step::Wait,
        "dark" => Step::Dark,
        "tile" => Step::Tile(name),
        "play" => Step::Play(name),
        "rest" => Step::Checkpoint(argument.to_owned()),
        "loop" => Step::Loop,
        "done" => Step::Done,
        _ => return None,
    })
}
