//! `play`, as a client on this machine meets it, and `replay --html`.

pub mod client;
mod club;
mod saved;

use serde_json::{Value, json};

use self::client::{Answer, Server};
use crate::common::{Desk, assert_says};

const SEED: &str = "987654321987";

fn serve(desk: &Desk, arguments: &str) -> Server {
    Server::start(desk.command(&format!("play {arguments} --games games --seed {SEED}")))
}

fn meeting(server: &Server) -> String {
    server.begin(json!({ "scenario": "meeting", "players": ["human", "drill"] }))
}

/// Takes the first option at the prompt, which for orders is to give none.
fn play_on(server: &Server, game: &str) -> Value {
    let view = server.get(game);
    let reply =
        json!({ "version": view["version"], "reply": view["prompt"]["options"][0]["reply"] });
    server.post(&format!("{game}/reply"), reply).json()
}

#[track_caller]
fn assert_refused(answer: Answer, status: u16, phrase: &str) {
    assert_eq!(answer.status, status, "{}", answer.body);
    let failure: Value = serde_json::from_str(&answer.body).unwrap();
    assert_says(failure["error"].as_str().unwrap(), &[phrase]);
}

#[test]
fn a_game_is_played_to_its_end_and_only_then_shows_its_seed() {
    let desk = Desk::new();
    let server = serve(&desk, "meeting");
    assert_eq!(server.get("home")["opening"], json!({ "scenario": "meeting" }));
    let game = meeting(&server);
    let download = || server.get(&format!("{game}/record"))["text"].take();
    loop {
        assert!(!download().to_string().contains(SEED));
        let view = play_on(&server, &game);
        assert!(!view.to_string().contains(SEED));
        if view["prompt"].is_null() {
            break;
        }
    }
    let home = server.get("home");
    assert!(home["games"][0]["over"] == true && !home.to_string().contains(SEED));
    assert_eq!(download(), desk.read(&format!("{game}.jsonl")));
    assert_says(&desk.run(&format!("replay {game}.jsonl --verify")), &["Verified"]);
}

#[test]
fn a_scenario_and_rules_from_the_command_line_are_offered() {
    let desk = Desk::new();
    let server = serve(&desk, "meeting --set breaking_point.radius=25");
    let id = server.get("home")["opening"]["scenario"].take();
    let radius = |rules: Value| {
        let game =
            server.begin(json!({ "scenario": id, "rules": rules, "players": ["human", "human"] }));
        server.get(&game)["field"]["breaking_radius"].take()
    };
    assert_eq!([radius(json!([])), radius(json!(["tabletop"]))], [json!(25.0), Value::Null]);
}

#[test]
fn a_body_that_is_too_large_too_deep_or_not_json_is_refused_and_changes_nothing() {
    let desk = Desk::new();
    let server = serve(&desk, "");
    let game = meeting(&server);
    let (route, view) = (format!("{game}/reply"), play_on(&server, &game));
    let saved = desk.read(&format!("{game}.jsonl"));
    assert_refused(server.post(&route, "[".repeat(100_000)), 400, "JSON");
    assert_refused(server.post(&route, " ".repeat((1 << 20) + 1)), 413, "too large");
    assert_refused(server.post("editor", " ".repeat((1 << 20) + 1)), 400, "JSON");
    assert_refused(server.post("editor", " ".repeat((32 << 20) + 1)), 413, "too large");
    let untyped = server.send(&format!("POST /internal/{route}"), &[], "{}");
    assert_refused(untyped, 415, "application/json");
    assert_eq!(server.get(&game), view);
    assert_eq!(desk.read(&format!("{game}.jsonl")), saved);
}

#[test]
fn it_answers_only_its_own_page_and_serves_only_its_own_files() {
    let desk = Desk::new();
    desk.run("fight meeting --seed 1 --record private.jsonl");
    desk.write("private.toml", "format = 1");
    let server = serve(&desk, "");
    assert_eq!(server.address, format!("http://127.0.0.1:{}/", server.port));
    let page = server.send("GET /", &[&format!("Host: localhost:{}", server.port)], "");
    assert_says(&page.head, &["200", "text/html", "default-src 'none'; script-src 'self';"]);

    let home = |header: &str| server.send("GET /internal/home", &[header], "");
    assert_eq!(home(&format!("Origin: http://127.0.0.1:{}", server.port)).status, 200);
    assert_refused(home(&format!("Host: example.test:{}", server.port)), 403, "the address");
    assert_refused(home("Host: 127.0.0.1:1"), 403, "the address");
    for header in ["Origin: http://example.test", "Origin: null", "Sec-Fetch-Site: cross-site"] {
        assert_refused(home(header), 403, "other sites");
    }
    for path in ["/../Cargo.toml", "/js/%2e%2e/index.html", "/js", "/internal/games/..%2Fprivate"] {
        assert_refused(server.send(&format!("GET {path}"), &[], ""), 404, "no such");
    }
    let text = include_str!("../../crates/engine/assets/scenarios/meeting.toml").to_owned();
    let text = format!("{text}\n[rules]\nextends = '{}'", desk.path("private.toml").display());
    assert_refused(server.post("games", json!({ "text": text })), 422, "private.toml");
}

