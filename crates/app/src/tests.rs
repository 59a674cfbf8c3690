//! The application as a page meets it, with its games in memory.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use http::Request;
use serde_json::{Value, json};

use crate::app::lock;
use crate::{App, GameStore, Journal, Listing, Response, StoreError};
use engine::record::{Glance, Record};
use engine::rules::Layers;

/// A store that several apps may share.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Games>>);

#[derive(Default)]
struct Games {
    kept: BTreeMap<String, Record>,
    deleted: BTreeMap<String, Record>,
    seats: BTreeMap<String, Option<String>>,
    is_full: bool,
}

struct Opened {
    store: Memory,
    id: String,
    text: String,
}

impl Memory {
    pub fn app(&self, rules: Layers) -> App {
        static DRAWN: AtomicU64 = AtomicU64::new(1);
        App::new(Box::new(self.clone()), rules, || DRAWN.fetch_add(1, Relaxed) << 32, Some(1))
    }

    fn text(&self, id: &str) -> Option<String> {
        lock(&self.0).kept.get(id).map(Record::to_text)
    }
}

impl GameStore for Memory {
    fn list(&self) -> Vec<Listing> {
        let listing =
            |(id, it): (&String, _)| Listing { id: id.clone(), glance: Glance::of(it), saved: 0 };
        lock(&self.0).kept.iter().map(listing).collect()
    }

    fn create(&self, id: &str, record: &Record) -> Result<(), StoreError> {
        if self.text(id).is_some() {
            return Err(StoreError::Taken);
        }
        lock(&self.0).kept.insert(id.into(), record.clone());
        Ok(())
    }

    fn open(&self, id: &str) -> Result<(Record, Box<dyn Journal>), StoreError> {
        let record = lock(&self.0).kept.get(id).cloned().ok_or(StoreError::Missing)?;
        let opened = Opened { store: self.clone(), id: id.into(), text: record.to_text() };
        Ok((record, Box::new(opened)))
    }

    fn delete(&self, id: &str) -> Result<(), StoreError> {
        let mut games = lock(&self.0);
        let record = games.kept.remove(id).ok_or(StoreError::Missing)?;
        games.deleted.insert(id.into(), record);
        Ok(())
    }

    fn restore(&self, id: &str) -> Result<(), StoreError> {
        let record = lock(&self.0).deleted.remove(id).ok_or(StoreError::Missing)?;
        self.create(id, &record)
    }

    fn seats(&self, id: &str) -> Result<Option<String>, StoreError> {
        Ok(lock(&self.0).seats.get(id).cloned().flatten())
    }

    fn set_seats(&self, id: &str, text: Option<&str>) -> Result<(), StoreError> {
        lock(&self.0).seats.insert(id.into(), text.map(Into::into));
        Ok(())
    }
}

impl Journal for Opened {
    fn is_current(&self) -> bool {
        self.store.text(&self.id).as_ref() == Some(&self.text)
    }

    fn start_afresh(&mut self) -> String {
        unreachable!("nothing damages a game in memory")
    }

    fn save(&mut self, record: &Record, _: usize) -> Result<(), StoreError> {
        let mut games = lock(&self.store.0);
        if games.is_full {
            return Err(io::Error::from(io::ErrorKind::StorageFull).into());
        }
        games.kept.insert(self.id.clone(), record.clone());
        self.text = record.to_text();
        Ok(())
    }
}

impl App {
    /// Makes a request, as in "GET home".
    pub(crate) fn send(&self, request: &str, body: impl ToString) -> Response {
        let (method, route) = request.split_once(' ').unwrap();
        let head = Request::builder().method(method).uri(format!("/internal/{route}"));
        let head = head.header("content-type", "application/json");
        self.handle(head.body(body.to_string().as_bytes()).unwrap())
    }

