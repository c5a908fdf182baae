//! All that the guide and the hints say. The fonts have no comma and no hyphen.

use super::{Basic, Gauge, Section, Topic};
use crate::edition::Figure;
use crate::ui::assets::Assets;

/// What is said of a topic.
pub struct Words<'a> {
    pub name: &'a str,
    /// A hint says this much.
    pub brief: &'a str,
    /// A card goes on with this.
    pub more: &'a str,
}

/// A monster at the original difficulty. A test meets each one, and checks the figures.
pub struct Monster {
    pub figure: Figure,
    /// In Gloom and Gloom Deluxe, and then in each of [`RENAMING_GAMES`].
    names: [&'static str; 4],
    pub health: i16,
    /// The most that one of its attacks takes from a player.
    pub harm: i16,
    habits: &'static str,
}

/// The games that dress the monsters differently, by how their titles start.
const RENAMING_GAMES: [&str; 3] = ["Gloom 3", "Zombie Massacre", "Glimmer"];

#[rustfmt::skip]
pub static MONSTERS: [Monster; 10] = [
    Monster {
        figure: Figure::Marine, names: ["MARINE", "GUARD", "TROOPER", "HUSK"], health: 5, harm: 1,
        habits: "Wanders and stops to shoot. Its aim is poor.",
    },
    Monster {
        figure: Figure::Baldy, names: ["SKINHEAD", "ZOMBIE", "ZOMBIE", "BRUTE"], health: 10, harm: 2,
        habits: "Charges at you and punches until you get away. Walk backwards as you fire.",
    },
    Monster {
        figure: Figure::Terra, names: ["ROBOT", "HEAVY GUNNER", "FATZO", "LOADER"], health: 35, harm: 3,
        habits: "Walks slowly and then stands to fire five shots. They are slow enough to sidestep.",
    },
    Monster {
        figure: Figure::Lizard, names: ["RAPTOR", "THIN ZOMBIE", "SKINNY", "SKITTER"], health: 10, harm: 2,
        habits: "Charges faster than you can run and strikes again and again.",
    },
    Monster {
        figure: Figure::Ghoul, names: ["GHOUL", "GHOST", "GHOST", "WISP"], health: 5, harm: 3,
        habits: "Floats through walls and shoots at you. Its touch does no harm.",
    },
    Monster {
        figure: Figure::Troll, names: ["TROLL", "SCIENTIST", "JAMES", "TROLL"], health: 18, harm: 3,
        habits: "Charges faster than you can run and hits hard. Keep it at a distance.",
    },
    Monster {
        figure: Figure::Phantom, names: ["PHANTOM", "GREEN ZOMBIE", "ZOMBOID", "WARDEN"], health: 10, harm: 3,
        habits: "Moves quickly and stops to shoot straight at you. Keep sidestepping.",
    },
    Monster {
        figure: Figure::Demon, names: ["DEMON", "COMMANDO", "ZOCOM", "DEMON"], health: 25, harm: 3,
        habits: "Stands and fires all five weapons in turn along one line. Step out of it.",
    },
    Monster {
        figure: Figure::Deathhead, names: ["DEATH HEAD", "FLYING HEAD", "FLYING HEAD", "DEATH HEAD"],
        health: 35, harm: 3,
        habits: "Flies in circles and then rams you. When you wound it it drags you towards it.",
    },
    Monster {
        figure: Figure::Dragon, names: ["DRAGON", "BOSS ZOMBIE", "BOSS ZOMBIE", "MOTH"], health: 250, harm: 10,
        habits: "Its shots follow you and cost 3 but can be shot down. Its touch is worse. Its death ends the level.",
    },
];

const WEAPONS: [(&str, &str); 5] = [
    ("WEAPON 1", "The weakest. A hit does 1 damage."),
    ("WEAPON 2", "A hit does 2 damage and can pass through weak monsters."),
    ("WEAPON 3", "A hit does 2 damage. Its fast shots can pass through monsters."),
    ("WEAPON 4", "A hit does 3 damage. Its fast shots can pass through monsters."),
    ("WEAPON 5", "A hit does 5 damage. Its slow shots can pass through monsters."),
];

/// Stands for the key that opens the map.
pub const MAP_KEY: &str = "{map}";
pub const SECTIONS_HINT: &str = "Its figures are for the original difficulty.";

fn monster(figure: Figure) -> Option<&'static Monster> {
    MONSTERS.iter().find(|monster| monster.figure == figure)
}

/// What the game in hand calls whoever wears a figure.
pub fn monster_name(figure: Figure, assets: &Assets) -> &'static str {
    let game = RENAMING_GAMES
        .iter()
        .position(|&title| assets.id.name.starts_with(title))
        .map_or(0, |place| place + 1);
    monster(figure).map_or("RIVAL", |monster| monster.names[game])
}

