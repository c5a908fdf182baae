//! What the HUD tells a player. A message's length is part of the digested state.

use crate::edition::{Edition, Message, Messages};
use crate::machine::Word;
use crate::world::{Object, World};

/// It goes down by two a tick.
const MESSAGE_TIMER: i16 = 127;

/// Moves each player's message on by a letter, as drawing a frame does in the original (`scrollmessage`).
pub fn scroll(world: &mut World) {
    for &player in &world.players {
        let me = &mut world.mem[player];
        if me.message_timer > 0 {
            me.message_timer += 1;
        }
        if me.message_timer >= me.message_length {
            me.message_timer = Word::ZERO;
        }
    }
}

impl Object {
    /// `message`.
    pub(in crate::world) fn tell(&mut self, message: Message, edition: &Edition) {
        self.message.set(message);
        let letters = (edition.texts.message)(message).len() as i16;
        self.message_length = Word::new(letters + edition.rules.message_padding);
        self.message_timer = match edition.rules.messages {
            Messages::Timed => MESSAGE_TIMER.into(),
            Messages::Scrolled => Word::new(1),
        };
    }

    /// The message that a player's HUD is showing.
    pub fn current_message(&self) -> Option<Message> {
        (self.message_timer > 0).then(|| self.message.get())
    }
}
