//! Jointed models, and the sprites that are drawn from them.
//!
//! sources/figures.txt lists the statements.

use std::collections::BTreeMap;

use glam::{Mat3, Vec3, vec3};

use super::ink::Ink;
use super::solid::{Drawing, Form, Placing, Solid, turn};
use crate::data::{Files, GameData};
use crate::formats::sprite::{self, Cel};
use crate::mapkit::source::{Block, Result, Statement, blocks, fail};

const SOURCES: [&str; 3] = [
    include_str!("sources/figures.txt"),
    include_str!("sources/monsters.txt"),
    include_str!("sources/tokens.txt"),
];
const DIRECTIONS: usize = 8;
/// The player's eye is above the middle of most things.
const DEGREES_FROM_ABOVE: f32 = 7.0;

pub type Models = BTreeMap<&'static str, Model>;

#[derive(Clone, Default)]
pub struct Model {
    /// Parents come before their children.
    joints: Vec<Joint>,
    frames: Vec<Vec<Bend>>,
}

#[derive(Clone)]
struct Joint {
    name: &'static str,
    /// −1 for the mirror image in a pair, 1 for its twin, and 0 for a joint with no twin.
    side: i8,
    parent: Option<usize>,
    pivot: Vec3,
    solids: Vec<Solid>,
}

/// One word of a `frame`.
#[derive(Clone, Copy)]
struct Bend {
    joint: &'static str,
    /// How much of it the mirror image and its twin each take.
    shares: [f32; 2],
    degrees: Vec3,
}

fn angles(word: &str) -> Option<Vec3> {
    let mut degrees = Vec3::ZERO;
    for (axis, angle) in word.splitn(3, '/').enumerate() {
        degrees[axis] = angle.parse().ok()?;
    }
    Some(degrees)
}

impl Bend {
    fn parse(word: &'static str) -> Option<Self> {
        let signs = [(':', [1.0, 1.0]), ('~', [-1.0, 1.0]), ('<', [1.0, 0.0]), ('>', [0.0, 1.0])];
        signs.into_iter().find_map(|(sign, shares)| {
            let (joint, degrees) = word.split_once(sign)?;
            Some(Self { joint, shares, degrees: angles(degrees)? })
        })
    }
}

fn mirror(side: i8) -> Placing {
    Placing(Mat3::from_diagonal(vec3(if side < 0 { -1.0 } else { 1.0 }, 1.0, 1.0)), Vec3::ZERO)
}

fn read_solid(verb: &str, words: &mut Statement) -> Result<Solid> {
    let (centre, second) = (Vec3::from(words.numbers()?), Vec3::from(words.numbers()?));
    let radii = if verb == "rod" { words.numbers()? } else { [0.0; 2] };
    let ink = words.parse("an ink")?;
    let degrees = if words.has_more() { words.read("angles", angles)? } else { Vec3::ZERO };
    let axes = turn(degrees) * Mat3::from_diagonal(second);
    let form = match verb {
        "ball" => Form::Ball(axes),
        "box" => Form::Box(axes),
        "rod" => Form::Rod(second - centre, radii),
        _ => fail!(words.line, "`{verb}` is not a solid"),
    };
    Ok(Solid { form, centre, ink })
}

impl Model {
    fn parse(body: Vec<Statement<'static>>, mut model: Self) -> Result<Self> {
        let mut current = "";
        for mut words in body {
            match words.word("a statement")? {
                verb @ ("joint" | "pair") => {
                    let (name, parent, pivot) =
                        (words.word("a name")?, words.word("a parent")?, Vec3::from(words.numbers()?));
                    for &side in if verb == "pair" { &[-1, 1][..] } else { &[0] } {
                        let parent = model
                            .joints
                            .iter()
                            .position(|joint| joint.name == parent && joint.side * side >= 0);
                        model.joints.push(Joint {
                            name,
                            side,
                            parent,
                            pivot: mirror(side).0 * pivot,
                            solids: Vec::new(),
                        });
                    }
                    current = name;
                }
                "on" => current = words.word("a joint")?,
                "frame" => {
                    let mut bends = Vec::new();
                    while words.has_more() {
                        bends.push(words.read("a bend", Bend::parse)?);
                    }
                    model.frames.push(bends);
                }
                verb => {
                    let both = verb == "both";
                    let solid = read_solid(if both { words.word("a solid")? } else { verb }, &mut words)?;
                    for joint in model.joints.iter_mut().filter(|joint| joint.name == current) {
                        joint.solids.push(solid.placed(mirror(joint.side)));
                        joint.solids.extend(both.then(|| solid.placed(mirror(-1))));
                    }
                }
            }
        }
        Ok(model)
    }

