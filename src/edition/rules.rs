//! The numbers in the simulation that differ between the engines.

/// An edition's part of the rules. All that is not here is the same in every edition.
#[derive(Clone, Copy)]
pub struct Rules {
    /// What a tick of walking adds to the head's bob (`moveplayer`).
    pub bob_step: i16,
    /// The length of the bob's cycle, a power of two. A footstep sounds a quarter of the way through it.
    pub bob_cycle: i16,
    /// What a tick of standing adds to the bob, until the head is level (`unbounce`).
    pub settle_step: i16,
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
}

impl Rules {
    /// The rules of `gloom.s`.
    pub const OF_1995: Self = Self {
        bob_step: 20,
        bob_cycle: 256,
        settle_step: 30,
        footstep_volume: 16,
        full_pixelation: 24,
        teleport_speed: 2,
        partner_exit_speed: 2,
        message_padding: 0,
    };

    /// The rules of the engine that Gloom Deluxe, Gloom 3 and Zombie Massacre ran on.
    pub const LATER: Self = Self {
        bob_step: 10,
        bob_cycle: 128,
        settle_step: 15,
        footstep_volume: 48,
        full_pixelation: 32,
        teleport_speed: 1,
        partner_exit_speed: 1,
        message_padding: 32,
    };
}