#[test]
fn on_a_network_all_but_a_seat_needs_the_token() {
    let desk = Desk::new();
    let server = serve(&desk, "--lan");
    let (_, token) = server.address.split_once("?token=").unwrap();
    assert_eq!(token.len(), 32);
    for path in [
        "/",
        "/editor.html",
        "/internal/home",
        "/internal/games/any",
        "/?token=",
        &format!("/?token={}", "0".repeat(32)),
    ] {
        assert_refused(server.send(&format!("GET {path}"), &[], ""), 403, "token");
    }
    let welcome = server.send(&format!("GET /?token={token}"), &[], "");
    let cookie = format!("sabretache-{}={token}", server.port);
    assert_says(&welcome.head, &["303", &cookie, "HttpOnly"]);
    let home =
        |cookie: &str| server.send("GET /internal/home", &[&format!("Cookie: {cookie}")], "");
    assert_eq!(home(&format!("other=1; {cookie}")).status, 200);
    assert_eq!(home(&format!("{cookie}0")).status, 403);
}

#[test]
fn a_seat_needs_only_its_link_which_outlasts_a_restart() {
    let desk = Desk::new();
    let game =
        serve(&desk, "").begin(json!({ "scenario": "meeting", "players": ["human", "human"] }));
    let server = serve(&desk, "--lan");
    let cookie = format!(
        "Cookie: sabretache-{}={}",
        server.port,
        server.address.split_once("token=").unwrap().1
    );
    let seats =
        |method| server.send(&format!("{method} /internal/{game}/seats"), &[&cookie], "").json();
    seats("POST");
    let invitation = seats("GET")[1].take();
    assert_says(invitation["code"].as_str().unwrap(), &["<svg"]);
    let path = invitation["path"].as_str().unwrap();
    assert!(invitation["address"].as_str().unwrap().ends_with(&format!(":{}{path}", server.port)));

    drop(server);
    let (server, key) = (serve(&desk, "--lan"), path.split_once("seat=").unwrap().1);
    assert_eq!(server.send(&format!("GET {path}"), &[], "").status, 200);
    assert_eq!(server.get(&format!("seats/{key}/{game}"))["seat"], 1);
    assert!(!desk.read(&format!("{game}.jsonl")).contains(key));
    assert_refused(
        server.send(&format!("GET /internal/seats/{key}0/{game}"), &[], ""),
        403,
        "no seat",
    );
    assert_refused(server.send("GET /js/../index.html", &[], ""), 404, "no such");
}

#[test]
fn it_says_why_it_cannot_start() {
    let desk = Desk::new();
    let server = serve(&desk, "");
    let taken = desk.fail(1, &format!("play --no-open --games games --port {}", server.port));
    assert_says(&taken, &["cannot listen on port"]);
    desk.write("file", "");
    assert_says(&desk.fail(1, "play --no-open --port 0 --games file"), &["cannot keep games"]);
    assert_says(&desk.fail(2, "play meetin --no-open --games games"), &["did you mean `meeting`"]);
}

#[test]
fn a_replay_is_one_file_in_which_names_stay_text() {
    let desk = Desk::new();
    let name = "</script><!--<b>";
    let meeting = include_str!("../../crates/engine/assets/scenarios/meeting.toml");
    desk.write("odd.toml", meeting.replace("Blue Lancers", name));
    desk.run("fight odd.toml --seed 1 --record battle.jsonl");
    desk.run("replay battle.jsonl --html battle.html");
    let page = desk.read("battle.html");
    assert!(!page.contains(name));
    let script = |opening: &str| -> Value {
        let (_, rest) = page.split_once(opening).unwrap();
        serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
    };
    let units = script("id=\"replay\">")["field"]["units"].take();
    assert!(units.as_array().unwrap().iter().any(|unit| unit["name"] == name));
    let modules = script("type=\"importmap\">")["imports"].take();
    let mut modules = modules.as_object().unwrap().values();
    assert!(modules.len() > 1 && modules.all(|it| it.as_str().unwrap().starts_with("data:")));
    let mut loaders = page.lines().filter(|it| it.contains("<link") || it.contains("\"module\""));
    assert!(loaders.all(|line| line.contains("=\"data:")));
    assert_says(&desk.fail(2, "replay battle.jsonl --html battle.jsonl"), &["choose another name"]);
}
