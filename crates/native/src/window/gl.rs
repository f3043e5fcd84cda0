//! The OpenGL renderer: one texture, and one instanced draw call a frame.
#![expect(unsafe_code)]

use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use glow::HasContext;
use glutin::config::{Config, ConfigTemplateBuilder, GlConfig};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, NotCurrentGlContext, PossiblyCurrentContext, Version,
};
use glutin::display::{GetGlDisplay, GlDisplay};
use glutin::surface::{GlSurface, Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use tilefall_draw::{Atlas, Batch, Colour, Quad, Rect};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

use super::screen::Failure;

/// A quad is three of these: where it goes, where it comes from, and its tint.
const VEC4_BYTES: i32 = 16;

const VERTEX_SHADER: &str = "
layout(location = 0) in vec4 to;
layout(location = 1) in vec4 from;
layout(location = 2) in vec4 colour;
uniform vec2 surface;
out vec2 texel;
flat out vec4 tint;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    texel = from.xy + corner * from.zw;
    tint = vec4(colour.rgb * colour.a, colour.a);
    gl_Position = vec4(((to.xy + corner * to.zw) / surface - 0.5) * vec2(2, -2), 0, 1);
}";

const FRAGMENT_SHADER: &str = "
precision highp float;
uniform sampler2D atlas;
in vec2 texel;
flat in vec4 tint;
out vec4 pixel;
void main() {
    vec4 image = texture(atlas, texel / vec2(textureSize(atlas, 0)));
    pixel = texel.x < -0.5 ? tint : tint * image;
}";

/// Its context stays current on this thread for as long as it lives.
pub(super) struct Gl {
    gl: glow::Context,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    size_uniform: Option<glow::UniformLocation>,
    texture_side: u32,
    instances: Vec<u8>,
}

impl Gl {
    /// Needs OpenGL 3.3, or OpenGL ES 3.0.
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
    ) -> Result<(Self, Window), Failure> {
        // The picker has no way to say that there is nothing to pick but to unwind.
        let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
            configs
                .min_by_key(|config| (config.num_samples(), config.alpha_size()))
                .unwrap_or_else(|| resume_unwind(Box::new(())))
        };
        let (builder, template) = (
            DisplayBuilder::new().with_window_attributes(Some(attributes)),
            ConfigTemplateBuilder::new().with_alpha_size(0),
        );
        let built = catch_unwind(AssertUnwindSafe(|| {
            builder.build(event_loop, template, plainest)
        }));
        let (window, config) = built.map_err(|_| "OpenGL has no usable format")??;
        let (window, display) = (window.ok_or("OpenGL gave no window")?, config.display());
        let handle = Some(window.window_handle()?.as_raw());
        let wanted = |api| {
            ContextAttributesBuilder::new()
                .with_context_api(api)
                .build(handle)
        };
        let [desktop, embedded] = [
            ContextApi::OpenGl(Some(Version::new(3, 3))),
            ContextApi::Gles(Some(Version::new(3, 0))),
        ]
        .map(wanted);
        // SAFETY: `Screen` drops this before the window, and the context is made current before
        // any function is loaded or called.
        let (gl, surface, context, size_uniform) = unsafe {
            let context = display
                .create_context(&config, &desktop)
                .or_else(|_| display.create_context(&config, &embedded))?;
            let surface = display.create_window_surface(
                &config,
                &window.build_surface_attributes(Default::default())?,
            )?;
            let context = context.make_current(&surface)?;
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let size_uniform = prepare(&gl)?;
            (gl, surface, context, size_uniform)
        };
        // Without vertical sync, the host paces the frames itself.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        Ok((
            Self {
                gl,
                surface,
                context,
                size_uniform,
                texture_side: 0,
                instances: Vec::new(),
            },
            window,
        ))
    }

    pub(super) fn show(
        &mut self,
        batch: &mut Batch,
        width: NonZeroU32,
        height: NonZeroU32,
    ) -> Result<(), Failure> {
        self.surface.resize(&self.context, width, height);
        self.upload(&mut batch.atlas);
        self.instances.clear();
        self.instances.extend(
            batch
                .quads()
                .iter()
                .flat_map(instance)
                .flatten()
                .flat_map(f32::to_ne_bytes),
        );
        let (gl, [r, g, b, _]) = (&self.gl, channels(batch.background()));
        // SAFETY: the context is current, and the buffer holds one instance for each quad drawn.
        unsafe {
            gl.viewport(0, 0, width.get() as i32, height.get() as i32);
            gl.uniform_2_f32(
                self.size_uniform.as_ref(),
                width.get() as f32,
                height.get() as f32,
            );
            gl.clear_color(r, g, b, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &self.instances, glow::STREAM_DRAW);
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, batch.quads().len() as i32);
        }
        Ok(self.surface.swap_buffers(&self.context)?)
    }

    /// Sends the rows of the atlas that have changed.
    fn upload(&mut self, atlas: &mut Atlas) {
        let (side, fresh) = (atlas.side(), atlas.take_fresh());
        let top = fresh.iter().map(|region| region.y).min().unwrap_or(0);
        let bottom = fresh
            .iter()
            .map(|region| region.y + region.h)
            .max()
            .unwrap_or(0);
        let rows = |top: u32, bottom: u32| {
            glow::PixelUnpackData::Slice(Some(
                atlas.pixels()[(top * side) as usize..(bottom * side) as usize].as_flattened(),
            ))
        };
        let (target, rgba, bytes, width) = (
            glow::TEXTURE_2D,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            side as i32,
        );
        // SAFETY: the context is current, and each slice holds exactly the rows that are named.
        unsafe {
            if std::mem::replace(&mut self.texture_side, side) != side {
                self.gl.tex_image_2d(
                    target,
                    0,
                    glow::RGBA8 as i32,
                    width,
                    width,
                    0,
                    rgba,
                    bytes,
                    rows(0, side),
                );
            } else if bottom > top {
                self.gl.tex_sub_image_2d(
                    target,
                    0,
                    0,
                    top as i32,
                    width,
                    (bottom - top) as i32,
                    rgba,
                    bytes,
                    rows(top, bottom),
                );
            }
        }
    }
}

