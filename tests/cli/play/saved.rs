//! The folder of saved games, in which nothing is ever lost.

use std::fs;

use serde_json::{Value, json};

use super::client::Server;
use super::{SEED, assert_refused, meeting, play_on, serve};
use crate::common::{Desk, assert_says};

/// The file of a game that stops in the middle of a turn, after some dice.
fn half_played(desk: &Desk) -> String {
    let server = serve(desk, "");
    let game = meeting(&server);
    let view = server.get(&game);
    let reply = json!({ "version": view["version"], "reply": "delegate" });
    server.post(&format!("{game}/reply"), reply).json();
    desk.read(&format!("{game}.jsonl"))
}

fn listed(server: &Server) -> Vec<Value> {
    server.get("home")["games"].as_array().unwrap().iter().map(|it| it["id"].clone()).collect()
}

#[test]
fn a_file_that_an_editor_has_saved_opens_unchanged_and_is_kept_when_play_goes_on() {
    let desk = Desk::new();
    let text = half_played(&desk);
    let server = serve(&desk, "");
    desk.write("games/plain.jsonl", &text);
    let [view, next] = [server.get("games/plain"), play_on(&server, "games/plain")];
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (id, bytes) in [
        ("mark", format!("\u{feff}{text}").into_bytes()),
        ("crlf", text.replace('\n', "\r\n").into_bytes()),
        ("blank", text.replacen('\n', "\n\u{a0}\n\n", 5).into_bytes()),
        ("unended", text.trim_end().into()),
        ("both", text.trim_end().replacen('\n', "\n\n", 1).into_bytes()),
        ("wide", utf16),
    ] {
        let (game, file) = (format!("games/{id}"), format!("games/{id}.jsonl"));
        desk.write(&file, &bytes);
        assert!(listed(&server).contains(&json!(id)), "{id}");
        assert_eq!(server.get(&game), view, "{id}");
        assert!(fs::read(desk.path(&file)).unwrap() == bytes, "{id}");

        assert_eq!(play_on(&server, &game), next, "{id}");
        assert!(desk.read(&file) == desk.read("games/plain.jsonl"), "{id}");
        assert!(fs::read(desk.path(format!("games/replaced/{id}.jsonl"))).unwrap() == bytes);
    }
}

#[test]
fn a_game_in_other_words_goes_on_from_where_it_was() {
    let desk = Desk::new();
    let text = half_played(&desk);
    let reworded = text.replace("\"modifiers\":[[\"", "\"modifiers\":[[\"another word for ");
    assert_ne!(reworded, text);
    desk.write("games/plain.jsonl", &text);
    desk.write("games/reworded.jsonl", &reworded);
    let server = serve(&desk, "");
    assert_eq!(server.get("games/reworded")["prompt"], server.get("games/plain")["prompt"]);
    play_on(&server, "games/reworded");
    assert!(desk.read("games/reworded.jsonl").starts_with(&reworded));
    assert_says(&desk.run("replay games/reworded.jsonl --verify"), &["Verified"]);
}

#[test]
fn a_turn_that_must_be_played_again_is_announced_and_its_file_kept() {
    let desk = Desk::new();
    let text = half_played(&desk);
    let lost = text.rfind("{\"roll\"").unwrap();
    let damaged = [&text[..lost], text[lost..].split_once('\n').unwrap().1].concat();
    let server = serve(&desk, "");
    for copy in ["damaged.jsonl", "damaged.2.jsonl"] {
        desk.write("games/damaged.jsonl", &damaged);
        let view = server.get("games/damaged");
        assert_says(view["notice"].as_str().unwrap(), &["begins again", "replaced"]);
        assert!(desk.read("games/damaged.jsonl") == damaged);

        assert_eq!(play_on(&server, "games/damaged")["notice"], Value::Null);
        assert!(desk.read(&format!("games/replaced/{copy}")) == damaged);
        assert_says(&desk.run("replay games/damaged.jsonl --verify"), &["Verified"]);
    }
}

#[test]
fn a_game_may_have_any_name() {
    let desk = Desk::new();
    desk.write("games/Ligny, v2.1 (Blücher).jsonl", half_played(&Desk::new()));
    let server = serve(&desk, "");
    assert_eq!(listed(&server), ["Ligny, v2.1 (Blücher)"]);
    assert!(play_on(&server, "games/Ligny,%20v2.1%20(Bl%C3%BCcher)")["prompt"].is_object());
}

