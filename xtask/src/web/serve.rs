//! Serves the built site on loopback.

use std::fs::File;
use std::path::Path;

use anyhow::anyhow;
use tiny_http::{Header, Response, Server};

pub(crate) fn serve(site: &Path, port: u16) -> anyhow::Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
    println!("listening on http://{}", server.server_addr());
    for request in server.incoming_requests() {
        let name = request
            .url()
            .split('?')
            .next()
            .unwrap_or_default()
            .trim_start_matches('/');
        let name = if name.is_empty() { "index.html" } else { name };
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript",
            Some("wasm") => "application/wasm",
            Some("png") => "image/png",
            _ => "application/manifest+json",
        };
        let is_inside = !name.contains("..") && !name.contains([':', '\\']);
        let file = Some(site.join(name))
            .filter(|path| is_inside && path.is_file())
            .and_then(|path| File::open(path).ok());
        // A browser that has gone needs no answer.
        let _ = match file.zip(Header::from_bytes("Content-Type", kind).ok()) {
            Some((file, header)) => request.respond(Response::from_file(file).with_header(header)),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}
