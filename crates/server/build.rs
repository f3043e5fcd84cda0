//! Embeds the browser client, if `TILEFALL_SITE` names the folder of a built one.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Adds a `SiteFile` expression to `source` for each file in a folder and its subfolders.
fn list_files(folder: &Path, folder_url: &str, source: &mut String) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let url = format!("{folder_url}/{}", entry.file_name().display());
        let path = entry.path();
        if path.is_dir() {
            list_files(&path, &url, source)?;
        } else {
            *source += &format!("SiteFile {{ path: {url:?}, bytes: include_bytes!({path:?}) }},");
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=TILEFALL_SITE");
    println!("cargo::rerun-if-changed=migrations");
    let mut files = String::new();
    if let Some(site) = env::var_os("TILEFALL_SITE") {
        println!("cargo::rerun-if-changed={}", site.display());
        list_files(&fs::canonicalize(site)?, "", &mut files)?;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("site.rs"), format!("&[{files}]"))
}
