//! The key under the table, which explains the signs that this map uses and no others.

use std::collections::BTreeSet;

use svg::Node;
use svg::node::element::Group;

use super::layout::{Layout, Page};
use super::position::Position;
use super::symbols::{self, Badge, Block};
use super::{pen, terrain};
use engine::geometry::Point;
use engine::rules::{Arm, Formation, TerrainKind};
use engine::scenario::{Scenario, SideId};

/// The room for a sign.
const SAMPLE: Point = Point::new(30.0, 15.0);
const LETTERING: f64 = 12.0;
const ROW: f64 = 27.0;

/// A sign and what it means.
type Entry = (Group, String);

/// Draws the key below the table, and says where the page may end.
pub fn draw(scenario: &Scenario, position: &Position, layout: &Layout) -> (Group, f64) {
    let (left, right) = (layout.page.margin(), layout.page.width() - layout.page.margin());
    // Only a full page has the table's edge numbered.
    let top = layout.corner.y + layout.size.y + if layout.page == Page::Full { 16.0 } else { -8.0 };
    let mut key = Group::new().set("fill", pen::INK);
    let mut cursor = Point::new(left, top);
    for section in [troops(scenario, position), states(scenario, position), ground(scenario)] {
        for (index, (sign, meaning)) in section.into_iter().enumerate() {
            let meaning = pen::abridged(&meaning, LETTERING, (right - left - SAMPLE.x) * 0.85);
            let width = SAMPLE.x + 7.0 + pen::text_width(&meaning, LETTERING);
            if index == 0 || cursor.x + width > right {
                cursor = Point::new(left, cursor.y + ROW);
            }
            key.append(pen::group_at(cursor + Point::X * SAMPLE.x / 2.0).add(sign));
            key.append(pen::text(&meaning, cursor + Point::X * (SAMPLE.x + 7.0), LETTERING));
            cursor.x += width + 20.0;
        }
    }
    (key, cursor.y + ROW)
}

fn troops(scenario: &Scenario, position: &Position) -> Vec<Entry> {
    let shown = || position.shown(scenario);
    let plain = Block {
        side: SideId::A,
        arm: Arm::Infantry,
        formation: Formation::Line,
        steady: true,
        ghost: false,
        size: SAMPLE,
    };
    let mut entries = Vec::from(SideId::BOTH.map(|side| {
        let army = &scenario.sides[side];
        let colour = pen::rectangle(Point::ZERO, SAMPLE).set("fill", pen::Colours::of(side).full);
        (Group::new().add(colour), format!("{} ({} edge)", army.name, army.edge))
    }));
    let arms: BTreeSet<_> = shown().map(|(unit, _)| unit.profile.arm).collect();
    entries.extend(arms.into_iter().map(|arm| (Block { arm, ..plain }.draw(), arm.to_string())));
    for (formation, size) in
        [(Formation::Skirmish, SAMPLE), (Formation::Square, Point::splat(SAMPLE.y))]
    {
        if shown().any(|(_, view)| view.formation == formation) {
            entries.push((Block { formation, size, ..plain }.draw(), formation.to_string()));
        }
    }
    if shown().any(|(_, view)| view.awaited) {
        entries.push((Block { ghost: true, ..plain }.draw(), "yet to arrive".into()));
    }
    for (general, rank) in [(true, "general"), (false, "commander")] {
        let mut leaders = std::iter::zip(&scenario.commanders, &position.commanders);
        if leaders.any(|(leader, at)| at.is_some() && leader.brigade.is_none() == general) {
            let flag = symbols::commander(SideId::A, general);
            entries.push((pen::group_at(Point::Y * 7.0).add(flag), rank.into()));
        }
    }
    entries
}

fn states(scenario: &Scenario, position: &Position) -> Vec<Entry> {
    let worn = position.shown(scenario).flat_map(|(_, view)| Badge::of(view));
    let mut badges: Vec<_> = worn.collect();
    badges.sort();
    badges.dedup_by_key(|badge| badge.meaning());
    badges.into_iter().map(|badge| (badge.draw(), badge.meaning().into())).collect()
}

fn ground(scenario: &Scenario) -> Vec<Entry> {
    let objective = (symbols::objective(None), "objective".into());
    let kinds = terrain::LAYERS
        .into_iter()
        .filter(|&kind| scenario.terrain.iter().any(|piece| piece.kind == kind))
        .map(|kind| match (kind, terrain::swatch(kind, SAMPLE)) {
            (TerrainKind::Trench, swatch) => {
                (swatch.add(symbols::trench_level(1)), "trench, with its level".into())
            }
            (_, swatch) => (swatch, kind.to_string()),
        });
    (!scenario.objectives.is_empty()).then_some(objective).into_iter().chain(kinds).collect()
}
