//! Compiles the shaders for one set of effects, without waiting for the driver.

use std::ops::Index;

use super::effects::Effects;
use super::gpu::{Gl, Gpu, Program, SAMPLERS, Shader};

/// The GLSL in `shaders`. The page downloads it only for those who choose Rebirth.
pub trait ShaderSources {
    /// A family's vertex or fragment shader, which starts with these lines.
    fn source(&self, family: &str, is_fragment: bool, defines: &str) -> String;
}

/// What a program draws.
#[derive(Clone, Copy)]
pub enum Job {
    Surfaces,
    Cutouts,
    Tints,
    Skirts,
    Sprites,
    Thermal,
    Discs,
    Finish,
    Shrink,
    Across,
    Down,
}

/// Each job's family of shaders, and the name that is defined for it. The bloom's three come last.
const SHADERS: [(&str, &str); 11] = [
    ("wall", "SURFACES"),
    ("wall", "CUTOUTS"),
    ("wall", "TINTS"),
    ("skirt", "SKIRTS"),
    ("sprite", "SPRITES"),
    ("sprite", "THERMAL"),
    ("disc", "DISCS"),
    ("screen", "FINISH"),
    ("screen", "SHRINK"),
    ("screen", "ACROSS"),
    ("screen", "DOWN"),
];

pub struct Programs {
    pub effects: Effects,
    gl: Gl,
    all: Vec<(Program, [Shader; 2])>,
}

impl Programs {
    /// Sets the driver to work. [`Self::finish`] must follow before they are used.
    pub fn start(gpu: &Gpu, sources: &dyn ShaderSources, effects: Effects) -> Result<Self, String> {
        let start = |&(family, name): &(&str, &str)| {
            let defines = [&effects.defines(), "#define ", name, "\n"].concat();
            let program = gpu.create_program()?;
            let shaders = [gpu.create_shader(Gl::VERTEX_SHADER)?, gpu.create_shader(Gl::FRAGMENT_SHADER)?];
            for (shader, is_fragment) in shaders.iter().zip([false, true]) {
                gpu.shader_source(shader, &sources.source(family, is_fragment, &defines));
                gpu.compile_shader(shader);
                gpu.attach_shader(&program, shader);
            }
            gpu.link_program(&program);
            Some((program, shaders))
        };
        let count = if effects.bloom { SHADERS.len() } else { Job::Shrink as usize };
        let all = SHADERS[..count].iter().map(start).collect::<Option<_>>();
        Ok(Self { effects, gl: Gl::clone(gpu), all: all.ok_or("the graphics context was lost")? })
    }

    /// Whether the driver says that it is still at work.
    pub fn are_busy(&self, gpu: &Gpu) -> bool {
        self.all.iter().any(|(program, _)| gpu.is_compiling(program))
    }

    /// Waits for the driver. The error is its log.
    pub fn finish(self, gpu: &Gpu) -> Result<Self, String> {
        for (program, shaders) in &self.all {
            if !gpu.is_linked(program) {
                let logs = shaders.iter().filter_map(|shader| gpu.get_shader_info_log(shader));
                return Err(logs.chain(gpu.get_program_info_log(program)).collect());
            }
            gpu.use_program(Some(program));
            for (unit, name) in (0..).zip(SAMPLERS) {
                gpu.uniform1i(gpu.get_uniform_location(program, name).as_ref(), unit);
            }
        }
        Ok(self)
    }
}

impl Index<Job> for Programs {
    type Output = Program;

    fn index(&self, job: Job) -> &Program {
        &self.all[job as usize].0
    }
}

impl Drop for Programs {
    fn drop(&mut self) {
        for (program, shaders) in &self.all {
            self.gl.delete_program(Some(program));
            for shader in shaders {
                self.gl.delete_shader(Some(shader));
            }
        }
    }
}
