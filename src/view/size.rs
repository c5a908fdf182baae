//! The width and height of a frame.

use std::fmt;
use std::str::FromStr;

/// A frame's width and height in pixels, from 320×240 to 3840×2160, or upright to 2160×3840.
///
/// ```
/// use gloom::Size;
///
/// let size: Size = "1920x1080".parse()?;
/// assert_eq!((size.width(), size.height()), (1920, 1080));
/// assert!(Size::new(7680, 4320).is_err());
/// # Ok::<(), gloom::SizeError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size([usize; 2]);

/// Why there is no such [`Size`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not two whole numbers with an `x` between them.
    #[error("a size is a width and a height in pixels, such as 1920x1080")]
    Malformed,
    /// It is narrower or lower than the original's screen.
    #[error("the smallest size is 320x240")]
    TooSmall,
    /// It is past the limit.
    #[error("the largest size is 3840x2160, or 2160x3840 upright")]
    TooLarge,
}

impl Size {
    /// 320×240: the default, and the only size that the exact renderers draw.
    pub const ORIGINAL: Self = Self([320, 240]);
    /// 3840×2160. A size must fit in this, or in this turned upright.
    pub const LARGEST: Self = Self([3840, 2160]);

    /// Checks a width and a height against the limits.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        if width.max(height) > Self::LARGEST.width() || width.min(height) > Self::LARGEST.height() {
            Err(SizeError::TooLarge)
        } else if width < Self::ORIGINAL.width() || height < Self::ORIGINAL.height() {
            Err(SizeError::TooSmall)
        } else {
            Ok(Self([width, height]))
        }
    }

    /// How many columns it has.
    pub const fn width(self) -> usize {
        self.0[0]
    }

    /// How many rows it has.
    pub const fn height(self) -> usize {
        self.0[1]
    }

    /// The width times the height.
    pub const fn pixels(self) -> usize {
        self.width() * self.height()
    }

    /// How many times the original's screen can be enlarged, and still fit in a width and a height.
    pub(crate) fn room_in([width, height]: [usize; 2]) -> f32 {
        (width as f32 / Self::ORIGINAL.width() as f32).min(height as f32 / Self::ORIGINAL.height() as f32)
    }

    /// The size of a shape that has just room for the original's screen enlarged so many `times`, or the nearest
    /// within the limits.
    pub(crate) fn of_shape(shape: [usize; 2], times: f32) -> Self {
        let [width, height] = shape.map(|length| length.max(1));
        let scale = (times.max(1.0) / Self::room_in([width, height]))
            .min(Self::LARGEST.width() as f32 / width.max(height) as f32)
            .min(Self::LARGEST.height() as f32 / width.min(height) as f32);
        let [width, height] = [width, height].map(|length| (length as f32 * scale + 0.5) as usize);
        Self([width.max(Self::ORIGINAL.width()), height.max(Self::ORIGINAL.height())])
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::ORIGINAL
    }
}

impl From<Size> for [usize; 2] {
    fn from(size: Size) -> Self {
        size.0
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let length = |digits: &str| {
            let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
            // Digits fail to parse only if there are too many of them.
            is_number.then(|| digits.parse().unwrap_or(usize::MAX)).ok_or(SizeError::Malformed)
        };
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Malformed)?;
        Self::new(length(width)?, length(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.width(), self.height())
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;

    #[test]
    fn a_size_within_the_limits_reads_as_it_is_written() {
        for text in ["320x240", "321x241", "3840x2160", "3840x1080", "1080x2340", "2160x3840"] {
            assert_eq!(text.parse::<Size>().unwrap().to_string(), text);
        }
        assert_eq!(["640X480", "640×480"].map(str::parse), [Size::new(640, 480); 2]);
    }

    #[test]
    fn any_other_is_refused_with_its_reason() {
        let refusals: [(_, &[&str]); 3] = [
            (SizeError::TooSmall, &["319x240", "320x239", "240x320", "0x0"]),
            (SizeError::TooLarge, &["3841x2160", "3840x2161", "2161x2161", "99999999999999999999999x240"]),
            (
                SizeError::Malformed,
                &["", "x", "640", "640x", "-640x480", "+640x480", "640.5x480", "640x480x2"],
            ),
        ];
        for (error, texts) in refusals {
            for text in texts {
                assert_eq!(text.parse::<Size>(), Err(error), "{text}");
            }
        }
    }

    #[test]
    fn every_shape_has_a_size_within_the_limits() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let shape = [(); 2].map(|()| random.usize(..9000) >> random.u32(..8));
            let size = Size::of_shape(shape, random.f32() * 20.0);
            assert_eq!(Size::new(size.width(), size.height()), Ok(size), "{shape:?}");
            if let Ok(own) = Size::new(shape[0], shape[1]) {
                assert_eq!(Size::of_shape(shape, Size::room_in(shape)), own);
            }
        }
    }
}
