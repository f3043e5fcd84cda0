//! The OpenGL renderer: one texture, and one instanced draw call a frame.
#![expect(unsafe_code)]

use std::num::NonZeroU32;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use glow::{HasContext, PixelUnpackData};
use glutin::config::{Config, ConfigTemplateBuilder, GlConfig};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, NotCurrentContext, NotCurrentGlContext,
    PossiblyCurrentContext, Version,
};
use glutin::display::{GetGlDisplay, GlDisplay};
use glutin::surface::{GlSurface, Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use tilefall_draw::{Atlas, Batch, Colour, Quad, Rect};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

use super::error::ScreenError;

/// A quad's instance is three vectors: where it goes, where in the atlas it is from, and its tint.
const VECTORS_A_QUAD: i32 = 3;
const FLOATS_A_VECTOR: i32 = 4;
const VECTOR_BYTES: i32 = FLOATS_A_VECTOR * size_of::<f32>() as i32;
const CORNERS_A_QUAD: i32 = 4;
/// The source of a quad of plain colour. The fragment shader knows it by its negative x.
const OUTSIDE_ATLAS: [f32; 4] = [-1.0, -1.0, 0.0, 0.0];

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
pub(super) struct GlPainter {
    gl: glow::Context,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    size_uniform: Option<glow::UniformLocation>,
    /// The side of the texture on the GPU, which is made anew when the atlas grows.
    texture_side: u32,
    /// The frame's instance data. It is kept only to save allocating it for each frame.
    instances: Vec<u8>,
}

impl GlPainter {
    /// Needs OpenGL 3.3, or OpenGL ES 3.0. The caller must drop the painter before the window.
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
    ) -> Result<(Self, Window), ScreenError> {
        let (window, config) = create_window(event_loop, attributes)?;
        let display = config.display();
        let context = create_context(&window, &config)?;
        let surface_attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the surface, as `Screen` drops its painter first.
        let surface = unsafe { display.create_window_surface(&config, &surface_attributes) }?;
        let context = context.make_current(&surface)?;
        // SAFETY: the context has just been made current.
        let gl = unsafe {
            glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name))
        };
        // SAFETY: the context is still current.
        let size_uniform = unsafe { set_up_pipeline(&gl) }.map_err(ScreenError::GlDriver)?;
        // Without vertical sync, the host paces the frames itself.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        let painter = Self {
            gl,
            surface,
            context,
            size_uniform,
            texture_side: 0,
            instances: Vec::new(),
        };
        Ok((painter, window))
    }

    pub(super) fn show(
        &mut self,
        batch: &mut Batch,
        width: NonZeroU32,
        height: NonZeroU32,
    ) -> Result<(), ScreenError> {
        self.surface.resize(&self.context, width, height);
        self.upload_atlas(&mut batch.atlas);
        self.instances.clear();
        for quad in batch.quads() {
            for float in instance(quad).as_flattened() {
                self.instances.extend(float.to_ne_bytes());
            }
        }

        let gl = &self.gl;
        let width = width.get();
        let height = height.get();
        let quad_count = batch.quads().len() as i32;
        let [r, g, b, _] = channels(batch.background());
        // SAFETY: the context is current, and the buffer holds one instance for each quad drawn.
        unsafe {
            gl.viewport(0, 0, width as i32, height as i32);
            gl.uniform_2_f32(self.size_uniform.as_ref(), width as f32, height as f32);
            gl.clear_color(r, g, b, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &self.instances, glow::STREAM_DRAW);
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, CORNERS_A_QUAD, quad_count);
        }
        Ok(self.surface.swap_buffers(&self.context)?)
    }

    /// Sends the rows of the atlas that have changed, or all of it if it has grown.
    fn upload_atlas(&mut self, atlas: &mut Atlas) {
        const MIPMAP_LEVEL: i32 = 0;
        const NO_BORDER: i32 = 0;

        let side = atlas.side();
        let fresh = atlas.take_fresh();
        if self.texture_side != side {
            self.texture_side = side;
            // SAFETY: the context is current, and the data holds every row.
            unsafe {
                self.gl.tex_image_2d(
                    glow::TEXTURE_2D,
                    MIPMAP_LEVEL,
                    glow::RGBA8 as i32,
                    side as i32,
                    side as i32,
                    NO_BORDER,
                    glow::RGBA,
                    glow::UNSIGNED_BYTE,
                    atlas_rows(atlas, 0..side),
                );
            }
            return;
        }

        let top = fresh.iter().map(|region| region.y).min().unwrap_or(0);
        let bottom = fresh
            .iter()
            .map(|region| region.y + region.h)
            .max()
            .unwrap_or(0);
        if bottom > top {
            // SAFETY: the context is current, and the data holds exactly the rows that are named.
            unsafe {
                self.gl.tex_sub_image_2d(
                    glow::TEXTURE_2D,
                    MIPMAP_LEVEL,
                    0,
                    top as i32,
                    side as i32,
                    (bottom - top) as i32,
                    glow::RGBA,
                    glow::UNSIGNED_BYTE,
                    atlas_rows(atlas, top..bottom),
                );
            }
        }
    }
}

