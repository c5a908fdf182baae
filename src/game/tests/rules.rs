//! Which rules a game gets, and that it keeps them.

use super::*;
use crate::edition::{DELUXE, Edition, GLOOM_3, GLOOM_1995, MASSACRE};
use crate::testing::{gloom_data, other_game_folder};
use crate::{Error, GameData, Replay, ReplayError, RuleSet};

const GAMES: [&Edition; 3] = [&DELUXE, &GLOOM_3, &MASSACRE];

fn game_of(edition: &Edition) -> Option<Game> {
    let data = GameData::open(other_game_folder(edition.name)?).unwrap();
    Some(Game::new(data.over(&gloom_data()?)).unwrap())
}

fn start_campaign(game: &mut Game) {
    game.show_main_menu();
    game.start_campaign(Mode::Single, 0);
    game.skip_story();
}

#[test]
fn the_rules_follow_from_the_data_and_the_option_changes_only_new_games() {
    for own in GAMES {
        let Some(mut game) = game_of(own) else { return };
        start_campaign(&mut game);
        game.set_rules(RuleSet::Of1995);
        game.finish_level();
        game.skip_story();
        game.restart();
        assert_eq!(game.world().edition, own);

        start_campaign(&mut game);
        assert_eq!(game.world().edition, own.under_1995_rules());
    }
}

#[test]
fn a_released_save_keeps_the_1995_rules_through_its_campaign() {
    let saves = [
        (&DELUXE, include_str!("../../../tests/fixtures/released-0.1/deluxe.save")),
        (&GLOOM_3, include_str!("../../../tests/fixtures/released-0.1/gloom3.save")),
    ];
    for (own, text) in saves {
        let Some(mut game) = game_of(own) else { return };
        let save = Replay::parse(text).unwrap();
        assert!(game.describe(&save).unwrap().ends_with(", 1995 rules"));
        game.load(&save).unwrap();
        assert_eq!(game.save().unwrap().to_string(), text);
        game.finish_level();
        // A save from the story that follows, opened on another visit.
        let between_levels = game.save().unwrap();
        let mut game = game_of(own).unwrap();
        game.load(&between_levels).unwrap();
        game.finish_level();
        game.skip_story();
        assert_eq!(game.world().edition, &GLOOM_1995);
    }
}

#[test]
fn a_save_of_either_rules_loads_to_the_same_state_whatever_the_option() {
    for own in GAMES {
        for (rules, other) in [(RuleSet::Own, RuleSet::Of1995), (RuleSet::Of1995, RuleSet::Own)] {
            let Some(mut game) = game_of(own) else { return };
            game.set_rules(rules);
            start_campaign(&mut game);
            wander(&mut game, 7, 300);
            let (save, digest) = (game.save().unwrap().to_string(), game.digest());
            game.set_rules(other);
            start_campaign(&mut game);
            game.load(&Replay::parse(&save).unwrap()).unwrap();
            assert_eq!((game.digest(), game.state().menu), (digest, vec![]), "{own:?}, {rules:?}");
        }
    }
}

#[test]
fn a_linked_game_has_the_rules_of_the_side_that_proposed_it() {
    for (rules, other) in [(RuleSet::Own, RuleSet::Of1995), (RuleSet::Of1995, RuleSet::Own)] {
        let (Some(mut host), Some(mut guest)) = (game_of(&MASSACRE), game_of(&MASSACRE)) else { return };
        host.set_rules(rules);
        guest.set_rules(other);
        assert_eq!(host.link_data(), guest.link_data());
        for offer in host.link_offers(None, 3) {
            assert_eq!(guest.link_command(LinkCommand::Begin(offer.plan, 1)).refusal, None);
            let edition = guest.save().unwrap().recordings[0].setup.edition;
            assert_eq!(edition, host.edition_for_new_game(), "{}", offer.name);
            guest.link_end();
        }
    }
}

#[test]
fn a_replay_of_another_game_is_refused_by_that_games_name() {
    let replay = Replay::parse("gloom-replay 1\ngame massacre\nmap map1a\n1 - -\n").unwrap();
    let Err(Error::Replay(ReplayError::OtherData { theirs, .. })) = builtin().watch(replay) else {
        panic!("it is other data's");
    };
    assert_eq!(theirs, "Zombie Massacre");
}
