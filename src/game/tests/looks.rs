//! The step from the title that offers the looks, and the options that they set.

use super::*;

fn on_display(room: [usize; 2], has_rebirth: bool) -> Game {
    let mut game = builtin();
    game.abilities_mut().display = Some(Display { room, automatic_scale: 100 });
    game.abilities_mut().rebirth = has_rebirth;
    game
}

#[test]
fn a_look_is_asked_for_only_until_one_is_chosen() {
    for (look, view, size) in
        [("ORIGINAL", "deluxe", "320x240"), ("SHARP", "sharp", "1280x720"), ("REBIRTH", "rebirth", "320x240")]
    {
        let mut first = on_display([1280, 720], true);
        first.reach_main_menu();
        assert_eq!(first.state().menu, ["ORIGINAL", "SHARP", "REBIRTH"]);
        first.pick(look);
        assert_eq!(first.state().menu[0], "ONE PLAYER GAME");

        let mut next = on_display([1280, 720], true);
        next.settings_mut().restore(&first.settings().to_string());
        next.reach_main_menu();
        assert_eq!(next.state().menu[0], "ONE PLAYER GAME");
        assert_eq!((next.state().view, &*next.size().to_string()), (view, size));
    }
}

#[test]
fn without_rebirth_two_looks_are_offered_and_a_stream_offers_none() {
    let (mut page, mut stream) = (on_display([1280, 720], false), builtin());
    page.reach_main_menu();
    stream.reach_main_menu();
    assert_eq!(page.state().menu, ["ORIGINAL", "SHARP"]);
    assert_eq!(stream.state().menu[0], "ONE PLAYER GAME");
}

#[test]
fn the_options_lead_back_to_the_looks_at_the_present_one() {
    let mut game = on_display([1280, 720], true);
    game.set_size("800x600".parse().unwrap());
    game.reach_main_menu();
    for item in ["OPTIONS", "PICTURE", "CHOOSE A LOOK"] {
        game.pick(item);
    }
    assert_eq!(game.state().chosen, Some(1));
    game.tap("ArrowLeft");
    game.tap("Enter");
    assert_eq!(game.state().view, "deluxe");
    assert!(game.state().menu.contains(&"RESOLUTION: 320X240".to_owned()));
}

#[test]
fn resolution_and_shape_give_these_sizes() {
    for (room, resolution, shape, size) in [
        ([1920, 1080], "320x240", "4:3", "320x240"),
        ([1920, 1080], "320x240", "fill", "427x240"),
        ([1920, 1080], "2x", "4:3", "640x480"),
        ([1920, 1080], "3x", "fill", "1280x720"),
        ([1920, 1080], "display", "4:3", "1440x1080"),
        ([5120, 1440], "display", "fill", "3840x1080"),
        ([1080, 2340], "display", "fill", "1080x2340"),
        ([1080, 2340], "2x", "fill", "640x1387"),
        ([1080, 2340], "auto", "4:3", "1080x810"),
        ([200, 100], "auto", "fill", "480x240"),
    ] {
        let mut game = on_display(room, false);
        game.settings_mut().restore(&format!("resolution {resolution}\nshape {shape}"));
        assert_eq!(game.size().to_string(), size, "{resolution} and {shape} in {room:?}");
    }
}

#[test]
fn the_automatic_resolution_changes_the_view_and_leaves_the_hud_alone() {
    let mut game = in_level(Mode::Single);
    game.settings_mut().restore("resolution auto\nshape fill");
    let overlays = [(100, "1280x720"), (50, "640x360"), (10, "427x240")].map(|(automatic_scale, size)| {
        game.abilities_mut().display = Some(Display { room: [1280, 720], automatic_scale });
        game.draw();
        let (pixels, layout) = game.sharp_view().unwrap();
        assert_eq!((&*layout.view.to_string(), pixels.len()), (size, layout.view.pixels()));
        game.canvas().0.to_vec()
    });
    assert!(overlays.iter().all(|overlay| *overlay == overlays[0]));
}

#[test]
fn a_fixed_size_shows_in_the_options_and_gives_way_to_them() {
    let mut game = on_display([1280, 720], false);
    game.set_size("800x600".parse().unwrap());
    game.reach_main_menu();
    for item in ["OPTIONS", "PICTURE", "FIELD OF VIEW", "RESOLUTION: 800X600"] {
        game.pick(item);
    }
    assert_eq!(game.size().to_string(), "320x240");
    game.pick("SHAPE: 4:3");
    assert_eq!(game.size().to_string(), "427x240");
}
