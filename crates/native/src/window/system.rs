//! What a window needs of the system, checked first because winit panics at a missing library.

use crate::error::HostError;

/// A shared library that winit loads at run time.
struct SharedLibrary {
    file: &'static str,
    debian_package: &'static str,
}

const fn library(file: &'static str, debian_package: &'static str) -> SharedLibrary {
    SharedLibrary {
        file,
        debian_package,
    }
}

const WAYLAND_LIBRARIES: &[SharedLibrary] = &[
    library("libwayland-client.so.0", "libwayland-client0"),
    library("libxkbcommon.so.0", "libxkbcommon0"),
];
const X11_LIBRARIES: &[SharedLibrary] = &[
    library("libX11.so.6", "libx11-6"),
    library("libX11-xcb.so.1", "libx11-xcb1"),
    library("libXcursor.so.1", "libxcursor1"),
    library("libXi.so.6", "libxi6"),
    library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
];

impl SharedLibrary {
    #[expect(unsafe_code)]
    fn is_installed(&self) -> bool {
        // SAFETY: these system libraries do nothing unsound as they load, and are left loaded.
        let loaded = unsafe { libloading::Library::new(self.file) };
        loaded.map(std::mem::forget).is_ok()
    }
}

pub(super) fn check() -> Result<(), HostError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needed = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        WAYLAND_LIBRARIES
    } else if is_set("DISPLAY") {
        X11_LIBRARIES
    } else {
        return Err(HostError::NoDisplay);
    };
    let missing: Vec<_> = needed
        .iter()
        .filter(|library| !library.is_installed())
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(HostError::MissingLibraries {
        libraries: missing.iter().map(|library| library.file).collect(),
        packages: missing
            .iter()
            .map(|library| library.debian_package)
            .collect(),
    })
}
