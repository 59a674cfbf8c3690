//! Reading a request that has found its route.

use std::borrow::Cow;
use std::str::FromStr;

use http::{Request, StatusCode, header};
use serde::de::DeserializeOwned;

use crate::failure::{Failure, Result};

pub(crate) struct Call<'a> {
    pub request: Request<&'a [u8]>,
    /// The parts of its path that stand where the route has `*`, decoded.
    pub ids: Vec<String>,
}

/// A file as it is on the user's disk, which `upload` in `web/js/api.js` has sent.
pub(crate) struct Upload<'a> {
    pub name: Cow<'a, str>,
    pub bytes: &'a [u8],
}

impl Call<'_> {
    pub fn id(&self) -> &str {
        &self.ids[0]
    }

    /// The body, which must say that it is JSON, as a form on another site cannot.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        let kind = self.request.headers().get(header::CONTENT_TYPE);
        if !kind.is_some_and(|it| it.as_bytes().starts_with(b"application/json")) {
            let reason = "the request must be of the type `application/json`";
            return Err(Failure::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, reason));
        }
        from_json(self.request.body())
    }

    pub fn upload(&self) -> Upload<'_> {
        Upload { name: self.query("name").unwrap_or("the file".into()), bytes: self.request.body() }
    }

    /// What the page says along with an [`Upload`].
    pub fn options<T: DeserializeOwned>(&self) -> Result<T> {
        from_json(self.query("options").unwrap_or("{}".into()).as_bytes())
    }

    /// A number in the query, or else 0.
    pub fn count(&self, key: &str) -> Result<usize> {
        self.query(key).map_or(Ok(0), |text| parse(key, &text))
    }

    fn query(&self, key: &str) -> Option<Cow<'_, str>> {
        let mut pairs = form_urlencoded::parse(self.request.uri().query()?.as_bytes());
        pairs.find(|(name, _)| name == key).map(|(_, value)| value)
    }
}

/// The value of `what`, which is a part of an address.
pub(crate) fn parse<T: FromStr>(what: &str, text: &str) -> Result<T> {
    text.parse().map_err(|_| Failure::malformed(format!("cannot parse `{text}` as `{what}`")))
}

fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes)
        .map_err(|error| Failure::malformed(format!("cannot read the request's JSON: {error}")))
}