impl Section {
    pub fn name(self) -> &'static str {
        match self {
            Self::Basics => "HOW TO PLAY",
            Self::Screen => "THE SCREEN",
            Self::Weapons => "WEAPONS",
            Self::Pickups => "PICKUPS",
            Self::Monsters => "MONSTERS",
        }
    }
}

impl Topic {
    pub fn words(self, assets: &Assets) -> Words<'_> {
        let (name, brief, more) = match self {
            Self::Basic(Basic::Goal) => (
                "FIND THE EXIT",
                "Walk into a level's exit to end it. You need not kill every monster.",
                "You keep your health and weapon and lives for the next level.",
            ),
            Self::Basic(Basic::Doors) => (
                "DOORS AND SWITCHES",
                "No button opens things. Just walk into a door or a switch or a teleport.",
                "A door that stays shut is opened from elsewhere. Some doors look like walls.",
            ),
            Self::Basic(Basic::Map) => (
                "THE MAP",
                "It shows what you have seen. Open it with the {map} key or B on a gamepad or the map button on a touch screen.",
                "If you are lost choose Show the way in the pause menu and follow the arrow.",
            ),
            Self::Basic(Basic::Fighting) => (
                "FIGHTING",
                "You never run out of shots. Sidestep as you fire and most monsters will miss.",
                "Keep clear of moving walls. They can crush you.",
            ),
            Self::Basic(Basic::Dying) => (
                "DYING",
                "Your next life begins at the level's start. Doors stay open and the dead stay dead.",
                "You keep your weapon but lose its boosts. You can also rewind and try again.",
            ),
            Self::Gauge(Gauge::Health) => {
                ("HEALTH BAR", "You have 25 points when whole. At none you lose a life.", "")
            }
            Self::Gauge(Gauge::Weapon) => (
                "WEAPON AND BOOSTS",
                "The symbol shows which weapon you hold. Each boost adds another and makes it fire faster.",
                "Five is the most. They are not ammunition.",
            ),
            Self::Gauge(Gauge::Lives) => {
                ("LIVES", "One symbol for each life. That counts the one you are using.", "")
            }
            Self::Gauge(Gauge::Mega) => ("MEGA BAR", "The time that is left of your mega weapon.", ""),
            Self::Gauge(Gauge::Messages) => ("MESSAGES", "What you have picked up and what has run out.", ""),
            Self::Weapon(number) => {
                let (name, brief) = WEAPONS[usize::from(number).min(WEAPONS.len() - 1)];
                (name, brief, "It hops on the floor. Taking it replaces any other weapon and its boosts.")
            }
            Self::Boost => (
                "WEAPON BOOST",
                "Another of the weapon that you hold makes it fire faster. Taking a different one loses the boosts.",
                "Four boosts is the most.",
            ),
            Self::Mega => (
                "MEGA WEAPON",
                "Each boost past the fourth gives you ten seconds of double shots.",
                "With 35 seconds or more in hand you fire three at once.",
            ),
            Self::Health => (
                "HEALTH",
                "Gives back 5 of your 25 points of health.",
                "It is used up even if you are whole. Leave it for later then.",
            ),
            Self::Thermo => (
                if assets.id.name == "Zombie Massacre" { "INFRA RED GLASSES" } else { "THERMO GLASSES" },
                "For a minute you see monsters through walls.",
                "A powerup's seconds count down at the top left unless you turn the timers off.",
            ),
            Self::Invisibility => (
                "INVISIBILITY",
                "For a minute monsters must guess where you are. They can still hit you.",
                "",
            ),
            Self::Hyper => (
                "HYPER",
                "For half a minute you are a giant. You are no harder to hurt.",
                "It looks just like health.",
            ),
            Self::Bounce => (
                "BOUNCY BULLETS",
                "Your shots bounce off walls once more.",
                "You can take three. They last until you die or leave the level.",
            ),
            Self::Monster(figure) => {
                (monster_name(figure, assets), monster(figure).map_or("", |monster| monster.habits), "")
            }
        };
        let words = &assets.words;
        Words { name: words.get(name), brief: words.get(brief), more: words.get(more) }
    }

    /// The paragraphs of its card.
    pub fn text(self, assets: &Assets) -> String {
        let Words { brief, more, .. } = self.words(assets);
        let figures = if let Self::Monster(figure) = self { monster(figure) } else { None };
        match figures {
            Some(Monster { health, harm, .. }) => {
                let figures = assets
                    .words
                    .fill("Its health: {health}. Its worst hit costs you: {harm}.", &[health, harm]);
                [brief, "\n", &figures].concat()
            }
            None => [brief, "\n", more].concat().trim_end().to_owned(),
        }
    }
}
