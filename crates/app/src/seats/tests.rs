use serde_json::{Value, json};

use crate::tests::{Memory, first_option};
use crate::{App, GameStore, Network};
use engine::rules::Layers;

const DEVICES: &str = include_str!("../../../../tests/fixtures/format-1/devices.toml");

/// A game between two people, and the routes of its host, its two sides and its watchers.
struct Table {
    store: Memory,
    app: App,
    routes: [String; 4],
}

fn shared(store: &Memory) -> App {
    let mut app = store.app(Layers::default());
    app.share(Network { origin: "http://here".into(), code: |to| Some(format!("code of {to}")) });
    app
}

fn table(mut new: Value) -> Table {
    let store = Memory::default();
    let app = shared(&store);
    (new["players"], new["seated"]) = (json!(["human", "human"]), json!(true));
    let game = format!("games/{}", app.post("games", new)["id"].as_str().unwrap());
    let invitations = app.get(&format!("{game}/seats"));
    let route = |place: usize| {
        let (_, key) = invitations[place]["address"].as_str().unwrap().split_once("seat=").unwrap();
        format!("seats/{key}/{game}")
    };
    Table { routes: [game.clone(), route(0), route(1), route(2)], store, app }
}

fn meeting() -> Table {
    table(json!({ "scenario": "meeting" }))
}

impl Table {
    fn views(&self) -> [Value; 4] {
        self.routes.each_ref().map(|route| self.app.get(route))
    }

    /// The place among the routes of the side that is asked.
    fn asked(&self) -> usize {
        1 + self.views()[0]["prompt"]["side"].as_u64().unwrap() as usize
    }

    fn send(&self, status: u16, place: usize, reply: Value) -> Value {
        let route = &self.routes[place];
        let request = json!({ "version": self.app.get(route)["version"], "reply": reply });
        self.app.expect(status, &format!("POST {route}/reply"), request)
    }
}

#[test]
fn only_the_seat_that_is_asked_sees_the_question_and_may_answer_it() {
    for typed_dice in [false, true] {
        let table = table(json!({ "scenario": "meeting", "typed_dice": typed_dice }));
        for _ in 0..8 {
            let (views, asked) = (table.views(), table.asked());
            let reply = match views[asked]["prompt"]["kind"] == "roll" {
                true => {
                    json!({ "faces": vec![1; views[asked]["prompt"]["terms"]["dice"].as_u64().unwrap() as usize] })
                }
                false => first_option(&views[asked])["reply"].take(),
            };
            for other in (0..4).filter(|&it| it != asked) {
                assert_eq!(views[other]["prompt"]["kind"], "wait");
                assert_eq!(views[other]["prompt"]["options"], json!([]));
                table.send(403, other, reply.clone());
                table.send(403, other, json!("delegate"));
            }
            assert_eq!(table.views(), views);
            table.send(200, asked, reply);
        }
    }
}

#[test]
fn a_seat_takes_back_only_its_own_reply_even_after_a_restart() {
    let mut table = meeting();
    let (asked, before) = (table.asked(), table.views());
    table.send(200, asked, json!({ "choice": "pass" }));
    table.app = shared(&table.store);
    for other in (0..4).filter(|&it| it != asked) {
        assert_eq!(table.views()[other]["can_undo"], false);
        table.send(403, other, json!("undo"));
    }
    table.send(200, asked, json!("undo"));
    assert_eq!(table.views(), before);
}

#[test]
fn a_seat_sees_its_own_briefing_and_cannot_get_the_other_from_the_record() {
    let table = table(json!({ "text": DEVICES }));
    let has_briefings = |view: Value| [0, 1].map(|side| view["briefings"][side] != "");
    let expected = [[false, false], [true, false], [false, true], [false, false]];
    assert_eq!(table.views().map(has_briefings), expected);
    for route in &table.routes[1..] {
        table.app.expect(403, &format!("GET {route}/record"), "");
    }
}

#[test]
fn a_player_rolls_the_real_dice_of_the_general_whom_he_plays() {
    let app = shared(&Memory::default());
    let new = json!({ "scenario": "meeting", "players": ["drill", "human"], "typed_dice": true, "seated": true });
    let game = format!("games/{}", app.post("games", new)["id"].as_str().unwrap());
    let invitations = app.get(&format!("{game}/seats"));
    assert_eq!([&invitations[0]["side"], &invitations[1]["side"]], [&json!(1), &Value::Null]);
    let key = invitations[0]["path"].as_str().unwrap().split_once("seat=").unwrap().1;
    let prompt = app.get(&format!("seats/{key}/{game}"))["prompt"].take();
    assert_eq!((&prompt["kind"], &prompt["side"]), (&json!("roll"), &json!(0)));
}

#[test]
fn the_host_is_the_umpire() {
    let table = table(json!({ "scenario": "meeting", "umpire": true }));
    let edit = json!({ "edit": { "unit": 0, "casualties": 1 } });
    assert_eq!(table.views().map(|it| it["can_edit"] == true), [true, false, false, false]);
    table.send(403, table.asked(), edit.clone());
    table.send(200, 0, edit);
    table.send(403, table.asked(), json!("undo"));
    table.send(200, 0, json!("undo"));
}

#[test]
fn a_page_is_told_only_what_is_new_and_all_that_an_undo_has_made_false() {
    let table = table(json!({ "scenario": "meeting", "umpire": true }));
    let news =
        |view: &Value| table.app.get(&format!("{}?after={}", table.routes[3], view["version"]));
    let first = table.views()[3].clone();
    assert_eq!(news(&first), Value::Null);

    table.send(200, 0, json!({ "edit": { "unit": 0, "casualties": 1 } }));
    let later = news(&first);
    assert_eq!(later["from"], first["log"].as_array().unwrap().len());
    table.send(200, 0, json!("undo"));
    assert_eq!(news(&later)["from"], 0);
}

#[test]
fn a_key_opens_its_own_table_and_nothing_else_until_it_is_withdrawn() {
    let (table, other) = (meeting(), json!({ "scenario": "meeting" }));
    let (app, [game, seat, ..]) = (&table.app, &table.routes);
    let prefix = seat.strip_suffix(game.as_str()).unwrap();
    let other = app.post("games", other)["id"].take();
    app.expect(403, &format!("GET {prefix}games/{}", other.as_str().unwrap()), "");
    app.expect(403, &format!("GET seats/guess/{game}"), "");
    app.expect(403, &format!("GET seats//{game}"), "");
    app.expect(404, &format!("GET {prefix}home"), "");
    app.expect(404, &format!("GET {seat}/seats"), "");
    app.expect(405, &format!("DELETE {seat}"), "");

    app.post(&format!("{game}/seats"), json!({}));
    app.get(seat);
    app.expect(200, &format!("DELETE {game}/seats"), "");
    app.expect(403, &format!("GET {seat}"), "");
    assert_eq!(app.get(game)["seat"], "all");
}

#[test]
fn with_no_network_a_game_is_not_begun_with_seats() {
    let app = Memory::default().app(Layers::default());
    app.expect(422, "POST games", json!({ "scenario": "meeting", "seated": true }));
    assert_eq!(app.get("home")["games"], json!([]));
}

#[test]
fn seats_that_were_kept_in_format_1_still_open() {
    let table = meeting();
    let (game, keys) =
        (&table.routes[0], include_str!("../../../../tests/fixtures/format-1/seats.json"));
    table.store.set_seats(&game["games/".len()..], Some(keys)).unwrap();
    assert_eq!(table.app.get(&format!("seats/fedcba9876543210fedcba9876543210/{game}"))["seat"], 1);
}
