use std::fs;

use crate::common::{Desk, assert_says};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.run("fight meeting --set turns=1 --generals drill --seed 1 --record game.jsonl");
    desk
}

#[test]
fn a_web_page_holds_its_own_pictures() {
    let desk = desk();
    desk.run("blog game.jsonl --out post.html");
    assert_eq!(desk.files(), ["game.jsonl", "post.html"]);
    assert_eq!(desk.read("post.html").matches("<img src=\"data:image/svg+xml,").count(), 2);
}

#[test]
fn markdown_and_png_pictures_go_in_files_beside_the_post() {
    let desk = desk();
    assert_says(&desk.run("blog game.jsonl --out a.MD"), &["2 pictures", "a-set-up.svg"]);
    assert_says(&desk.read("a.MD"), &["## Turn 1", "](a-set-up.svg)", "](a-turn-1.svg)"]);
    roxmltree::Document::parse(&desk.read("a-turn-1.svg")).unwrap();

    desk.write("posts/notes.txt", "");
    desk.run("blog game.jsonl --out posts/b.html --png");
    assert_says(&desk.read("posts/b.html"), &["src=\"b-turn-1.png\""]);
    assert!(fs::read(desk.path("posts/b-turn-1.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_name_that_cannot_hold_the_post_is_refused() {
    let desk = desk();
    assert_says(&desk.fail(2, "blog game.jsonl --out post.pdf"), &["print it to PDF"]);
    assert_eq!(desk.files(), ["game.jsonl"]);
}
