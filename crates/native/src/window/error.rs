//! Why a window could not be opened or drawn on.

#[derive(Debug, thiserror::Error)]
pub(super) enum ScreenError {
    #[error("OpenGL has no usable format")]
    NoGlFormat,
    #[error("OpenGL gave no window")]
    NoGlWindow,
    /// glutin-winit gives its errors no type.
    #[error("{0}")]
    GlDisplay(Box<dyn std::error::Error>),
    /// The driver refused a shader or an object, in these words.
    #[error("{0}")]
    GlDriver(String),
    #[error(transparent)]
    GlContext(#[from] glutin::error::Error),
    #[error(transparent)]
    Handle(#[from] winit::raw_window_handle::HandleError),
    #[error(transparent)]
    Window(#[from] winit::error::OsError),
    #[error(transparent)]
    Software(#[from] softbuffer::SoftBufferError),
    #[error("the window has no area")]
    NoArea,
}
