//! Compresses and embeds the browser client, if `TILEFALL_SITE` names the folder of a built one.

fn main() {
    println!("cargo::rerun-if-env-changed=TILEFALL_SITE");
    println!("cargo::rerun-if-changed=migrations");
    let site = std::env::var_os("TILEFALL_SITE").unwrap_or("site-missing".into());
    memory_serve::load_directory_with_embed(site, true);
}
