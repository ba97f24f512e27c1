//! Keeps other sites out. Any page that the user has open can send requests to loopback: under its
//! own `Origin`, or under its own `Host` once its name has been made to resolve here.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The import map is the one inline script.
const POLICY: &str = "default-src 'self'; script-src 'self' 'unsafe-inline'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'";

pub(crate) async fn guard(request: Request, next: Next) -> Response {
    if is_own(request.headers()) != Some(true) {
        let message = "The studio answers only its own page, at the address that it printed.\n";
        return (StatusCode::FORBIDDEN, message).into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The host's port is left free, so that a forwarded port works; the origin must have the same.
fn is_own(headers: &HeaderMap) -> Option<bool> {
    let host: Authority = headers.get(header::HOST)?.to_str().ok()?.parse().ok()?;
    let is_loopback = host.host() == "127.0.0.1" || host.host().eq_ignore_ascii_case("localhost");
    let own = format!("http://{host}");
    Some(is_loopback && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own))
}
