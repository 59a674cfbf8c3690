use super::*;
use crate::generals::{General, record_battle};
use crate::stats::Sample;
use engine::battle::Answer;
use engine::record::Line;
use engine::scenario::Scenario;

/// Three battalions a side, and one objective between them.
const SKIRMISH: &str = "
name = 'Skirmish'
table = [90, 70]
turns = 3
objective = { name = 'Cross', at = [45, 35] }
[[side]]
name = 'Blue'
edge = 'south'
brigade = { name = 'Blue', commander.staff = 8, unit = [
  { name = 'B1', type = 'line-infantry', at = [28, 18] },
  { name = 'B2', type = 'line-infantry', at = [45, 18] },
  { name = 'B3', type = 'dragoons', at = [62, 18] }] }
[[side]]
name = 'Red'
edge = 'north'
brigade = { name = 'Red', commander.staff = 8, unit = [
  { name = 'R1', type = 'line-infantry', at = [62, 52] },
  { name = 'R2', type = 'line-infantry', at = [45, 52] },
  { name = 'R3', type = 'dragoons', at = [28, 52] }] }";

fn records(generals: [General; 2]) -> impl Iterator<Item = Record> {
    let scenario = Scenario::from_toml(SKIRMISH).unwrap();
    (1..).map(move |number| record_battle(&scenario, PerSide(generals), 1, number))
}

fn reviewed(record: Record) -> Review {
    let mut review = Review::new(record, 40);
    while !review.is_done() {
        review.advance();
    }
    assert_eq!(review.progress()[0], review.progress()[1]);
    review
}

/// Asserts that the parts make up the change, and gives them for each side.
fn parts(review: &Review) -> [[f64; 2]; 2] {
    let (chances, outcome) = (review.chances(), review.record().latest().unwrap().outcome.unwrap());
    let last = outcome.winner.map_or(0.5, |side| f64::from(side == SideId::A));
    assert_eq!(
        (chances.len(), chances[chances.len() - 1]),
        (usize::from(outcome.turns) + 1, Batched::exactly(last))
    );
    let [luck, play] = [review.luck(), review.play()].map(|it| it.0.map(|it| it.value()));
    let explained = luck[0] + play[0] - luck[1] - play[1] + review.total().other.value();
    assert!((explained - (last - chances[0].value())).abs() < 1e-9);
    [luck, play]
}

#[test]
fn luck_is_nothing_on_average_and_a_random_player_is_blamed_for_his_play() {
    let (mut luck, mut play, mut named) =
        ([Sample::default(); 2], Sample::default(), PerSide([0; 2]));
    for review in records([General::Random, General::Marshal]).take(24).map(reviewed) {
        let [own_luck, own_play] = parts(&review);
        luck.iter_mut().zip(own_luck).for_each(|(sample, it)| sample.add(it));
        play.add(own_play[0]);
        assert_eq!(own_play[1], 0.0, "the marshal is his own yardstick");
        review.mistakes.iter().for_each(|it| named[it.side] += 1);
    }
    assert!(luck.iter().map(Sample::estimate).all(|it| it.low < 0.0 && 0.0 < it.high), "{luck:?}");
    assert!(play.estimate().high < -0.1, "{:?}", play.estimate());
    assert!(named[SideId::A] > 24 && named[SideId::A] > 2 * named[SideId::B], "{named:?}");
}

#[test]
fn a_mistake_is_a_choice_of_the_record_and_the_advice_is_another() {
    let review =
        records([General::Random; 2]).map(reviewed).find(|it| it.mistakes.len() > 2).unwrap();
    for Mistake { line, battle, side, question, answer, first, .. } in &review.mistakes {
        let Line::Choice(choice) = &review.record().lines()[*line] else {
            panic!("it is no choice")
        };
        assert_eq!((&Answer::from(&choice.answer), *side), (answer, battle.asked(*question)));
        assert!(battle.allows(*question, answer).is_ok() && first != answer);
    }
}

#[test]
fn a_turn_that_the_rules_would_play_otherwise_is_neither_luck_nor_play() {
    let mut record = records([General::Drill; 2]).next().unwrap();
    let last_roll = record.lines().iter().rposition(|it| it.roll().is_some()).unwrap();
    record.lines_mut().remove(last_roll);
    let review = reviewed(record);
    parts(&review);
    let swing = review.turns.iter().find(|it| it.lines.contains(&last_roll)).unwrap().swing;
    assert_eq!((swing.luck, swing.of_play()), Default::default());
}
