use serde_json::json;

use super::*;
use crate::Input;
use crate::testing::builtin_world;
use crate::world::Mode;

fn units(value: f32) -> Fixed {
    Fixed::new((value * 65536.0) as i32)
}

/// One entry in each table.
fn small_scene() -> Scene {
    let [x, y, z] = [100.5, -110.0, 200.25].map(units);
    let camera =
        Camera { x, y, z, heading: units(64.5), tint: Tint::Red, pixelation: 3, ..Camera::default() };
    let textures = [1, 2, 3, 4, 5, 6, 7, 8];
    let wall =
        Wall { left: [x, z], right: [z, x], open: 4096, textures, repeats: -1, visible: true, listed: true };
    let thing = Thing {
        id: 7,
        role: Role::Monster,
        x,
        y,
        z,
        heading: 192,
        frame: 2,
        scale: 512,
        style: Style::Translucent,
        player: None,
        friendly: false,
        sprite: SpriteId::NONE,
        directional: true,
        slot: 5,
        jumps: Word::ZERO,
    };
    Scene {
        tick: 12,
        cameras: vec![camera],
        zones: vec![wall],
        objects: vec![thing],
        decals: vec![Decal { x, z, image: ImageId::default() }],
        drops: vec![Drop { id: 9, x, y, z, colour: 0xf00, wisp: false, slot: 1 }],
        ..Scene::default()
    }
}

fn blended(before: &Scene, after: &Scene, part: u32) -> Scene {
    let mut scene = Scene::default();
    scene.blend(before, after, part);
    scene
}

#[test]
fn the_tables_have_the_documented_shape() {
    let expected = json!({
        "tick": 12,
        "cameras": [
            {"x": 100.5, "y": -110.0, "z": 200.25, "heading": 64.5, "tint": "red", "thermo": false, "pixelation": 3}
        ],
        "zones": [{
            "left": [100.5, 200.25], "right": [200.25, 100.5], "open": 4096, "textures": [1, 2, 3, 4, 5, 6, 7, 8],
            "repeats": -1, "visible": true
        }],
        "objects": [{
            "id": 7, "role": "monster", "x": 100.5, "y": -110.0, "z": 200.25, "heading": 192, "frame": 2,
            "scale": 512, "style": "translucent", "player": null
        }],
        "decals": [{"x": 100.5, "z": 200.25}],
        "drops": [{"id": 9, "x": 100.5, "y": -110.0, "z": 200.25, "colour": 0xf00, "wisp": false}],
    });
    assert_eq!(serde_json::to_value(small_scene().tables()).unwrap(), expected);
}

#[test]
fn a_blend_moves_places_part_of_the_way() {
    let (before, mut after) = (small_scene(), small_scene());
    for x in
        [&mut after.cameras[0].x, &mut after.objects[0].x, &mut after.drops[0].x, &mut after.zones[0].left[0]]
    {
        *x += units(8.0);
    }
    after.objects[0].frame = 3;
    for (part, x) in [(0, 100.5), (WHOLE / 4, 102.5), (WHOLE, 108.5)] {
        let scene = blended(&before, &after, part);
        let places = [scene.cameras[0].x, scene.objects[0].x, scene.drops[0].x, scene.zones[0].left[0]];
        assert_eq!(places, [units(x); 4]);
        assert_eq!(scene.objects[0].frame, 3);
    }
}

#[test]
fn a_blend_turns_the_short_way_round() {
    let (mut before, mut after) = (small_scene(), small_scene());
    (before.cameras[0].heading, after.cameras[0].heading) = (units(254.0), units(6.0));
    assert_eq!(blended(&before, &after, WHOLE / 2).cameras[0].heading, units(2.0));
    assert_eq!(blended(&after, &before, WHOLE / 2).cameras[0].heading, units(2.0));
}

#[test]
fn what_is_new_or_has_teleported_is_not_blended() {
    let (before, mut after, far) = (small_scene(), small_scene(), units(900.0));
    (after.cameras[0].x, after.cameras[0].jumps) = (far, Word::new(1));
    (after.objects[0].x, after.objects[0].id) = (far, 8);
    (after.drops[0].x, after.drops[0].id) = (far, 10);
    let scene = blended(&before, &after, WHOLE / 2);
    assert_eq!([scene.cameras[0].x, scene.objects[0].x, scene.drops[0].x], [far; 3]);
}

#[test]
fn each_players_hud_is_captured_and_copied() {
    let mut world = builtin_world(Mode::Coop);
    let second = world.players()[1];
    let player = &mut world.mem[second];
    (player.health, player.weapon, player.reload) = (Word::new(7), Word::new(3), 2);
    player.message.set(Message::Bouncy);
    player.message_timer = Word::new(10);
    let scene = Scene::new(&world, Precision::Original);
    let message = Some((Message::Bouncy, "bouncy bullets!"));
    let expected = [
        HudState { health: 25, lives: 3, weapon: 0, reload: 5, ..HudState::default() },
        HudState {
            health: 7,
            lives: 3,
            weapon: 3,
            reload: 2,
            message,
            message_timer: 10,
            ..HudState::default()
        },
    ];
    assert_eq!(scene.huds, expected);
    assert_eq!(blended(&Scene::default(), &scene, 0).huds, expected);
}

#[test]
fn only_a_fine_scene_keeps_fractions() {
    let mut world = builtin_world(Mode::Single);
    let player = world.players()[0];
    world.mem[player].x = units(300.75);
    for (precision, x) in [(Precision::Original, 300.0), (Precision::Fine, 300.75)] {
        assert_eq!(Scene::new(&world, precision).cameras[0].x, units(x));
    }
}

#[test]
fn capturing_and_blending_allocate_nothing() {
    let mut world = builtin_world(Mode::Coop);
    let [mut before, mut after, mut shown] = [(); 3].map(|()| Scene::new(&world, Precision::Fine));
    let (at_start, mut most_objects) = (after.objects.len(), 0);
    for tick in 0..200 {
        world.tick([Input { forward: 1, fire: tick % 2 == 0, ..Input::default() }; 2]);
        let allocations = allocation_counter::measure(|| {
            before.copy(&after);
            after.capture(&world, Precision::Fine);
            shown.blend(&before, &after, WHOLE / 2);
        });
        assert_eq!(allocations.count_total, 0, "tick {tick}");
        most_objects = most_objects.max(shown.objects.len());
    }
    assert!(most_objects > at_start, "the scene never grew");
}
