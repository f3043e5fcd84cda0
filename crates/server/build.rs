//! Embeds the browser client, if `TILEFALL_SITE` names the folder of a built one.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn list(folder: &Path, prefix: &str, table: &mut String) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (
            format!("{prefix}/{}", entry.file_name().display()),
            entry.path(),
        );
        if path.is_dir() {
            list(&path, &name, table)?;
        } else {
            *table += &format!("({name:?}, include_bytes!({path:?})),");
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=TILEFALL_SITE");
    println!("cargo::rerun-if-changed=migrations");
    let mut table = String::new();
    if let Some(site) = env::var_os("TILEFALL_SITE") {
        println!("cargo::rerun-if-changed={}", site.display());
        list(&fs::canonicalize(site)?, "", &mut table)?;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("site.rs"), format!("&[{table}]"))
}
