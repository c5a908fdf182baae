//! The block `Frame` in frame.glsl, in the std140 layout.

use zerocopy::{FromZeros, Immutable, IntoBytes};

/// A region of the map has a bit for each.
pub const MAX_LIGHTS: usize = 64;

#[derive(FromZeros, IntoBytes, Immutable)]
#[repr(C)]
pub struct Uniforms {
    pub eye: Eye,
    pub haze: [f32; 3],
    /// In stops.
    pub brightness: f32,
    pub seats: u32,
    padding: [u32; 3],
    pub windows: [[f32; 4]; 2],
    pub ambient: [[f32; 4]; 2],
    pub lights: [Light; MAX_LIGHTS],
}

/// A camera behind a lens.
#[derive(Clone, Copy, Default, FromZeros, IntoBytes, Immutable)]
#[repr(C)]
pub struct Eye {
    pub place: [f32; 3],
    /// The slope at which it looks up.
    pub tilt: f32,
    pub ahead: [f32; 2],
    /// One over the slopes to the window's side and to its top.
    pub focal: [f32; 2],
}

/// Two vectors of the array `lights`.
#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[repr(C)]
pub struct Light {
    pub place: [f32; 3],
    pub reach: f32,
    pub colour: [f32; 3],
    pub padding: f32,
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    /// The name, offset and size of each member of the first block in some GLSL, by the rules of std140.
    fn std140_members(glsl: &str) -> Vec<(String, usize, usize)> {
        let code: String = glsl.lines().flat_map(|line| line.split("//").next()).collect();
        let block = code.split("layout(std140)").nth(1).unwrap().split(['{', '}']).nth(1).unwrap();
        let (mut members, mut end) = (Vec::new(), 0_usize);
        for (kind, names) in block.split(';').filter_map(|declaration| declaration.trim().split_once(' ')) {
            let (size, alignment) = match kind {
                "float" | "int" | "bool" => (4, 4),
                "vec2" => (8, 8),
                "vec3" => (12, 16),
                "vec4" | "ivec4" => (16, 16),
                _ => panic!("the layout of {kind} is not known here"),
            };
            for name in names.split(',').map(str::trim) {
                let (name, size, alignment) = match name.trim_end_matches(']').split_once('[') {
                    Some((array, length)) => (array, 16 * length.parse::<usize>().unwrap(), 16),
                    None => (name, size, alignment),
                };
                let offset = end.next_multiple_of(alignment);
                members.push((name.to_owned(), offset, size));
                end = offset + size;
            }
        }
        members
    }

    #[test]
    fn the_struct_has_the_layout_of_the_shaders_block() {
        let uniforms = Uniforms::new_zeroed();
        macro_rules! members {
            ($($name:ident: $($field:ident).+),+) => {
                [$((stringify!($name).to_owned(), offset_of!(Uniforms, $($field).+), size_of_val(&uniforms.$($field).+))),+]
            };
        }
        let ours = members!(
            eye: eye.place, tilt: eye.tilt, ahead: eye.ahead, focal: eye.focal, haze: haze, brightness: brightness,
            seats: seats, windows: windows, ambient: ambient, lights: lights
        );
        let theirs = std140_members(include_str!("shaders/frame.glsl"));
        assert_eq!(theirs, ours);
        let (_, offset, size) = theirs.last().unwrap();
        assert_eq!(size_of::<Uniforms>(), offset + size);
    }
}
