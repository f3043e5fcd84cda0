//! Serves the browser client, or in a build without it a page that says how to get it.

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use memory_serve::CacheControl;

use crate::error::ServerError;

pub(crate) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    memory_serve::load!()
        .index_file(Some("/index.html"))
        .html_cache_control(CacheControl::NoCache)
        .cache_control(CacheControl::NoCache)
        .into_router()
        .route_layer(middleware::from_fn(read_only))
        .fallback(async || ServerError::NoSuchPage)
}

async fn read_only(request: Request, next: Next) -> Result<Response, ServerError> {
    if !request.method().is_safe() {
        return Err(ServerError::ReadOnlyPage);
    }
    // A build's folder is named by its hash, so the files in it never change.
    let is_immutable = request.uri().path().starts_with("/build-");
    let mut response = next.run(request).await;
    if is_immutable {
        let for_a_year = HeaderValue::from_static("max-age=31536000, immutable");
        response
            .headers_mut()
            .insert(header::CACHE_CONTROL, for_a_year);
    }
    Ok(response)
}
