//! Which request does what. The routes are the pages' own, and no public API.

use http::{HeaderName, Request, StatusCode, header};
use percent_encoding::percent_decode_str;
use serde::Serialize;
use serde::de::IgnoredAny;

use crate::call::Call;
use crate::failure::{Failure, Result};
use crate::laboratory::{self, Experiment};
use crate::new_game::Start;
use crate::{App, editor, games, home, importing, lesson, pocket, reviews, seats};
use engine::input::MAX_FILE_BYTES;

pub type Response = http::Response<Vec<u8>>;

/// A method, a path in which `*` is any one part, and what answers them.
struct Route(&'static str, &'static str, fn(&App, &Call) -> Result<Response>);

const ROUTES: &[Route] = &[
    Route("GET", "home", |app, _| ok(home::home(app))),
    Route("POST", "preview", |app, it| ok(Start::named(app, it.json()?)?.preview(app))),
    Route("POST", "games", |app, it| ok(Start::named(app, it.json()?)?.begin(app))),
    Route("POST", "lesson", |app, _| ok(lesson::begin(app))),
    Route("POST", "file/preview", |app, it| ok(Start::uploaded(app, it)?.preview(app))),
    Route("POST", "file/games", |app, it| ok(Start::uploaded(app, it)?.begin(app))),
    Route("POST", "file/text", |_, it| ok(editor::decoded(it.upload::<IgnoredAny>()?.0))),
    Route("POST", "file/import", |app, it| ok(importing::import(app, it.uploads()?))),
    Route("DELETE", "games/*", |app, it| ok(Ok(app.store.delete(it.id())?))),
    Route("POST", "games/*/restore", |app, it| ok(games::restore(app, it.id()))),
    Route("GET", "games/*/seats", |app, it| ok(seats::invitations(app, it.id()))),
    Route("POST", "games/*/seats", |app, it| ok(seats::deal(app, it.id()))),
    Route("DELETE", "games/*/seats", |app, it| ok(seats::withdraw(app, it.id()))),
    Route("POST", "umpire", |app, it| ok(pocket::rule(app, it.json()?))),
    Route("POST", "editor", |app, it| ok(editor::revise(&app.rules, it.json()?))),
    Route("GET", "editor/start/*", |app, it| ok(editor::start(app, it.id()))),
    Route("GET", "lab/cookbook", |app, _| ok(Ok(laboratory::cookbook(app)))),
    Route("POST", "lab/rule", |app, it| ok(laboratory::revise(app, it.json()?))),
    Route("POST", "lab/play", |app, it| ok(it.json::<Experiment>()?.play(app))),
    Route("POST", "lab/pack", |app, it| ok(it.json::<Experiment>()?.pack(app))),
    Route("POST", "lab/matchup", |app, it| ok(it.json::<Experiment>()?.matchup(app))),
    Route("POST", "lab/compare", |app, it| ok(laboratory::compare(app, it.json()?))),
    Route("POST", "lab/balance", |app, it| ok(laboratory::balance(app, it.json()?))),
    Route("POST", "lab/battles", |app, it| ok(laboratory::fight(app, it.json()?))),
    Route("POST", "lab/watch", |app, it| ok(laboratory::watch(app, it.json()?))),
    Route("GET", "lab/studies/*", |app, it| ok(laboratory::progress(app, it.id()))),
    Route("POST", "lab/studies/*", |app, it| ok(laboratory::take_in(app, it.id(), it.json()?))),
    Route("POST", "lab/studies/*/stop", |app, it| ok(laboratory::stop(app, it.id()))),
];

/// Those that are open to a seat too, which puts `seats/KEY/` before them.
const TABLE_ROUTES: &[Route] = &[
    Route("GET", "games/*", games::view),
    Route("POST", "games/*/reply", games::reply),
    Route("POST", "games/*/plan", games::plan),
    Route("GET", "games/*/unit/*", games::survey),
    Route("GET", "games/*/record", games::record),
    Route("POST", "games/*/review", |app, it| ok(reviews::advance(app, it))),
];

impl App {
    /// What the path of every route begins with.
    pub const PREFIX: &str = "/internal/";

    /// What a path begins with if it needs no more right than the key that comes next.
    pub const SEAT_PREFIX: &str = "/internal/seats/";

    /// Answers a request from a page. It may think for as long as a general does.
    pub fn handle(&self, request: Request<&[u8]>) -> Response {
        let answer = || {
            let path = request.uri().path();
            let (key, routes, path) = match path.strip_prefix(Self::SEAT_PREFIX) {
                Some(rest) => {
                    let (key, path) = rest.split_once('/').unwrap_or_default();
                    (Some(key.to_owned()), &[][..], path)
                }
                None => (None, ROUTES, path.strip_prefix(Self::PREFIX).unwrap_or_default()),
            };
            let routes = routes.iter().chain(TABLE_ROUTES);
            let mut routes = routes.filter_map(|it| Some((it, it.ids_in(path)?))).peekable();
            routes.peek().ok_or_else(|| Failure::missing("such page"))?;
            let (Route(.., answer), ids) = routes
                .find(|(Route(method, ..), _)| request.method() == *method)
                .ok_or_else(|| {
                    let reason = "this address does not take that method";
                    Failure::new(StatusCode::METHOD_NOT_ALLOWED, reason)
                })?;
            answer(self, &Call { request, ids, key })
        };
        answer().unwrap_or_else(Response::from)
    }

    /// The largest body that a transport should read for this path.
    pub fn most_bytes(path: &str) -> usize {
        match path.strip_prefix(Self::PREFIX) {
            // A record may be of any size. The reader of any other file has a limit of its own.
            Some(route) if route.starts_with("file/") => usize::MAX,
            // These hold a file, which grows when it is quoted in JSON.
            Some("games" | "editor") => 2 * MAX_FILE_BYTES,
            Some(route) if route.starts_with("lab/") => 4 * MAX_FILE_BYTES,
            _ => 1 << 20,
        }
    }
}

impl Route {
    /// What stands for each `*`, if this is the route's path.
    fn ids_in(&self, path: &str) -> Option<Vec<String>> {
        let (mut parts, mut ids) = (path.split('/'), Vec::new());
        for wanted in self.1.split('/') {
            let part = parts.next().filter(|&part| wanted == "*" || wanted == part)?;
            if wanted == "*" {
                ids.push(percent_decode_str(part).decode_utf8().ok()?.into_owned());
            }
        }
        parts.next().is_none().then_some(ids)
    }
}

fn ok(answer: Result<impl Serialize>) -> Result<Response> {
    answer.map(|it| json(&it))
}

pub(crate) fn json(value: &impl Serialize) -> Response {
    let body = serde_json::to_vec(value).expect("every key is text or a number");
    respond(body, &[(header::CONTENT_TYPE, "application/json")])
}

/// A success with these headers, whose values must be plain ASCII.
pub fn respond(body: impl Into<Vec<u8>>, headers: &[(HeaderName, &str)]) -> Response {
    let head = http::Response::builder();
    let head = headers.iter().fold(head, |head, (name, value)| head.header(name, *value));
    head.body(body.into()).expect("the headers are plain ASCII")
}
