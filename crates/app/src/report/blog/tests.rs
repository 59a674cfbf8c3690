use std::sync::Arc;

use roxmltree::Document;

use super::*;
use engine::record::{Event, Gait, Line};
use engine::scenario::PerSide;
use lab::generals::{General, record_battle};

fn battle(name: &str, seed: u64) -> Record {
    record_battle(&Scenario::builtin(name).unwrap(), PerSide([General::Drill; 2]), seed, 1)
}

#[test]
fn every_game_turn_has_a_picture_and_all_that_the_plain_report_says() {
    let record = battle("meeting", 1);
    let mut post = Post::of(&record);
    let turns = (1..=record.turns_played()).map(|it| format!("turn-{it}"));
    assert!(
        post.pictures().map(|it| it.name.clone()).eq(["set-up".into()].into_iter().chain(turns))
    );
    let text = post.to_markdown();
    for paragraph in narrative::chapters(&record).flat_map(|it| it.paragraphs) {
        assert!(text.contains(&markdown::escaped(&paragraph)), "{paragraph}");
    }
}

#[test]
fn a_picture_shows_every_melee_of_its_turn_and_nothing_beyond_the_table() {
    let mut cropped = 0;
    for record in (1..=5).flat_map(|seed| [battle("meeting", seed), battle("derlon", seed)]) {
        let scenario = record.scenario();
        for Chapter { lines, after, .. } in narrative::chapters(&record) {
            let (after, table) = (after.unwrap(), scenario.table);
            let trails = Trails::new(scenario, lines, after);
            let Some(view) = crop::to_the_action(scenario, lines, after, &trails) else { continue };
            assert!(view.low.min_element() >= 0.0 && view.high.cmple(table + 1e-6).all());
            cropped += usize::from((view.high - view.low).x < table.x / 2.0);
            for line in lines {
                let Line::Event(Event::Struck { unit, .. }) = *line else { continue };
                let at = engine::geometry::Pose::from(after.units[unit.index()].pose).at;
                assert!(view.grown(1e-6).contains(at.clamp(table * 0.0, table)));
            }
        }
    }
    assert!(cropped > 10, "{cropped}");
}

#[test]
fn charges_have_their_own_arrow_which_the_key_explains() {
    let record = battle("derlon", 1);
    let is_charge = |it: &Line| matches!(it, Line::Event(Event::Moved { gait: Gait::Charge, .. }));
    assert!(record.lines().iter().any(is_charge));
    let mut post = Post::of(&record);
    let signs = Vec::from_iter(post.pictures().map(|picture| {
        let document = Document::parse(&picture.svg).unwrap();
        let trails = document.descendants().find(|it| it.attribute("class") == Some("trails"));
        let is_drawn =
            trails.unwrap().descendants().any(|it| it.attribute("stroke-width") == Some("4"));
        assert_eq!(is_drawn, picture.svg.contains("data-means=\"charge\""));
        is_drawn
    }));
    assert!(!signs[0] && signs.contains(&true));
}

#[test]
fn a_game_that_stops_in_mid_turn_is_told_as_far_as_it_goes() {
    let mut record = battle("meeting", 1);
    let third = record.turns().nth(5).unwrap().start;
    record.lines_mut().truncate(third + 10);
    let mut post = Post::of(&record);
    assert_eq!(post.pictures().last().unwrap().name, "turn-2");
    assert!(post.to_html().contains("The record stops in turn 3"));
}

#[test]
fn names_stay_text() {
    let mut scenario = Scenario::builtin("meeting").unwrap();
    let own = Arc::make_mut(&mut scenario);
    (own.name, own.briefing) = ("<i>[A](b)</i> *c*".into(), "1. One\ntwo\n\n- {{ x }}".into());
    let mut post = Post::of(&record_battle(&scenario, PerSide([General::Drill; 2]), 1, 1));
    post.pictures().for_each(|it| it.link("my (1).png"));
    let text = post.to_markdown();
    assert!(text.starts_with("# &#60;i&#62;\\[A\\](b)&#60;/i&#62; \\*c\\*\n"), "{text}");
    assert!(text.contains("(my%20%281%29.png)\n\n1\\. One two\n\n\\- \\{\\{ x \\}\\}\n"), "{text}");
    assert!(!post.to_html().contains("<i>"));
}
