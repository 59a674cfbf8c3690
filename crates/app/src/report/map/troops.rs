//! The units, commanders and objectives on the table, with their names.

use std::iter::zip;

use svg::Node;
use svg::node::element::Group;

use super::labels::{Label, Labels, Spot, Style};
use super::layout::Layout;
use super::pen::{self, Colours};
use super::position::{Position, UnitView};
use super::symbols::{self, BADGE, Badge, Block, GHOST, POINTER, SIGN};
use engine::geometry::{Bounds, Point};
use engine::rules::Morale;
use engine::scenario::{Commander, Objective, Scenario, SideId, Unit};

/// Where a move is fewer pixels than this, a unit's name would reach across its neighbours. Only
/// commanders are named then, and units keep their tooltips.
const LEAST_MOVE_FOR_NAMES: f64 = 60.0;

/// Something drawn, whose name waits until it is known where everything else is.
struct Piece {
    drawing: Group,
    ground: Bounds,
    label: Option<Label>,
    /// The side on which its name would best be.
    way: Point,
}

/// Draws all that stands on the table, and names it in `labels`.
pub fn draw(
    scenario: &Scenario,
    position: &Position,
    layout: &Layout,
    labels: &mut Labels,
) -> Group {
    // Routed units block nothing, so they go beneath those that they run through.
    let mut units: Vec<_> = position.shown(scenario).collect();
    units.sort_by_key(|(_, view)| !is_ghost(view));

    let mut pieces: Vec<_> =
        units.into_iter().map(|(entry, view)| unit(scenario, entry, view, layout)).collect();
    pieces.extend(
        zip(&scenario.objectives, &position.objectives)
            .map(|(entry, &holder)| objective(scenario, entry, holder, layout)),
    );
    pieces.extend(
        zip(&scenario.commanders, &position.commanders).filter_map(|(entry, &at)| {
            Some(commander(scenario, position, entry, layout.place(at?)))
        }),
    );

    pieces.iter().for_each(|piece| labels.reserve(piece.ground));
    pieces.into_iter().fold(Group::new(), |group, piece| {
        if let Some(label) = &piece.label {
            labels.write_beside(label, piece.ground, piece.way);
        }
        group.add(piece.drawing)
    })
}

fn is_ghost(view: &UnitView) -> bool {
    view.awaited || view.morale == Morale::Routed
}

fn unit(scenario: &Scenario, unit: &Unit, view: &UnitView, layout: &Layout) -> Piece {
    let footprint = unit.footprint(&scenario.rules, view.pose, view.formation);
    let centre = layout.place(footprint.centre());
    let size = Point::new(footprint.width(), footprint.depth()) * layout.scale;
    let rearward = view.pose.forward * Point::new(-1.0, 1.0);
    let block = Block {
        side: unit.side,
        arm: unit.profile.arm,
        formation: view.formation,
        steady: view.morale == Morale::Steady,
        ghost: is_ghost(view),
        size,
    };
    let mut drawing = Group::new()
        .set("class", "unit")
        .add(pen::title(&describe(scenario, unit, view)))
        .add(pen::group_turned(centre, view.pose.bearing()).add(block.draw()));
    let mut extremes = footprint.corners().map(|corner| layout.place(corner)).to_vec();
    extremes.push(centre - rearward * (size.y / 2.0 + POINTER));

    // Badges sit in a row on the rear edge, where no enemy in front is mistaken for their owner.
    let badges = Badge::of(view);
    let along = rearward.perp() * rearward.perp().x.signum() * BADGE;
    let mut at = centre + rearward * size.y / 2.0 - along * (badges.len() as f64 - 1.0) / 2.0;
    for badge in badges {
        drawing.append(pen::group_at(at).add(badge.draw()));
        extremes.extend([at - BADGE / 2.0, at + BADGE / 2.0]);
        at += along;
    }

    let style = Style::Unit(Colours::of(unit.side).dark);
    let is_large = scenario.rules.movement.infantry * layout.scale >= LEAST_MOVE_FOR_NAMES;
    let label = is_large.then(|| Label::new(&unit.name, style, (size.x + 6.0).max(66.0)));
    Piece { drawing, ground: Bounds::around(extremes), label, way: rearward }
}

/// A unit's tooltip.
fn describe(scenario: &Scenario, unit: &Unit, view: &UnitView) -> String {
    let brigade = &scenario[unit.brigade];
    let mut facts =
        vec![unit.troop_type.clone(), view.formation.to_string(), view.morale.to_string()];
    facts.extend(view.disordered.then(|| "disordered".into()));
    facts.extend(
        (view.casualties > 0)
            .then(|| format!("casualties {} of {}", view.casualties, unit.profile.stamina)),
    );
    facts.extend(view.awaited.then(|| format!("arrives on turn {}", brigade.arrives)));
    format!("{} ({}): {}", unit.name, brigade.name, facts.join(", "))
}

fn commander(scenario: &Scenario, position: &Position, leader: &Commander, at: Point) -> Piece {
    let command = leader.brigade.map_or(&scenario.sides[leader.side].name, |id| &scenario[id].name);
    let mut drawing = pen::group_at(at)
        .set("class", "commander")
        .add(pen::title(&format!("{} ({command}): staff {}", leader.name, leader.staff)))
        .add(symbols::commander(leader.side, leader.brigade.is_none()));
    let mut label = Label::new(&leader.name, Style::Commander(Colours::of(leader.side).dark), 80.0);
    if let Some(brigade) = leader.brigade.filter(|&id| position.awaits(scenario, id)) {
        drawing.assign("opacity", GHOST);
        label = label.and(format!("(turn {})", scenario[brigade].arrives));
    }
    let ground = Bounds::around([at + Point::new(-3.0, 3.0), at + Point::new(12.0, -SIGN)]);
    Piece { drawing, ground, label: Some(label), way: Point::Y }
}

fn objective(
    scenario: &Scenario,
    entry: &Objective,
    holder: Option<SideId>,
    layout: &Layout,
) -> Piece {
    let at = layout.place(entry.at);
    let held = holder.map_or("nobody", |side| &scenario.sides[side].name);
    Piece {
        drawing: pen::group_at(at)
            .set("class", "objective")
            .add(pen::title(&format!("{}: held by {held}", entry.name)))
            .add(symbols::objective(holder)),
        ground: Spot::level(at).bounds(Point::splat(SIGN)),
        label: Some(Label::new(&entry.name, Style::Objective(layout.page), 90.0)),
        way: Point::NEG_Y,
    }
}
