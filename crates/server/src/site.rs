//! Serves the browser client, if the build has it inside.

use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::error::ServerError;

struct SiteFile {
    path: &'static str,
    bytes: &'static [u8],
}

/// `build.rs` writes this list, which is empty in a build without the browser client.
const FILES: &[SiteFile] = include!(concat!(env!("OUT_DIR"), "/site.rs"));

const INDEX: &str = "/index.html";

const INDEX_WITHOUT_CLIENT: &str = "<!doctype html>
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

fn find(path: &str) -> Option<&'static [u8]> {
    match FILES.iter().find(|file| file.path == path) {
        Some(file) => Some(file.bytes),
        None if path == INDEX => Some(INDEX_WITHOUT_CLIENT.as_bytes()),
        None => None,
    }
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/manifest+json",
    }
}

fn cache_control(path: &str) -> &'static str {
    // A build's folder is named by its hash, so the files in it never change.
    if path.starts_with("/build-") {
        "max-age=31536000, immutable"
    } else {
        "no-cache"
    }
}

pub(crate) async fn file(method: Method, uri: Uri) -> Result<Response, ServerError> {
    let path = if uri.path() == "/" { INDEX } else { uri.path() };
    let bytes = find(path).ok_or(ServerError::NoSuchPage)?;
    if !method.is_safe() {
        return Err(ServerError::ReadOnlyPage);
    }
    let headers = [
        (header::CONTENT_TYPE, content_type(path)),
        (header::CACHE_CONTROL, cache_control(path)),
    ];
    Ok((headers, bytes).into_response())
}
