//! The menus that choose the game's data.

use gloom::host::Request;

use super::{Host, Sheet};
use crate::commands::play::host::data::{built_in, has_gloom, name_of};
use crate::commands::play::host::download::Download;
use crate::commands::play::host::opening::Opening;

const HOW_TO_ADD: &str =
    "To play your own files drop them on this window:\na folder or an archive or disk images or a map.";

pub fn offer() -> Sheet {
    let hint = format!("Gloom is not part of this program.\nIt is a small download.\n \n{HOW_TO_ADD}");
    let mut sheet = Sheet::new("CHOOSE A GAME", &hint);
    sheet.add("DOWNLOAD GLOOM", Host::start_download);
    sheet.add("PLAY THE BUILT IN GAME", |host| {
        let opening = host.waiting.take();
        host.close_panel();
        opening.map_or(Ok(()), |opening| host.open(&opening))
    });
    sheet.add("EXIT", |host| {
        host.requests.push(Request::Exit);
        Ok(())
    });
    sheet.menu.way_out = "";
    sheet
}

pub fn download(host: &Host) -> Sheet {
    let percent = host.download.as_ref().map_or(100, Download::percent);
    Sheet::new("DOWNLOADING GLOOM", &format!("{percent} in 100"))
}

pub fn list(host: &Host) -> Sheet {
    let mut sheet = Sheet::new("CHOOSE A GAME", HOW_TO_ADD);
    let gloom = if has_gloom() { "GLOOM" } else { "DOWNLOAD GLOOM" };
    let own = host.folder.shelf().games;
    let usual = [(gloom.to_owned(), Vec::new()), ("THE BUILT IN GAME".to_owned(), built_in())];
    for (name, paths) in usual.into_iter().chain(own.iter().map(|paths| (name_of(paths), paths.clone()))) {
        let state = if paths == host.paths { "IN USE" } else { "" };
        sheet.add_option(&name, Some(state.to_owned()), move |host, _| host.choose_game(paths.clone()));
    }
    if own.iter().any(|paths| *paths != host.paths) {
        let forget = sheet.add("FORGET THE FILES NOT IN USE", |host| {
            let mut transaction = host.folder.begin();
            transaction.change_shelf(|shelf| shelf.games.retain(|paths| *paths == host.paths));
            transaction.finish()
        });
        forget.destroys = true;
    }
    sheet
}

pub fn levels(maps: &[String]) -> Sheet {
    let mut sheet = Sheet::new("SELECT A LEVEL", "These maps have no script. Each is played by itself.");
    for map in maps {
        let opening = Opening::level(map.clone());
        sheet.add(map, move |host| host.open(&opening));
    }
    sheet
}
