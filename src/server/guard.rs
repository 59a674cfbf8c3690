//! Who is let in. Every request passes here first, and every response last.

use std::net::Ipv4Addr;

use app::{App, Failure, Response, is_same, respond};
use hyper::StatusCode;
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::http::request::Parts;

/// The page may use its own files and routes, and nothing else may use the page. The reports that it
/// shows carry their own styles.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
         img-src 'self' data:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; \
         form-action 'self'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// What a request must show.
pub(super) struct Guard {
    pub port: u16,
    /// The addresses that the server answers to, besides loopback.
    pub lan: Vec<Ipv4Addr>,
    /// The secret that is wanted of all but seats, if other machines can connect.
    pub token: Option<String>,
}

/// Adds the [`HEADERS`] that `response` has not set for itself.
pub(super) fn confine(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

impl Guard {
    /// Lets a request through, or trades the token in its address for a cookie.
    pub fn examine(&self, request: &Parts) -> Result<Option<Response>, Failure> {
        let forbidden = |reason| Failure::new(StatusCode::FORBIDDEN, reason);
        let headers = &request.headers;
        // Another site's name can be made to lead here, but its requests still bear that name.
        let host = match values(headers, "host").collect::<Vec<_>>()[..] {
            [host] if self.is_own(host) => host,
            _ => return Err(forbidden("use the address that `sabretache play` printed")),
        };
        let is_foreign = values(headers, "origin")
            .any(|it| it.strip_prefix("http://") != Some(host))
            || (request.uri.path().starts_with(App::PREFIX)
                && values(headers, "sec-fetch-site").any(|it| it.ends_with("-site")));
        if is_foreign {
            return Err(forbidden("requests from other sites are refused"));
        }

        let Some(token) = &self.token else { return Ok(None) };
        // Cookies are shared between ports, so each server has a name of its own.
        let cookie = format!("sabretache-{}={token}", self.port);
        let mut cookies = values(headers, "cookie").flat_map(|it| it.split(';'));
        let mut query = request.uri.query().unwrap_or_default().split('&');
        if query.any(|pair| is_same(pair, &format!("token={token}"))) {
            let cookie = format!("{cookie}; Path=/; HttpOnly; SameSite=Lax");
            let headers = [(header::SET_COOKIE, cookie.as_str()), (header::LOCATION, "/")];
            let mut welcome = respond([], &headers);
            *welcome.status_mut() = StatusCode::SEE_OTHER;
            Ok(Some(welcome))
        } else if cookies.any(|it| is_same(it.trim(), &cookie)) || is_for_a_seat(request.uri.path())
        {
            Ok(None)
        } else {
            Err(forbidden("open the whole address that `sabretache play` printed, with its token"))
        }
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        let is_mine = |ip: Ipv4Addr| ip == Ipv4Addr::LOCALHOST || self.lan.contains(&ip);
        port.parse() == Ok(self.port)
            && (name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(is_mine))
    }
}

/// Whether a device that has only a seat's link needs this. The app checks the key, and the table's
/// own files hold no secret.
fn is_for_a_seat(path: &str) -> bool {
    let is_of_pages = ["/js/", "/css/"].iter().any(|folder| path.starts_with(folder));
    path.starts_with(App::SEAT_PREFIX)
        || is_of_pages
        || ["/table.html", "/icon.svg"].contains(&path)
}

/// Every header of this name. One that is not text counts as empty.
fn values<'a>(headers: &'a HeaderMap, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default())
}
