//! Notes to periods, and to the part of a waveform that plays them.

use crate::audio::paula::Span;
use crate::formats::med::{Instrument, Waveform};

/// ProTracker's three octaves for finetunes −8 to 7. No one formula gives their rounding.
#[rustfmt::skip]
const PERIODS: [[u16; 36]; 16] = [
    [907, 856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, 428, 404, 381, 360, 339,
     320, 302, 285, 269, 254, 240, 226, 214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120],
    [900, 850, 802, 757, 715, 675, 636, 601, 567, 535, 505, 477, 450, 425, 401, 379, 357, 337,
     318, 300, 284, 268, 253, 238, 225, 212, 200, 189, 179, 169, 159, 150, 142, 134, 126, 119],
    [894, 844, 796, 752, 709, 670, 632, 597, 563, 532, 502, 474, 447, 422, 398, 376, 355, 335,
     316, 298, 282, 266, 251, 237, 223, 211, 199, 188, 177, 167, 158, 149, 141, 133, 125, 118],
    [887, 838, 791, 746, 704, 665, 628, 592, 559, 528, 498, 470, 444, 419, 395, 373, 352, 332,
     314, 296, 280, 264, 249, 235, 222, 209, 198, 187, 176, 166, 157, 148, 140, 132, 125, 118],
    [881, 832, 785, 741, 699, 660, 623, 588, 555, 524, 494, 467, 441, 416, 392, 370, 350, 330,
     312, 294, 278, 262, 247, 233, 220, 208, 196, 185, 175, 165, 156, 147, 139, 131, 123, 117],
    [875, 826, 779, 736, 694, 655, 619, 584, 551, 520, 491, 463, 437, 413, 390, 368, 347, 328,
     309, 292, 276, 260, 245, 232, 219, 206, 195, 184, 174, 164, 155, 146, 138, 130, 123, 116],
    [868, 820, 774, 730, 689, 651, 614, 580, 547, 516, 487, 460, 434, 410, 387, 365, 345, 325,
     307, 290, 274, 258, 244, 230, 217, 205, 193, 183, 172, 163, 154, 145, 137, 129, 122, 115],
    [862, 814, 768, 725, 684, 646, 610, 575, 543, 513, 484, 457, 431, 407, 384, 363, 342, 323,
     305, 288, 272, 256, 242, 228, 216, 203, 192, 181, 171, 161, 152, 144, 136, 128, 121, 114],
    [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, 428, 404, 381, 360, 339, 320,
     302, 285, 269, 254, 240, 226, 214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113],
    [850, 802, 757, 715, 674, 637, 601, 567, 535, 505, 477, 450, 425, 401, 379, 357, 337, 318,
     300, 284, 268, 253, 239, 225, 213, 201, 189, 179, 169, 159, 150, 142, 134, 126, 119, 113],
    [844, 796, 752, 709, 670, 632, 597, 563, 532, 502, 474, 447, 422, 398, 376, 355, 335, 316,
     298, 282, 266, 251, 237, 224, 211, 199, 188, 177, 167, 158, 149, 141, 133, 125, 118, 112],
    [838, 791, 746, 704, 665, 628, 592, 559, 528, 498, 470, 444, 419, 395, 373, 352, 332, 314,
     296, 280, 264, 249, 235, 222, 209, 198, 187, 176, 166, 157, 148, 140, 132, 125, 118, 111],
    [832, 785, 741, 699, 660, 623, 588, 555, 524, 495, 467, 441, 416, 392, 370, 350, 330, 312,
     294, 278, 262, 247, 233, 220, 208, 196, 185, 175, 165, 156, 147, 139, 131, 124, 117, 110],
    [826, 779, 736, 694, 655, 619, 584, 551, 520, 491, 463, 437, 413, 390, 368, 347, 328, 309,
     292, 276, 260, 245, 232, 219, 206, 195, 184, 174, 164, 155, 146, 138, 130, 123, 116, 109],
    [820, 774, 730, 689, 651, 614, 580, 547, 516, 487, 460, 434, 410, 387, 365, 345, 325, 307,
     290, 274, 258, 244, 230, 217, 205, 193, 183, 172, 163, 154, 145, 137, 129, 122, 115, 109],
    [814, 768, 725, 684, 646, 610, 575, 543, 513, 484, 457, 431, 407, 384, 363, 342, 323, 305,
     288, 272, 256, 242, 228, 216, 204, 192, 181, 171, 161, 152, 144, 136, 128, 121, 114, 108],
];

/// For instruments of 2 to 7 octaves, and each of the six octaves of notes: which recording plays it,
/// counted from the shortest, and in which octave of the period table.
const OCTAVES: [[(u8, u8); 6]; 6] = [
    [(1, 0), (1, 1), (0, 1), (0, 2), (0, 3), (0, 3)],
    [(2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 3)],
    [(3, 0), (3, 1), (2, 1), (2, 2), (1, 2), (0, 2)],
    [(4, 1), (3, 1), (2, 1), (1, 1), (1, 2), (0, 2)],
    [(5, 1), (4, 1), (3, 1), (2, 1), (1, 1), (0, 1)],
    [(6, 1), (5, 1), (4, 1), (3, 1), (2, 1), (1, 1)],
];

/// The period of a note, counted from C-1 as 0. Octaves above the third repeat the third.
pub fn period(finetune: i8, note: i8) -> u16 {
    let note = if note < 0 { note.rem_euclid(12) } else { note } as usize;
    PERIODS[(finetune + 8) as usize][if note < 36 { note } else { 24 + note % 12 }]
}

/// A note as Paula needs it.
pub struct Note {
    /// Its index in the period table.
    pub pitch: i8,
    /// What plays first.
    pub attack: Span,
    /// What repeats after that.
    pub repeat: Option<Span>,
}

impl Note {
    /// Plays `note` from `skip` bytes into the sound, or from its start if it is not that long.
    pub fn new(instrument: &Instrument, waveform: Waveform, note: i8, skip: u32) -> Self {
        let note = match note {
            ..0 => note.rem_euclid(12),
            0..=62 => note,
            _ => note - 12,
        };
        let (pitch, recording, shortest) = match usize::from(waveform.octaves).checked_sub(2) {
            None => (note, 0, waveform.length),
            Some(row) => {
                let (recording, octave) = OCTAVES[row][(note / 12).min(5) as usize];
                (note % 12 + 12 * octave as i8, recording, waveform.length / ((1 << waveform.octaves) - 1))
            }
        };
        let base = waveform.offset + shortest * ((1 << recording) - 1);
        let end = base + (shortest << recording);
        let start = if base + skip < end { base + skip } else { base };
        let repeat = Span {
            start: base + 2 * u32::from(instrument.loop_start << recording),
            words: instrument.loop_length << recording,
        };
        let repeat = (repeat.words > 1 && repeat.end() > start).then_some(repeat);
        let words = (repeat.map_or(end, Span::end) - start) / 2;
        Self { pitch, attack: Span { start, words: words as u16 }, repeat }
    }
}
