use crate::common::{Desk, assert_says};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.run("fight meeting --set turns=3 --generals random,marshal --seed 1 --record game.jsonl");
    desk
}

#[test]
fn the_figures_add_up_and_are_the_same_on_any_number_of_threads() {
    let desk = desk();
    let [mut review, mut again] =
        [1, 2].map(|threads| desk.json(&format!("review game.jsonl -n 20 --threads {threads}")));
    let figure = |path: &str| review.pointer(path).unwrap().as_f64().unwrap();
    let gain = |side| figure(&format!("/luck/{side}")) + figure(&format!("/play/{side}"));
    assert_eq!(review["chances"].as_array().unwrap().len(), 4);
    let change = figure("/chances/3") - figure("/chances/0");
    assert!((change - (gain("Blue") - gain("Red"))).abs() < 1e-9);
    assert!(figure("/errors/play/Blue") > 0.0 && figure("/play/Red") == 0.0);
    (review["seconds"], again["seconds"]) = Default::default();
    assert_eq!(review, again);
}

#[test]
fn the_page_has_a_chart_and_names_what_search_would_have_done() {
    let desk = desk();
    let text = desk.run("review game.jsonl -n 20 --report review.html");
    assert_says(&text, &["Search would have"]);
    assert_says(&desk.read("review.html"), &["<svg", "Search would have"]);
}

#[test]
fn a_game_that_has_hardly_begun_or_a_scenario_is_refused() {
    let desk = desk();
    desk.write(
        "begun.jsonl",
        desk.read("game.jsonl").split_inclusive('\n').take(8).collect::<String>(),
    );
    assert_says(&desk.fail(2, "review begun.jsonl"), &["nothing to review yet"]);
    desk.run("new --out mine.toml");
    assert_says(&desk.fail(2, "review mine.toml"), &["not the record of a battle"]);
}
