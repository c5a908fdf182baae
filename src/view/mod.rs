//! The choices of how Classic draws a level, which the options, the hosts and a replay's header name.

mod size;

pub use size::{Size, SizeError};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// A window size and a projection.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum View {
    /// 320×240, with Gloom Deluxe's longer lens.
    #[default]
    Deluxe,
    /// 320×240, with the 1995 lens.
    Wide,
    /// The default 1995 window: 90×90 pixels of double size.
    Amiga,
    /// The full-screen 1995 window: 106×80 pixels of triple size.
    AmigaFull,
}

/// How a floor or a ceiling is drawn (`floorflag`, `roofflag`).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Surface {
    /// With its picture.
    #[default]
    Textured,
    /// In one colour that darkens with distance.
    Shaded,
    /// Black.
    Off,
}
