//! A review in words: how the game went, the turns that swung it and the choices that cost most.

mod choice;
mod events;

use serde::Serialize;

use super::figures::{signed, to_places};
use engine::input::joined;
use engine::scenario::{Scenario, SideId};
use lab::review::{Mistake, Review, Swing, TurnReviewed, sign};
use lab::stats::Batched;

/// The most turns that are named as having swung the game, and the least that one must have.
const MOST_MOMENTS: usize = 4;
const LEAST_SWING: f64 = 0.08;

/// What a review found.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Story {
    pub verdict: String,
    /// In the order of the game.
    pub moments: Vec<Remark>,
    /// The costliest first.
    pub mistakes: Vec<Remark>,
    /// How the figures were got.
    pub method: String,
}

/// Something about one turn.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Remark {
    /// The place of the turn among those of the review.
    pub place: usize,
    pub text: String,
}

impl Story {
    pub fn of(review: &Review) -> Self {
        let size = |place: usize| review.turns[place].swing.whole().value().abs();
        let is_clear =
            |&it: &usize| size(it) >= LEAST_SWING.max(review.turns[it].swing.whole().error());
        let mut swings = Vec::from_iter((0..review.turns.len()).filter(is_clear));
        swings.sort_by(|&one, &other| size(other).total_cmp(&size(one)));
        swings.truncate(MOST_MOMENTS);
        swings.sort_unstable();
        Self {
            verdict: verdict(review),
            moments: swings
                .into_iter()
                .map(|place| Remark { place, text: moment(review, place) })
                .collect(),
            mistakes: review.mistakes.iter().map(|it| mistake(review, it)).collect(),
            method: format!(
                "A chance is from {} games that marshal played on from there for both sides, and a \
                 draw is half. Play is measured against his, so a side that does as he would has none. \
                 Figures are in points of chance, and ± gives the 95% interval. A decision is costed \
                 beside that of search, who is stronger still, over that turn and the enemy's reply.",
                review.playouts()
            ),
        }
    }
}

fn verdict(review: &Review) -> String {
    let (scenario, chances) = (review.record().scenario(), review.chances());
    let outcome = review.record().latest().and_then(|it| it.outcome);
    let hero = outcome.and_then(|it| it.winner).unwrap_or(SideId::A);
    let (name, start) = (scenario.side_name(hero), chance_of(hero, chances[0]));
    let opening = match outcome.map(|it| it.winner) {
        Some(Some(_)) => format!("{name} won, from a chance of {start} at the start."),
        Some(None) => format!("It was drawn. {name} had a chance of {start} at the start."),
        None => format!(
            "The record stops with the chance of {name} at {}, from {start} at the start.",
            chance_of(hero, chances[chances.len() - 1])
        ),
    };
    let total = review.total();
    let (luck, play) = (total.luck * sign(hero), total.of_play() * sign(hero));
    let lead = luck - play;
    let judgement = match outcome.and_then(|it| it.winner) {
        _ if total.play == Default::default() => {
            " Both sides played as marshal does, so the dice made all the difference."
        }
        Some(_) if lead.value() > lead.error() && luck.value() > 0.0 => {
            " The dice did more to win it than the play."
        }
        Some(_) if -lead.value() > lead.error() && play.value() > 0.0 => {
            " The play did more to win it than the dice."
        }
        _ => "",
    };
    format!("{opening}{judgement} For {name}: {}.", causes(scenario, &total, hero))
}

fn moment(review: &Review, place: usize) -> String {
    let (scenario, turn) = (review.record().scenario(), &review.turns[place]);
    let gainer = if turn.swing.whole().value() > 0.0 { SideId::A } else { SideId::B };
    let [before, after] =
        [turn.chance - turn.swing.whole(), turn.chance].map(|it| chance_of(gainer, it));
    format!(
        "{}: the chance of {} rose from {before} to {after} ({}).{}",
        title(scenario, turn),
        scenario.side_name(gainer),
        causes(scenario, &turn.swing, gainer),
        events::sentence(scenario, &review.record().lines()[turn.lines.clone()])
            .map_or(String::new(), |it| format!(" {it}"))
    )
}

fn mistake(review: &Review, mistake: &Mistake) -> Remark {
    let Mistake { line, battle, side, question, answer, advice, first, cost } = mistake;
    let (scenario, place) =
        (battle.scenario(), review.turns.partition_point(|it| it.lines.end <= *line));
    let words = [answer, advice, first].map(|it| choice::words(battle, *question, it, answer));
    let text = format!(
        "Turn {}: {} {}, which cost {} points. Search would {}.",
        review.turns[place].turn,
        scenario.side_name(*side),
        words[0],
        points(*cost).trim_start_matches('+'),
        instead(&words),
    );
    Remark { place, text }
}

/// What follows "Search would". He may differ only in the order of his moves, or by less than words show.
fn instead([chosen, advised, first]: &[String; 3]) -> String {
    if advised != chosen {
        format!("have {advised}")
    } else if first != chosen {
        format!("first have {first}")
    } else {
        "have done it a little differently".into()
    }
}

/// As in "Turn 3, Blue to move".
fn title(scenario: &Scenario, turn: &TurnReviewed) -> String {
    match turn.turn {
        0 => "The roll to move first".into(),
        number => format!("Turn {number}, {} to move", scenario.side_name(turn.side)),
    }
}

/// What each cause of `swing` was worth to `side`, as in "dice +29 ± 6 and Red play +4 ± 5".
fn causes(scenario: &Scenario, swing: &Swing, side: SideId) -> String {
    let play = [side, side.enemy()]
        .map(|it| (format!("the play of {}", scenario.side_name(it)), swing.play[it]));
    let all = [("the dice".into(), swing.luck)]
        .into_iter()
        .chain(play)
        .chain([("the umpire or other rules".into(), swing.other)]);
    let felt = all.enumerate().filter(|(place, (_, it))| *place == 0 || *it != Batched::default());
    joined(felt.map(|(_, (cause, it))| format!("{cause} {}", points(it * sign(side)))), "and")
}

/// A change in a chance with its error, as in "+12 ± 4". A small one has a decimal place.
pub(super) fn points(change: Batched) -> String {
    let places = usize::from(change.value().abs().max(change.error()) < 0.03);
    match change == Batched::default() {
        true => "0".into(),
        false => format!(
            "{} ± {}",
            signed(change.value() * 100.0, places),
            to_places(change.error() * 100.0, places)
        ),
    }
}

/// That of `side` as a whole percentage, where the first side has `chance`.
pub(super) fn chance_of(side: SideId, chance: Batched) -> String {
    format!("{}%", to_places(50.0 + (chance.value() - 0.5) * sign(side) * 100.0, 0))
}

#[cfg(test)]
mod tests {
    use super::instead;

    #[test]
    fn the_advice_never_repeats_the_mistake() {
        let said =
            [["a", "b", "c"], ["a", "a", "c"], ["a"; 3]].map(|it| instead(&it.map(String::from)));
        assert_eq!(said, ["have b", "first have c", "have done it a little differently"]);
    }
}
