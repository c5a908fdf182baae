//! The shaders for a native host. www/rebirth/shaders.ts joins the same files for the page.

use super::ShaderSources;

macro_rules! glsl {
    ($($file:literal),+) => {
        concat!($(include_str!(concat!("shaders/", $file))),+)
    };
}

/// The language of a context's shaders.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// That of OpenGL 3.3.
    Desktop,
    /// That of OpenGL ES 3.0, which is WebGL2's.
    Embedded,
}

impl Dialect {
    /// Makes a shader of code that is written for OpenGL ES 3.0, and has no `#version` line.
    pub fn shader(self, code: &str) -> String {
        let version = if self == Self::Embedded { "#version 300 es" } else { "#version 330 core" };
        // GLSL 3.30 has no use for a precision, and allows none for a sampler.
        let lines = code.lines().filter(|line| self == Self::Embedded || !line.starts_with("precision "));
        std::iter::once(version).chain(lines).flat_map(|line| [line, "\n"]).collect()
    }
}

/// Rebirth's shaders, as they are built into the program.
pub struct Sources(pub Dialect);

impl ShaderSources for Sources {
    fn source(&self, family: &str, is_fragment: bool, defines: &str) -> String {
        let stages = match family {
            "wall" => [glsl!("wall.vert"), glsl!("light.glsl", "wall.frag")],
            "skirt" => [glsl!("skirt.vert"), glsl!("skirt.frag")],
            "disc" => [glsl!("kinds.glsl", "sprite.vert"), glsl!("kinds.glsl", "disc.frag")],
            "sprite" => [
                glsl!("kinds.glsl", "light.glsl", "sprite.vert"),
                glsl!("kinds.glsl", "light.glsl", "sprite.frag"),
            ],
            "screen" => [glsl!("screen.vert"), glsl!("screen.frag")],
            _ => unreachable!("there are no shaders for {family}"),
        };
        self.0.shader(&[defines, glsl!("frame.glsl"), stages[usize::from(is_fragment)]].concat())
    }
}