    /// The answer to a request that must have this status.
    #[track_caller]
    pub(crate) fn expect(&self, status: u16, request: &str, body: impl ToString) -> Value {
        let response = self.send(request, body);
        let answer = serde_json::from_slice(response.body()).unwrap();
        assert_eq!(response.status(), status, "{request}: {answer}");
        answer
    }

    #[track_caller]
    pub(crate) fn get(&self, route: &str) -> Value {
        self.expect(200, &format!("GET {route}"), "")
    }

    #[track_caller]
    pub(crate) fn post(&self, route: &str, body: Value) -> Value {
        self.expect(200, &format!("POST {route}"), body)
    }
}

/// A store, an app on it, and the route of a new game there.
fn meeting() -> (Memory, App, String) {
    let store = Memory::default();
    let app = store.app(Layers::default());
    let begun = app.post("games", json!({ "scenario": "meeting", "players": ["human", "drill"] }));
    (store, app, format!("games/{}", begun["id"].as_str().unwrap()))
}

/// The request that takes the first option at a view's prompt.
pub fn first_option(view: &Value) -> Value {
    json!({ "version": view["version"], "reply": view["prompt"]["options"][0]["reply"] })
}

#[test]
fn bad_requests_are_refused_and_change_nothing() {
    let (store, app, game) = meeting();
    let (route, stale) = (format!("{game}/reply"), first_option(&app.get(&game)));
    let view = app.post(&route, stale.clone());
    let saved = || store.text(&game["games/".len()..]).unwrap();
    let before = saved();
    let refuse = |request: &str, body: String, status, phrase| {
        let error = app.expect(status, request, body)["error"].to_string();
        assert!(error.contains(phrase), "{request}: {error}");
    };

    let reply = |reply: Value| json!({ "version": view["version"], "reply": reply }).to_string();
    for (body, status, phrase) in [
        (stale.to_string(), 409, "moved on"),
        ("{".into(), 400, "JSON"),
        (reply(json!("surrender")), 400, "unknown variant"),
        (reply(json!({ "choice": "try" })), 422, "does not answer"),
        (reply(json!({ "edit": { "unit": 0 } })), 422, "no umpire"),
    ] {
        refuse(&format!("POST {route}"), body, status, phrase);
    }
    for (route, status, phrase) in [
        (route.clone(), 405, "method"),
        (format!("{game}?after=-1"), 400, "after"),
        (format!("{game}/unit/x"), 400, "parse"),
        (format!("{game}/unit/999"), 404, "no such unit"),
        (format!("{game}/unit/0/more"), 404, "no such page"),
        ("games/none".into(), 404, "no such game"),
        ("games/%ff".into(), 404, "no such page"),
    ] {
        refuse(&format!("GET {route}"), String::new(), status, phrase);
    }
    for (new, phrase) in [
        (json!({}), "either a scenario"),
        (json!({ "scenario": "games" }), "no scenario `games`"),
        (json!({ "scenario": "meeting", "players": ["human", "Ney"] }), "no general `Ney`"),
        (json!({ "scenario": "meeting", "rules": ["rules.toml"] }), "no set of rules"),
        (json!({ "text": "{}" }), "not the record of a battle"),
    ] {
        refuse("POST games", new.to_string(), 422, phrase);
    }
    assert_eq!((app.get(&game), saved(), store.list().len()), (view, before, 1));
}

#[test]
fn a_reply_that_cannot_be_saved_is_not_taken() {
    let (store, app, game) = meeting();
    let (route, view) = (format!("{game}/reply"), app.get(&game));
    lock(&store.0).is_full = true;
    let failure = app.expect(500, &format!("POST {route}"), first_option(&view));
    assert!(failure["error"].to_string().contains("cannot be kept"));
    assert_eq!(app.get(&game), view);
    lock(&store.0).is_full = false;
    assert_ne!(app.post(&route, first_option(&view))["version"], view["version"]);
}

