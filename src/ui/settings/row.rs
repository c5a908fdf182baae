//! What a row of the options' table holds, and what follows from it.

use super::Setting;

/// The menu that lists an option.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OptionsPage {
    /// The one that leads to the others.
    Main,
    Difficulty,
    Picture,
    Rebirth,
    Comfort,
    /// What shows the way: the automap and the hints.
    Guidance,
    Sound,
    Controls,
}

impl OptionsPage {
    /// Those that the main one leads to, in its order.
    pub const LISTED: [Self; 7] = [
        Self::Picture,
        Self::Rebirth,
        Self::Sound,
        Self::Controls,
        Self::Comfort,
        Self::Guidance,
        Self::Difficulty,
    ];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Main => "OPTIONS",
            Self::Difficulty => "DIFFICULTY AND ASSISTS",
            Self::Picture => "PICTURE",
            Self::Rebirth => "REBIRTH",
            Self::Comfort => "COMFORT",
            Self::Guidance => "MAP AND HINTS",
            Self::Sound => "SOUND",
            Self::Controls => "CONTROLS",
        }
    }
}

/// What a host must be able to do, or the data must have, for an option to be offered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// [`crate::host::Abilities::panels`].
    Panels,
    /// [`crate::host::Abilities::rebirth`].
    Rebirth,
    /// [`crate::host::Abilities::display`].
    Display,
    /// Data that has rules of its own.
    LaterGame,
    /// Data with a gun, its own or a lent one.
    Gun,
}

pub struct Row {
    /// What is stored, and what a host calls the option.
    pub name: &'static str,
    /// What the menu calls it, in the capitals of the game's font.
    pub label: &'static str,
    pub page: OptionsPage,
    /// What it can be set to, as stored. The menu shows a value in capitals, with a space for each hyphen.
    pub values: &'static [&'static str],
    /// The default's place among the values.
    pub default: u8,
    /// The place of the value that "As in 1995" sets. `None` if the original has no say in it, as with a volume.
    pub in_1995: Option<u8>,
    /// What it does, in at most two lines of the small font, which has no comma.
    pub help: &'static str,
    pub needs: Needs,
    /// The values that the menu calls something else, each with its words.
    pub value_labels: &'static [(&'static str, &'static str)],
    /// Whether the menu lists it after the other options of its page, wherever its row is.
    pub is_listed_last: bool,
}

impl Row {
    /// A row with the columns that every option must have. A value that is not among the values does not compile.
    pub(super) const fn new(
        name: &'static str,
        label: &'static str,
        page: OptionsPage,
        values: &'static [&'static str],
        default: &str,
        in_1995: Option<&str>,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            label,
            page,
            values,
            default: place_among(values, default),
            in_1995: match in_1995 {
                Some(value) => Some(place_among(values, value)),
                None => None,
            },
            help,
            needs: Needs::Nothing,
            value_labels: &[],
            is_listed_last: false,
        }
    }
}

const fn place_among(values: &[&str], value: &str) -> u8 {
    let mut place = 0;
    while !values[place].eq_ignore_ascii_case(value) {
        place += 1;
        assert!(place < values.len(), "an option's default and its value in 1995 must be among its values");
    }
    place as u8
}

/// Makes [`Setting`], with a variant for each row.
macro_rules! options {
    ($(
        $(#[doc = $doc:literal])+
        $variant:ident {
            name: $name:literal, label: $label:literal, page: $page:ident,
            values: $values:expr, default: $default:literal, in_1995: $in_1995:expr, help: $help:literal,
            $($column:ident: $entry:expr,)*
        }
    )+) => {
        /// An option.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Setting {
            $($(#[doc = $doc])+ $variant,)+
        }

        impl Setting {
            /// Every option, in the order in which they are stored.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) const fn row(self) -> &'static Row {
                static ROWS: [Row; Setting::ALL.len()] = [$(
                    Row {
                        $($column: $entry,)*
                        ..Row::new($name, $label, OptionsPage::$page, $values, $default, $in_1995, $help)
                    }
                ),+];
                &ROWS[self as usize]
            }
        }
    };
}
pub(super) use options;

impl Setting {
    /// The option that is stored under a name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|setting| setting.name() == name)
    }

    /// The name under which it is stored.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// What it can be set to, as stored.
    pub const fn values(self) -> &'static [&'static str] {
        self.row().values
    }

    /// The options of a page, in the menu's order.
    pub(crate) fn on_page(page: OptionsPage) -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(move |is_last| {
            let is_listed = move |row: &Row| row.page == page && row.is_listed_last == is_last;
            Self::ALL.iter().copied().filter(move |setting| is_listed(setting.row()))
        })
    }

    /// Whether its values go from less to more, and so have two ends.
    pub(super) fn is_scale(self) -> bool {
        self.values().iter().any(|value| value.parse::<u8>().is_ok())
    }
}
