//! What a window needs of the system, checked first so that a lack is one clear line.

use std::io;

pub(super) fn no_display() -> io::Error {
    io::Error::other(
        "cannot reach a display: set DISPLAY or WAYLAND_DISPLAY, or leave out --window to play in the terminal",
    )
}

/// winit panics at some missing libraries.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
pub(super) fn check() -> io::Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // Each library, and the package that Debian has it in.
    let needed: &[(&str, &str)] = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        &[
            ("libwayland-client.so.0", "libwayland-client0"),
            ("libxkbcommon.so.0", "libxkbcommon0"),
        ]
    } else if is_set("DISPLAY") {
        &[
            ("libX11.so.6", "libx11-6"),
            ("libX11-xcb.so.1", "libx11-xcb1"),
            ("libXcursor.so.1", "libxcursor1"),
            ("libXi.so.6", "libxi6"),
            ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ]
    } else {
        return Err(no_display());
    };
    // SAFETY: these system libraries do nothing unsound as they load, and are left loaded.
    let is_missing = |name| {
        unsafe { libloading::Library::new(name) }
            .map(std::mem::forget)
            .is_err()
    };
    let (libraries, packages): (Vec<_>, Vec<_>) = needed
        .iter()
        .copied()
        .filter(|&(name, _)| is_missing(name))
        .unzip();
    if libraries.is_empty() {
        return Ok(());
    }
    let (libraries, packages) = (libraries.join(", "), packages.join(" "));
    Err(io::Error::other(format!(
        "the window needs {libraries}: on Debian or Ubuntu, run `apt install {packages}`"
    )))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn check() -> io::Result<()> {
    Ok(())
}
