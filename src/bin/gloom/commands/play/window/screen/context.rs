//! Opens a window with a context of OpenGL 3.3, or else OpenGL ES 3.0.
#![allow(unsafe_code)]

use std::error::Error;
use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use glow::HasContext;
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

/// It is current on this thread for as long as it exists.
pub struct Context {
    pub gl: Rc<glow::Context>,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub window: Rc<Window>,
}

/// The plainest, since the picture needs neither depth nor samples.
fn choose(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let cost = |config: &Config| {
        (!config.hardware_accelerated(), config.num_samples(), config.alpha_size(), config.depth_size())
    };
    // glutin-winit leaves no other way to say that there is none.
    configs.min_by_key(cost).unwrap_or_else(|| resume_unwind(Box::new(())))
}

impl Context {
    pub fn open(events: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self, Box<dyn Error>> {
        let template =
            ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let built = catch_unwind(AssertUnwindSafe(|| builder.build(events, template, choose)));
        let (window, config) = built.map_err(|_| "the driver has no format for a window")??;
        let (window, display) = (Rc::new(window.ok_or("there is no window")?), config.display());
        let handle = window.window_handle()?.as_raw();
        let create = |api| {
            let attributes = ContextAttributesBuilder::new().with_context_api(api).build(Some(handle));
            // SAFETY: the handle is that of a window which outlives the context.
            unsafe { display.create_context(&config, &attributes) }
        };
        let context = create(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .or_else(|_| create(ContextApi::Gles(Some(Version::new(3, 0)))))?;
        let attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the surface too.
        let surface = unsafe { display.create_window_surface(&config, &attributes)? };
        let context = context.make_current(&surface)?;
        // Where it cannot wait for the display, the loop's own clock keeps the rate.
        _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        // SAFETY: the context is current, and the addresses are its display's.
        let gl = unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
        // An old driver for Windows gives what it has, whatever it is asked for.
        let version = gl.version();
        if (version.major, version.minor) < (3, if version.is_embedded { 0 } else { 3 }) {
            return Err(format!("the driver has only version {}.{}", version.major, version.minor).into());
        }
        Ok(Self { gl: Rc::new(gl), surface, context, window })
    }

    pub fn resize(&self, size: [u32; 2]) {
        let [width, height] = size.map(|length| NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN));
        self.surface.resize(&self.context, width, height);
    }

    pub fn swap(&self) -> glutin::error::Result<()> {
        self.surface.swap_buffers(&self.context)
    }
}
