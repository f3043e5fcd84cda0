//! The browser client, where the build has it inside.

use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

/// Each file's path and bytes. See `build.rs`.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/site.rs"));

const WITHOUT_CLIENT: &str = "<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content='width=device-width, initial-scale=1'>
<title>tilefall</title>
<h1>tilefall</h1>
<p>This server is running, but was built without the browser client.
<p>To play here from a terminal or a window, run <code>tilefall join</code> with this page's address.
<p>To play in the browser, the host runs <code>cargo xtask dist</code> and serves with the binary
from the archive that it writes in <code>dist/</code>.
";

pub(crate) async fn file(method: Method, uri: Uri) -> Result<Response, Refusal> {
    let path = if uri.path() == "/" {
        "/index.html"
    } else {
        uri.path()
    };
    let found = FILES
        .iter()
        .find(|(own, _)| *own == path)
        .map(|(_, bytes)| *bytes);
    let found = found.or((path == "/index.html").then_some(WITHOUT_CLIENT.as_bytes()));
    let bytes = found.ok_or_else(|| Refusal::new(404, "there is nothing at this address"))?;
    if !method.is_safe() {
        return Err(Refusal::new(405, "this address can only be read"));
    }
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/manifest+json",
    };
    // A build's folder is named by its hash.
    let keep = if path.starts_with("/build-") {
        "max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    Ok((
        [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, keep)],
        bytes,
    )
        .into_response())
}
