//! The place in a song, and the jumps and loops that move it.

use crate::formats::med::{Block, Module};

/// The next line to play.
#[derive(Default)]
pub struct Cursor {
    /// In the sequence.
    position: usize,
    line: u16,
    /// Set when this line is the block's last, whatever its length.
    leaving: bool,
    /// Where a jump on this line leads.
    target: Option<usize>,
    /// Whether that is the block after the target: a break that follows a jump counts from there.
    past_target: bool,
    next_line: Option<u16>,
    /// Whether the next block starts at `next_line`, and not at its top.
    keep_line: bool,
    loop_line: u16,
    loops_left: u8,
}

impl Cursor {
    pub fn block(&self, module: &Module) -> Block {
        module.sequence[self.position]
    }

    pub fn line(&self) -> u16 {
        self.line
    }

    pub fn jump_to(&mut self, position: u8) {
        (self.leaving, self.target, self.past_target) = (true, Some(position.into()), false);
    }

    pub fn leave_block(&mut self) {
        (self.leaving, self.past_target) = (true, true);
    }

    pub fn leave_block_for(&mut self, line: u8) {
        self.leave_block();
        (self.next_line, self.keep_line) = (Some(line.into()), true);
    }

    pub fn mark_loop(&mut self) {
        self.loop_line = self.line;
    }

    /// Goes back to the mark, `times` times in all.
    pub fn close_loop(&mut self, times: u8) {
        self.loops_left = self.loops_left.checked_sub(1).unwrap_or(times);
        if self.loops_left > 0 {
            self.next_line = Some(self.loop_line);
        }
    }

    /// Moves on from the line just played.
    pub fn advance(&mut self, module: &Module) {
        let line = self.next_line.take().or(self.line.checked_add(1));
        match line.filter(|&line| !self.leaving && line <= self.block(module).last_line) {
            Some(line) => self.line = line,
            None => {
                let position = match self.target {
                    Some(target) => target + usize::from(self.past_target),
                    None => self.position + 1,
                };
                *self = Self {
                    position: if position < module.sequence.len() { position } else { 0 },
                    line: line.filter(|_| self.keep_line).unwrap_or(0),
                    loop_line: self.loop_line,
                    loops_left: self.loops_left,
                    ..Self::default()
                };
            }
        }
    }
}
