//! Maps of where things happen.

use svg::Node;

use super::Figure;
use crate::report::figures;
use crate::report::map::{Ink, Map, Page, Position, pen};
use engine::scenario::Scenario;
use lab::study::{Places, Survey};

/// A disc with less than this share of the area of the largest is too small to see.
const FAINTEST: f64 = 0.004;

/// A map for each arm, all to one scale, of the `places` where a `thing` happens.
pub(super) fn maps(
    arms: &[(String, &Survey)],
    thing: &str,
    places: impl Fn(&Survey) -> &Places,
) -> Vec<Figure> {
    let counts = arms.iter().flat_map(|(_, survey)| places(survey).counts());
    let Some(most) = counts.map(|(.., count)| count).max() else { return Vec::new() };
    let figures = arms.iter().map(|(name, survey)| {
        let (scenario, places) = (survey.scenario(), places(survey));
        let total: u64 = places.counts().map(|(.., count)| count).sum();
        let mean = total as f64 / survey.battles() as f64;
        let tally =
            format!("{thing}: {} a battle", figures::to_places(mean, figures::places_for(mean)));
        let ground = Position {
            caption: tally.clone(),
            units: vec![None; scenario.units.len()],
            commanders: vec![None; scenario.commanders.len()],
            ..Position::set_up(scenario)
        };
        let map = Map {
            marks: discs(scenario, places, most),
            page: Page::Inset,
            ..Map::new(scenario, &ground)
        };
        let caption = if name.is_empty() { tally } else { format!("{tally} ({name})") };
        Figure { caption, svg: map.to_string() }
    });
    figures.collect()
}

/// A disc for each side in each square, whose area shows its count. The smaller lie on top.
fn discs(scenario: &Scenario, places: &Places, most: u64) -> Vec<Box<dyn Node>> {
    let shares = places.counts().map(|(side, at, count)| (side, at, count as f64 / most as f64));
    let mut shares: Vec<_> = shares.filter(|&(.., share)| share >= FAINTEST).collect();
    shares.sort_by(|one, other| other.2.total_cmp(&one.2));
    let discs = shares.into_iter().map(|(side, at, share)| {
        let disc = pen::circle(at, places.square() * 0.75 * share.sqrt());
        disc.set("fill", Ink::of(scenario, side).full).set("opacity", 0.7).into()
    });
    discs.collect()
}
