//! Reading a request that has found its route.

use std::borrow::Cow;
use std::str::FromStr;

use http::{Request, StatusCode, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::failure::{Failure, Result};

pub(crate) struct Call<'a> {
    pub request: Request<&'a [u8]>,
    /// The parts of its path that stand where the route has `*`, decoded.
    pub ids: Vec<String>,
    /// The key of the seat from which it comes, if it comes by a seat's link.
    pub key: Option<String>,
}

/// A file as it is on the user's disk, which `upload` in `web/js/api.js` has sent.
pub(crate) struct Upload<'a> {
    pub name: String,
    pub bytes: &'a [u8],
}

/// The line of JSON that comes before the bytes of some files.
#[derive(Deserialize)]
struct Manifest<T> {
    /// The name and the size of each.
    files: Vec<(String, usize)>,
    options: T,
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

    /// The files in the body, and what the page says along with them.
    pub fn uploads<T: DeserializeOwned>(&self) -> Result<(Vec<Upload<'_>>, T)> {
        let mut parts = self.request.body().splitn(2, |&byte| byte == b'\n');
        let Manifest { files, options } = from_json(parts.next().unwrap_or_default())?;
        let mut rest = parts.next().unwrap_or_default();
        let files = files.into_iter().map(|(name, size)| {
            let bytes =
                rest.split_off(..size).ok_or_else(|| Failure::malformed("a file is cut short"))?;
            Ok(Upload { name, bytes })
        });
        Ok((files.collect::<Result<_>>()?, options))
    }

    /// The same where there must be one file.
    pub fn upload<T: DeserializeOwned>(&self) -> Result<(Upload<'_>, T)> {
        let (files, options) = self.uploads()?;
        let [file] = files.try_into().map_err(|_| Failure::malformed("send one file"))?;
        Ok((file, options))
    }

    /// A number in the query, if it is there.
    pub fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        self.query(key).map(|text| parse(key, &text)).transpose()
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
