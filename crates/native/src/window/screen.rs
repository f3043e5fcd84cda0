//! A window, and the way that frames get onto it.

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;

use tilefall_draw::{Batch, Picture};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window, WindowAttributes};

use super::gl::Gl;

const ICON_SIDE: u32 = 64;

pub(super) type Failure = Box<dyn Error>;

pub(super) struct Screen {
    /// Before the window, as it must be dropped first.
    painter: Painter,
    pub(super) window: Rc<Window>,
}

enum Painter {
    Gl(Box<Gl>),
    Software(softbuffer::Surface<Rc<Window>, Rc<Window>>, Picture),
}

fn attributes() -> WindowAttributes {
    let mut icon = Picture::new(ICON_SIDE, ICON_SIDE);
    icon.show(&tilefall_app::emblem(ICON_SIDE));
    let rgba = icon
        .pixels()
        .iter()
        .flat_map(|&[r, g, b]| [r, g, b, 255])
        .collect();
    Window::default_attributes()
        .with_title("tilefall")
        .with_window_icon(Icon::from_rgba(rgba, ICON_SIDE, ICON_SIDE).ok())
        .with_inner_size(LogicalSize::new(960, 640))
        .with_min_inner_size(LogicalSize::new(240, 240))
}

impl Screen {
    /// `TILEFALL_RENDERER` can insist on `software` or on `gl`.
    pub(super) fn open(event_loop: &ActiveEventLoop) -> Result<Self, Failure> {
        let wanted = std::env::var("TILEFALL_RENDERER")
            .unwrap_or_default()
            .to_lowercase();
        if wanted != "software" {
            match Gl::open(event_loop, attributes()) {
                Ok((gl, window)) => {
                    return Ok(Self {
                        painter: Painter::Gl(gl.into()),
                        window: window.into(),
                    });
                }
                Err(error) if wanted == "gl" => return Err(error),
                Err(_) => {}
            }
        }
        let window = Rc::new(event_loop.create_window(attributes())?);
        let surface =
            softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window.clone())?;
        Ok(Self {
            painter: Painter::Software(surface, Picture::new(0, 0)),
            window,
        })
    }

    pub(super) fn show(&mut self, batch: &mut Batch) -> Result<(), Failure> {
        let size = self.window.inner_size();
        let (width, height) = (
            NonZeroU32::try_from(size.width)?,
            NonZeroU32::try_from(size.height)?,
        );
        self.window.pre_present_notify();
        match &mut self.painter {
            Painter::Gl(gl) => gl.show(batch, width, height),
            Painter::Software(surface, picture) => {
                if picture.size() != (size.width, size.height) {
                    *picture = Picture::new(size.width, size.height);
                }
                picture.show(batch);
                surface.resize(width, height)?;
                let mut buffer = surface.buffer_mut()?;
                for (pixel, &[r, g, b]) in buffer.iter_mut().zip(picture.pixels()) {
                    *pixel = u32::from_be_bytes([0, r, g, b]);
                }
                Ok(buffer.present()?)
            }
        }
    }
}
