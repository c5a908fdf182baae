//! What differs between the engines' simulations: numbers, and choices between twin routines.

/// An edition's part of the rules. All that is not here is the same in every edition.
#[derive(Clone, Copy)]
pub struct Rules {
    /// What a tick of walking adds to the head's bob (`moveplayer`).
    pub bob_step: i16,
    /// The length of the bob's cycle, a power of two. A footstep sounds a quarter of the way through it.
    pub bob_cycle: i16,
    /// What a tick of standing adds to the bob, until the head is level (`unbounce`).
    pub settle_step: i16,
    /// When that is.
    pub settling: Settling,
    /// A footstep's volume, out of 64.
    pub footstep_volume: u8,
    /// How far the view has broken up when a teleport or the exit takes effect (`playertimers`).
    pub full_pixelation: i16,
    /// What a tick adds to that in a teleport (`exec_teleport`). It must divide `full_pixelation`.
    pub teleport_speed: i16,
    /// The same for the partner of the player who reaches the exit (`checkevent`).
    pub partner_exit_speed: i16,
    /// What `ob_messlen` holds beyond the number of letters in a message (`message`).
    pub message_padding: i16,
    /// How long a message lasts.
    pub messages: Messages,
    /// Whether the joysticks are still read while the level ends (`readjoys`).
    pub reads_input_while_leaving: bool,
    /// Whether the players have a gun in view. Their shots then start at it, hidden, and `ob_hyper` times its
    /// flash, which leaves the hyper pick-up nothing to give (`checkfire`, `playertimers`).
    pub has_gun: bool,
    /// How a player dies.
    pub death: Death,
}

/// Where the bob of a player who has stopped comes to rest (`unbounce`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Settling {
    /// On passing a multiple of 128.
    PastLevel,
    /// The same, but a bob that is exactly such a multiple stays as it is.
    PastOrAtLevel,
}

/// What a player's message timer counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Messages {
    /// Down, in each tick that the player is alive (`playertimers`).
    Timed,
    /// Up, in each frame, until the message has scrolled across the panel (`scrollmessage`).
    Scrolled,
}

/// What becomes of a player whose health is gone (`playerdie`, `playerdeath`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Death {
    /// They sink to the floor.
    Sinking,
    /// They burst into gibs, and see from the head as it flies.
    Bursting,
}

impl Rules {
    /// The rules of `gloom.s`.
    pub const OF_1995: Self = Self {
        bob_step: 20,
        bob_cycle: 256,
        settle_step: 30,
        settling: Settling::PastLevel,
        footstep_volume: 16,
        full_pixelation: 24,
        teleport_speed: 2,
        partner_exit_speed: 2,
        message_padding: 0,
        messages: Messages::Timed,
        reads_input_while_leaving: false,
        has_gun: false,
        death: Death::Sinking,
    };

    /// The rules of the engine that Gloom Deluxe, Gloom 3 and Zombie Massacre ran on.
    pub const LATER: Self = Self {
        bob_step: 10,
        bob_cycle: 128,
        settle_step: 15,
        settling: Settling::PastOrAtLevel,
        footstep_volume: 48,
        full_pixelation: 32,
        teleport_speed: 1,
        partner_exit_speed: 1,
        message_padding: 32,
        messages: Messages::Scrolled,
        reads_input_while_leaving: true,
        has_gun: true,
        death: Death::Bursting,
    };
}