#[test]
fn an_open_game_follows_what_another_app_does_to_it() {
    let (store, app, game) = meeting();
    let other = store.app(Layers::default());
    let view = other.post(&format!("{game}/reply"), first_option(&app.get(&game)));
    assert_eq!(app.get(&game), view);
    other.expect(200, &format!("DELETE {game}"), "");
    app.expect(404, &format!("GET {game}"), "");
    other.post(&format!("{game}/restore"), json!({}));
    assert_eq!(app.get(&game), view);
}

#[test]
fn an_unfinished_game_leaves_as_a_file_with_other_dice_to_come_and_comes_back_whole() {
    let (_, app, game) = meeting();
    let view = app.post(&format!("{game}/reply"), first_option(&app.get(&game)));
    let text = app.get(&format!("{game}/record"))["text"].as_str().unwrap().to_owned();
    let header: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    assert!(header["seed"].is_u64() && header["seed"] != 1);
    let copy = app.expect(200, "POST file/games", upload(&[("copy.jsonl", &text)], json!({})));
    assert_eq!(app.get(&format!("games/{}", copy["id"].as_str().unwrap())), view);
}

#[test]
fn rules_that_a_browser_keeps_reach_a_game_the_editor_and_the_pocket_umpire() {
    let app = Memory::default().app(Layers::default());
    let rules = json!(["28mm", { "name": "Ours", "text": "breaking_point.radius = 7" }]);
    let begun = app.post("games", json!({ "scenario": "meeting", "rules": rules }));
    let view = app.get(&format!("games/{}", begun["id"].as_str().unwrap()));
    assert_eq!(view["field"]["breaking_radius"], 7.0);
    let text = app.get("editor/start/empty")["text"].take();
    for (route, request) in [
        ("editor", json!({ "text": text, "rules": rules })),
        ("umpire", json!({ "topic": "breaking-point", "rules": rules })),
    ] {
        assert_eq!(app.post(route, request)["rules"]["names"], json!(["28mm", "Ours"]));
    }
    let faulty =
        json!({ "topic": "shock", "rules": [{ "name": "Ours", "text": "\nshok.reach = 1" }] });
    let problem = app.expect(422, "POST umpire", faulty)["problems"][0].take();
    assert_eq!((&problem["file"], &problem["line"]), (&json!("Ours"), &json!(2)));
}

#[test]
fn files_are_imported_together_and_one_that_cannot_be_read_is_named() {
    let app = Memory::default().app(Layers::default());
    macro_rules! input {
        ($name:literal) => {
            ($name, include_str!(concat!("../../../tests/fixtures/756f135/inputs/", $name)))
        };
    }
    let files = [input!("blue.csv"), input!("red.csv"), input!("game.opt"), input!("horse.mdl")];
    let import = |status, files: &[_], types| {
        app.expect(
            status,
            "POST file/import",
            upload(files, json!({ "types": types, "rules": [] })),
        )
    };
    assert!(import(200, &files, false)["scenario"].is_string());
    let types = import(200, &files, true);
    assert!(types["scenario"].is_null() && types["text"].to_string().contains("[types.horse-1]"));
    let options = import(200, &[("ours.opt", "cbtChargePenCohChunk = 20")], false);
    assert!(options["text"].to_string().contains("[shock]"));
    assert!(
        import(422, &[files[0], ("notes.csv", "milk")], false).to_string().contains("notes.csv")
    );
    let cut = upload(&files, json!({ "types": false, "rules": [] }));
    app.expect(400, "POST file/import", &cut[..cut.len() - 1]);
}

/// The body that carries `files`, each a name and a text.
fn upload(files: &[(&str, &str)], options: Value) -> String {
    let sizes = Vec::from_iter(files.iter().map(|(name, text)| (name, text.len())));
    let texts = String::from_iter(files.iter().map(|(_, text)| *text));
    format!("{}\n{texts}", json!({ "files": sizes, "options": options }))
}
