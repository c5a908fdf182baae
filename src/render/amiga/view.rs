//! The four ways of fitting the rasteriser's windows on a 320×240 screen.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{HEIGHT, Lens, Placement, Strays, Surface, WIDTH};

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

impl View {
    /// One of `count` windows, from the top, as the traces have it. `surfaces` are the floor and the ceiling.
    pub(crate) fn window(self, number: usize, count: usize, surfaces: [Surface; 2]) -> (Lens, Placement) {
        let small = matches!(self, Self::Amiga | Self::AmigaFull);
        let (width, height, zoom) = match self {
            Self::Deluxe | Self::Wide => (WIDTH, HEIGHT / count, 1),
            _ if count > 1 => (66, 60, 2),
            Self::Amiga => (90, 90, 2),
            Self::AmigaFull => (106, 80, 3),
        };
        let [floor, ceiling] = if small && count > 1 { [Surface::Off; 2] } else { surfaces };
        let focal_shift = if self == Self::Deluxe { 7 } else { 6 };
        let strays = if small { Strays::Flash } else { Strays::SkipSideways };
        let top = (HEIGHT - count * height * zoom) / 2 + number * height * zoom;
        (
            Lens { width, height, focal_shift, floor, ceiling, strays },
            Placement { left: (WIDTH - width * zoom) / 2, top, zoom },
        )
    }
}