    /// The solids in one frame, turned by `yaw` degrees and enlarged.
    pub fn pose(&self, frame: usize, yaw: f32, scale: f32) -> Vec<Solid> {
        let bends = self.frames.get(frame).map_or(&[][..], Vec::as_slice);
        let lift: f32 = bends.iter().filter(|bend| bend.joint == "lift").map(|bend| bend.degrees.x).sum();
        let view = turn(Vec3::X * DEGREES_FROM_ABOVE) * turn(Vec3::Y * yaw) * scale;
        let root = Placing(view, view * Vec3::Y * lift);
        let (mut placings, mut solids) = (Vec::<Placing>::new(), Vec::new());
        for joint in &self.joints {
            let own = bends.iter().filter(|bend| bend.joint == joint.name);
            let degrees = own.map(|bend| bend.degrees * bend.shares[usize::from(joint.side >= 0)]).sum();
            let bend =
                Placing::about(joint.pivot, mirror(joint.side).0 * turn(degrees) * mirror(joint.side).0);
            let placing = joint.parent.map_or(root, |parent| placings[parent]).after(bend);
            solids.extend(joint.solids.iter().map(|solid| solid.placed(placing)));
            placings.push(placing);
        }
        solids
    }

    fn sprite(&self, scale: f32, radius: i32) -> Vec<u8> {
        let cel = |number| {
            Drawing::of(&self.pose(number / DIRECTIONS, 45.0 * (number % DIRECTIONS) as f32, scale), 1).cel()
        };
        sprite::write(&(0..self.frames.len() * DIRECTIONS).map(cel).collect::<Vec<_>>(), DIRECTIONS, radius)
    }

    /// Each joint's solids alone and askew, with a stump where they were attached.
    fn gibs(&self, stump: Ink, radius: i32) -> Vec<u8> {
        let gib = |(number, joint): (usize, &Joint)| -> Cel {
            let stump = Solid { form: Form::Ball(Mat3::IDENTITY * 3.0), centre: joint.pivot, ink: stump };
            let middle =
                joint.solids.iter().map(|solid| solid.centre).sum::<Vec3>() / joint.solids.len() as f32;
            let tumble = turn(vec3(15.0, 35.0 * number as f32, 70.0 + 160.0 * number as f32));
            let place = |solid: &Solid| solid.placed(Placing(tumble, -(tumble * middle)));
            Drawing::of(&joint.solids.iter().chain([&stump]).map(place).collect::<Vec<_>>(), 1).cel()
        };
        sprite::write(&self.joints.iter().enumerate().map(gib).collect::<Vec<_>>(), 1, radius)
    }
}

/// Builds every model, and adds the sprites that the sources ask for.
pub fn add(data: &mut GameData) -> Result<Models> {
    let mut models = Models::new();
    for Block { mut head, body } in SOURCES.into_iter().flat_map(blocks) {
        let (kind, name) = (head.word("a kind")?, head.word("a name")?);
        let model = |head: &mut Statement| head.read("a model", |name| models.get(name));
        if kind == "model" {
            let base = if head.has_more() { model(&mut head)?.clone() } else { Model::default() };
            models.insert(name, Model::parse(body, base)?);
            continue;
        }
        let radius = head.parse("a radius")?;
        let file = match kind {
            "sprite" => model(&mut head)?.sprite(head.number()?, radius),
            "gibs" => model(&mut head)?.gibs(head.parse("an ink")?, radius),
            "stills" => {
                let mut cels = Vec::new();
                while head.has_more() {
                    let model = model(&mut head)?;
                    cels.extend(
                        (0..model.frames.len())
                            .map(|frame| Drawing::of(&model.pose(frame, 0.0, 1.25), 1).cel()),
                    );
                }
                sprite::write(&cels, 1, radius)
            }
            _ => fail!(head.line, "`{kind}` is not a kind of block"),
        };
        data.insert(&format!("objs/{name}"), &file);
    }
    Ok(models)
}
