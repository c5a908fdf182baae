//! How large the two layers of a sharp picture are, and where one lies on the other.

use crate::ui::settings::{Setting, Settings};
use crate::view::Size;

/// The screen of a host that shows the layers itself, which the options Resolution and Shape refer to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Display {
    /// The width and height that the picture may fill, in the screen's own pixels.
    pub room: [usize; 2],
    /// The percentage of those at which the host can keep up with the screen's rate.
    pub automatic_scale: u8,
}

/// The view is stretched over the whole picture. The canvas lies in its middle, enlarged by a whole number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    /// What the canvas is laid out for. The automatic resolution leaves it alone, so that the HUD keeps still.
    pub picture: Size,
    /// The size at which a level is drawn.
    pub view: Size,
}

impl Layout {
    /// What the settings ask for. `None` is the exact renderers' picture, which has one layer.
    pub(crate) fn choose(settings: &Settings, display: Option<Display>) -> Option<Self> {
        let fixed = |size| (size != Size::ORIGINAL).then_some(Self { picture: size, view: size });
        if let Some(size) = settings.size {
            return fixed(size);
        }
        let Display { room, automatic_scale } = display?;
        let shape = if settings.is_on(Setting::Shape) { room } else { Size::ORIGINAL.into() };
        let scale = match settings.get(Setting::Resolution) {
            "display" => 1.0,
            "auto" => f32::from(automatic_scale) / 100.0,
            "3x" => return fixed(Size::of_shape(shape, 3.0)),
            "2x" => return fixed(Size::of_shape(shape, 2.0)),
            _ => return fixed(Size::of_shape(shape, 1.0)),
        };
        let picture = Size::of_shape(shape, Size::room_in(room));
        Some(Self { picture, view: Size::of_shape(picture.into(), Size::room_in(picture.into()) * scale) })
    }

    /// How many of the picture's pixels lie along one of the canvas's.
    pub fn zoom(self) -> usize {
        Size::room_in(self.picture.into()) as usize
    }

    /// The canvas that covers the picture. It overhangs each edge by less than one of its pixels, because even
    /// lengths keep its middle, and the line between two players, on the picture's.
    pub(crate) fn overlay(self) -> [usize; 2] {
        <[usize; 2]>::from(self.picture).map(|length| length.div_ceil(self.zoom()).next_multiple_of(2))
    }

    /// Across and down, for a canvas of this size.
    pub(crate) fn axes(self, canvas: [usize; 2]) -> [Axis; 2] {
        let [picture, view] = [self.picture, self.view].map(<[usize; 2]>::from);
        [0, 1].map(|axis| {
            let [picture, view, zoom] = [picture[axis], view[axis], self.zoom()].map(|length| length as i32);
            Axis { picture, view, zoom, margin: (picture - canvas[axis] as i32 * zoom) / 2 }
        })
    }
}

/// Turns places on the canvas into places in the view, and back, in one direction.
#[derive(Clone, Copy)]
pub struct Axis {
    picture: i32,
    view: i32,
    zoom: i32,
    /// From the picture's edge to the canvas's.
    margin: i32,
}

impl Axis {
    /// The view's pixel at which one of the canvas's starts.
    pub fn to_view(self, on_canvas: usize) -> usize {
        let in_picture = (self.margin + on_canvas as i32 * self.zoom).clamp(0, self.picture);
        (in_picture * self.view / self.picture) as usize
    }

    /// The canvas's pixel over one of the view's. Either may be off its layer.
    pub fn to_canvas(self, in_view: i32) -> i32 {
        let in_picture = in_view.clamp(-1, self.view) * self.picture / self.view;
        (in_picture - self.margin).div_euclid(self.zoom)
    }
}
