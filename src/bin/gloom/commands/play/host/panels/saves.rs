//! Saves and replays.

use anyhow::{Context, Result};
use gloom::host::Saving;
use gloom::{Game, Replay};

use super::{Host, Panel, Sheet};
use crate::commands::play::host::keeper::play_on;
use crate::commands::play::store::games::{Entry, Record, now};
use crate::commands::terminal::say;

/// A file, and where its game stands.
fn read(game: &Game, entry: &Entry) -> Result<(Record, String)> {
    let record = Record::read(&entry.path)?;
    let place = game.describe(&Replay::parse(&record.text)?)?;
    Ok((record, place))
}

fn file_name(entry: &Entry) -> String {
    entry.path.file_stem().unwrap_or_default().display().to_string()
}

fn age(time: u64) -> String {
    let minutes = now().saturating_sub(time) / 60_000;
    match minutes {
        0 => "NOW".to_owned(),
        1..120 => format!("{minutes} MIN"),
        120..2880 => format!("{} HOURS", minutes / 60),
        _ => format!("{} DAYS", minutes / 1440),
    }
}

pub fn list(host: &Host) -> Sheet {
    let hint = "Recent games say how old they are. What you keep stays until you delete it. \
                Drop a save or a replay on this window to open it.";
    let (mut sheet, game) = (Sheet::new("SAVES AND REPLAYS", hint), &host.game);
    if game.save().is_some() {
        sheet.add("KEEP A SAVE OF THIS GAME", keep_game);
    }
    if game.replay().is_some() {
        sheet.add("KEEP A REPLAY OF THIS RUN", keep_run);
        sheet.add("WATCH THIS RUN", |host| {
            Ok(host.game.watch(host.game.replay().context("there is no run")?)?)
        });
    }
    sheet.add("OPEN THE FOLDER", open_folder);
    host.keeper.flush();
    let entries = host.folder.entries(game.data_id().digest).into_iter();
    let mut entries: Vec<_> = entries.map(|entry| (read(game, &entry).ok(), entry)).collect();
    entries.sort_by_key(|(read, _)| std::cmp::Reverse(read.as_ref().map(|(record, _)| record.time)));
    for (read, entry) in entries {
        let (label, value) = match read {
            None => (file_name(&entry), "UNUSABLE".to_owned()),
            Some((record, place)) if entry.key.is_some() => (place, age(record.time)),
            Some(_) => (file_name(&entry), if entry.is_replay() { "REPLAY" } else { "KEPT" }.to_owned()),
        };
        sheet.lead(&label, Some(value), Panel::Save(entry));
    }
    sheet
}

pub fn one(host: &Host, entry: &Entry) -> Sheet {
    let read = read(&host.game, entry);
    let hint = read.as_ref().map_or_else(|error| format!("{error:#}"), |(_, place)| place.clone());
    let mut sheet = Sheet::new(if entry.is_replay() { "A REPLAY" } else { "A SAVED GAME" }, &hint);
    if let Ok((record, place)) = read {
        let (played, watched, text) = (entry.clone(), entry.clone(), record.text.clone());
        if !entry.is_replay() {
            sheet.add("PLAY ON", move |host| play_on(&played, &mut host.game));
        }
        sheet.add("WATCH", move |host| Ok(host.game.watch_stored(&text, watched.earlier().as_deref())?));
        if entry.key.is_some() {
            let earlier = entry.earlier();
            sheet.add("KEEP FOR GOOD", move |host| {
                keep(host, &place, &record, earlier.as_deref())?;
                host.close_panel();
                Ok(())
            });
        }
    }
    sheet.lead("DELETE", None, Panel::Delete(entry.clone()));
    sheet
}

/// The first row changes nothing, so that neither a double click nor a key that bounces can delete.
pub fn deletion(host: &Host, entry: &Entry) -> Sheet {
    let place = read(&host.game, entry).map_or_else(|_| file_name(entry), |(_, place)| place);
    let mut sheet = Sheet::new("DELETE IT FOR GOOD", &place);
    sheet.add("NO", |host| {
        host.close_panel();
        Ok(())
    });
    let entry = entry.clone();
    let yes = sheet.add("YES", move |host| {
        let mut transaction = host.folder.begin();
        transaction.delete_entry(&entry);
        transaction.finish()?;
        host.review();
        host.close_panel();
        host.close_panel();
        Ok(())
    });
    yes.destroys = true;
    sheet.menu.way_out = "";
    sheet
}

fn keep(host: &mut Host, name: &str, record: &Record, earlier: Option<&str>) -> Result<()> {
    let mut transaction = host.folder.begin();
    let path = transaction.keep_save(host.game.data_id().digest, name, record, earlier);
    transaction.finish()?;
    announce(host, &path);
    Ok(())
}

fn keep_game(host: &mut Host) -> Result<()> {
    let game = host.game.saved_game().context("there is no game in progress")?;
    let place = host.game.describe(&Replay::parse(&game.text)?)?;
    keep(host, &place, &Record::of(&game, now(), None), game.earlier.as_deref())
}

fn keep_run(host: &mut Host) -> Result<()> {
    let run = host.game.replay().context("there is no run")?;
    let place = host.game.describe(&run)?;
    let mut transaction = host.folder.begin();
    let path = transaction.keep_replay(host.game.data_id().digest, &place, &run.to_string());
    transaction.finish()?;
    announce(host, &path);
    Ok(())
}

fn announce(host: &mut Host, path: &std::path::Path) {
    say(format_args!("saved {}", path.display()));
    host.notices.show(format!("Kept as {}", path.file_name().unwrap_or_default().display()));
}

fn open_folder(host: &mut Host) -> Result<()> {
    let place = host.folder.kept(host.game.data_id().digest);
    say(format_args!("what you keep is in {}", place.display()));
    let opened = std::fs::create_dir_all(&place).and_then(|()| open::that_detached(&place));
    opened.with_context(|| format!("cannot show {}", place.display()))
}