fn channels(colour: Colour) -> [f32; 4] {
    [colour.r, colour.g, colour.b, colour.a].map(|channel| f32::from(channel) / 255.0)
}

/// A plain quad comes from outside the atlas.
fn instance(quad: &Quad) -> [[f32; 4]; 3] {
    let vector = |rect: Rect| [rect.x, rect.y, rect.w, rect.h];
    [
        vector(quad.to),
        quad.from.map_or([-1.0, -1.0, 0.0, 0.0], vector),
        channels(quad.tint),
    ]
}

/// Makes and binds, once and for all, the one program, buffer and texture.
///
/// # Safety
/// The context must be current.
unsafe fn prepare(gl: &glow::Context) -> Result<Option<glow::UniformLocation>, Failure> {
    let version = if gl.version().is_embedded {
        "#version 300 es"
    } else {
        "#version 330 core"
    };
    // SAFETY: the caller's promise. The attributes lie within the stride of three vectors.
    unsafe {
        let program = gl.create_program()?;
        for (kind, source) in [
            (glow::VERTEX_SHADER, VERTEX_SHADER),
            (glow::FRAGMENT_SHADER, FRAGMENT_SHADER),
        ] {
            let shader = gl.create_shader(kind)?;
            gl.shader_source(shader, &[version, source].concat());
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(gl.get_program_info_log(program).into());
        }
        gl.use_program(Some(program));
        gl.bind_vertex_array(Some(gl.create_vertex_array()?));
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
        for index in 0..3 {
            gl.enable_vertex_attrib_array(index);
            gl.vertex_attrib_pointer_f32(
                index,
                4,
                glow::FLOAT,
                false,
                3 * VEC4_BYTES,
                index as i32 * VEC4_BYTES,
            );
            gl.vertex_attrib_divisor(index, 1);
        }
        gl.bind_texture(glow::TEXTURE_2D, Some(gl.create_texture()?));
        gl.tex_parameter_i32(
            glow::TEXTURE_2D,
            glow::TEXTURE_MIN_FILTER,
            glow::LINEAR as i32,
        );
        gl.enable(glow::BLEND);
        gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        Ok(gl.get_uniform_location(program, "surface"))
    }
}