#[test]
fn a_record_is_read_at_any_length_and_in_any_encoding() {
    let desk = Desk::new();
    let text = half_played(&desk);
    let (header, lines) = text.split_once('\n').unwrap();
    let narrow = |text: &str| text.as_bytes().to_vec();
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let padded = |start: &str, encode: &dyn Fn(&str) -> Vec<u8>| {
        let blank = encode(" ").repeat(17 << 20);
        [encode(&format!("{start}{header}\n")), blank, encode(&format!("\n{lines}"))].concat()
    };
    desk.write("long.jsonl", padded("\n", &narrow));
    desk.write("wide.jsonl", padded("\u{feff}", &wide));
    for name in ["long", "wide"] {
        assert_says(&desk.run(&format!("replay {name}.jsonl --verify")), &["Verified"]);
    }
}

#[test]
fn a_file_that_is_no_record_is_left_alone() {
    let desk = Desk::new();
    desk.write("games/notes.jsonl", "buy more hussars");
    let server = serve(&desk, "");
    assert!(listed(&server).is_empty());
    assert_refused(server.send("GET /internal/games/notes", &[], ""), 422, "not the record");
    assert_eq!(desk.read("games/notes.jsonl"), "buy more hussars");
}

#[test]
fn a_deleted_game_can_be_brought_back() {
    let desk = Desk::new();
    let server = serve(&desk, "");
    let game = meeting(&server);
    let view = play_on(&server, &game);
    server.send(&format!("DELETE /internal/{game}"), &[], "").json();
    assert!(listed(&server).is_empty());
    assert_refused(server.send(&format!("GET /internal/{game}"), &[], ""), 404, "no such game");
    server.post(&format!("{game}/restore"), "{}").json();
    assert_eq!((listed(&server).len(), server.get(&game)), (1, view));
    assert_refused(server.post(&format!("{game}/restore"), "{}"), 404, "no such deleted game");
}

#[test]
fn a_killed_server_resumes_the_same_game_even_from_a_torn_line() {
    let desk = Desk::new();
    let server = serve(&desk, "");
    let game = meeting(&server);
    let file = format!("{game}.jsonl");
    play_on(&server, &game);
    let before = desk.read(&file).len();
    let (seen, whole) = (play_on(&server, &game), desk.read(&file));
    drop(server);

    // The reply is the first line after `before`; all that came of it is worked out again.
    let replied = before + whole[before..].find('\n').unwrap();
    for length in [whole.len(), whole.len() - 1, (replied + whole.len()) / 2, replied] {
        desk.write(&file, &whole.as_bytes()[..length]);
        let view = serve(&desk, "").get(&game);
        assert!(["version", "log", "frame", "prompt"].iter().all(|&key| view[key] == seen[key]));
        assert!(desk.read(&file) == whole[..length], "cut at {length}");
    }
}

#[test]
fn undo_takes_the_reply_out_of_the_file() {
    let desk = Desk::new();
    let server = serve(&desk, "");
    let game = meeting(&server);
    let view = server.get(&game);
    let later = play_on(&server, &game);
    let with_reply = desk.read(&format!("{game}.jsonl"));
    let undo = json!({ "version": later["version"], "from": 10_000, "reply": "undo" });
    let undone = server.post(&format!("{game}/reply"), undo).json();
    assert_eq!(undone["from"], view["log"].as_array().unwrap().len());
    let saved = desk.read(&format!("{game}.jsonl"));
    assert!(saved.len() < with_reply.len() && with_reply.starts_with(&saved));
    assert_eq!(serve(&desk, "").get(&game), view);
}

#[test]
fn two_servers_share_a_game_and_neither_overwrites_the_other() {
    let desk = Desk::new();
    let [first, second] = [(); 2].map(|()| serve(&desk, ""));
    let game = meeting(&first);
    let stale = json!({ "version": second.get(&game)["version"], "reply": { "choice": "pass" } });
    let view = play_on(&first, &game);
    assert_refused(second.post(&format!("{game}/reply"), stale), 409, "moved on");
    assert_eq!(second.get(&game), view);
    assert_eq!(play_on(&second, &game), first.get(&game));
    assert_says(&desk.run(&format!("replay {game}.jsonl --verify")), &["Verified"]);
}

#[test]
fn a_record_from_the_command_line_is_copied_once_with_new_dice_and_never_changed() {
    let desk = Desk::new();
    desk.run("fight meeting --seed 1 --record whole.jsonl");
    let start: String = desk.read("whole.jsonl").split_inclusive('\n').take(40).collect();
    desk.write("mine.jsonl", &start);
    let mut lengths = Vec::new();
    for _ in 0..2 {
        let server = serve(&desk, "mine.jsonl");
        let id = server.get("home")["opening"]["game"].take();
        let game = format!("games/{}", id.as_str().unwrap());
        play_on(&server, &game);
        let saved = desk.read(&format!("{game}.jsonl"));
        assert!(saved.starts_with(&start.replacen("\"seed\":1,", &format!("\"seed\":{SEED},"), 1)));
        lengths.push(saved.len());
    }
    assert!(start.len() < lengths[0] && lengths[0] < lengths[1]);
    assert_eq!(desk.read("mine.jsonl"), start);
}