/// Opens a window with the plainest framebuffer that OpenGL offers.
fn create_window(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
) -> Result<(Window, Config), ScreenError> {
    let pick_plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
        let plainest = configs.min_by_key(|config| (config.num_samples(), config.alpha_size()));
        // glutin-winit gives this closure no way to say that there is none, but to unwind.
        plainest.unwrap_or_else(|| resume_unwind(Box::new(())))
    };
    let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
    let template = ConfigTemplateBuilder::new().with_alpha_size(0);
    let build = AssertUnwindSafe(|| builder.build(event_loop, template, pick_plainest));
    let built = catch_unwind(build).map_err(|_| ScreenError::NoGlFormat)?;
    let (window, config) = built.map_err(ScreenError::GlDisplay)?;
    Ok((window.ok_or(ScreenError::NoGlWindow)?, config))
}

fn create_context(window: &Window, config: &Config) -> Result<NotCurrentContext, ScreenError> {
    let handle = window.window_handle()?.as_raw();
    let create = |api| {
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(api)
            .build(Some(handle));
        // SAFETY: the window outlives the context, as `Screen` drops its painter first.
        unsafe { config.display().create_context(config, &attributes) }
    };
    let desktop = ContextApi::OpenGl(Some(Version::new(3, 3)));
    let embedded = ContextApi::Gles(Some(Version::new(3, 0)));
    Ok(create(desktop).or_else(|_| create(embedded))?)
}

fn atlas_rows(atlas: &Atlas, rows: Range<u32>) -> PixelUnpackData<'_> {
    let start = (rows.start * atlas.side()) as usize;
    let end = (rows.end * atlas.side()) as usize;
    PixelUnpackData::Slice(Some(atlas.pixels()[start..end].as_flattened()))
}

fn channels(colour: Colour) -> [f32; 4] {
    [colour.r, colour.g, colour.b, colour.a].map(|channel| f32::from(channel) / 255.0)
}

fn instance(quad: &Quad) -> [[f32; 4]; 3] {
    let vector = |rect: Rect| [rect.x, rect.y, rect.w, rect.h];
    let source = quad.from.map_or(OUTSIDE_ATLAS, vector);
    [vector(quad.to), source, channels(quad.tint)]
}

/// Makes and binds, once and for all, the one program, buffer and texture. Returns the uniform
/// that takes the surface's size, or the driver's complaint.
///
/// # Safety
/// The context must be current.
unsafe fn set_up_pipeline(gl: &glow::Context) -> Result<Option<glow::UniformLocation>, String> {
    let version = if gl.version().is_embedded {
        "#version 300 es"
    } else {
        "#version 330 core"
    };
    let shaders = [
        (glow::VERTEX_SHADER, VERTEX_SHADER),
        (glow::FRAGMENT_SHADER, FRAGMENT_SHADER),
    ];
    // SAFETY: the caller has made the context current, and the attributes lie within the stride.
    unsafe {
        let program = gl.create_program()?;
        for (kind, source) in shaders {
            let shader = gl.create_shader(kind)?;
            gl.shader_source(shader, &[version, source].concat());
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(gl.get_program_info_log(program));
        }
        gl.use_program(Some(program));

        gl.bind_vertex_array(Some(gl.create_vertex_array()?));
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
        let stride = VECTORS_A_QUAD * VECTOR_BYTES;
        for vector in 0..VECTORS_A_QUAD {
            let location = vector as u32;
            let offset = vector * VECTOR_BYTES;
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_f32(
                location,
                FLOATS_A_VECTOR,
                glow::FLOAT,
                false,
                stride,
                offset,
            );
            // The attribute advances once a quad, not once a corner.
            gl.vertex_attrib_divisor(location, 1);
        }

        gl.bind_texture(glow::TEXTURE_2D, Some(gl.create_texture()?));
        gl.tex_parameter_i32(
            glow::TEXTURE_2D,
            glow::TEXTURE_MIN_FILTER,
            glow::LINEAR as i32,
        );
        // The shaders give premultiplied alpha.
        gl.enable(glow::BLEND);
        gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        Ok(gl.get_uniform_location(program, "surface"))
    }
}
