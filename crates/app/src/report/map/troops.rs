//! The units, commanders and objectives on the table, with their names.

use std::iter::zip;

use svg::Node;
use svg::node::element::Group;

use super::labels::{Label, Labels, Spot, Style};
use super::layout::{Layout, Page};
use super::position::{Position, UnitView};
use super::symbols::{self, BADGE, Facts};
use super::{Ink, pen};
use engine::geometry::{Bounds, Point};
use engine::rules::Morale;
use engine::scenario::{Commander, Objective, Scenario, SideId, Unit};

/// Where a move is fewer pixels than this, a unit's name would reach across its neighbours. Only
/// commanders are named then, and units keep their tooltips.
const LEAST_MOVE_FOR_NAMES: f64 = 60.0;
/// The same goes for more units than this, on any but a full page.
const MOST_NAMED: usize = 40;
/// The room that the symbol of a commander or an objective takes.
const SIGN: f64 = 18.0;
/// The room that the pointer on a unit's front takes.
const POINTER: f64 = 4.0;

/// Something drawn, whose name waits until it is known where everything else is.
struct Piece {
    facts: Facts,
    drawing: Group,
    /// What goes over all the drawings.
    badges: Vec<Group>,
    ground: Bounds,
    label: Option<Label>,
    /// The side on which its name would best be.
    way: Point,
}

/// Draws all that stands on the table, names it in `labels`, and gives its facts.
pub fn draw(
    scenario: &Scenario,
    position: &Position,
    layout: &Layout,
    labels: &mut Labels,
) -> (Group, Vec<Facts>) {
    // Routed units block nothing, so they go beneath those that they run through.
    let mut units: Vec<_> = position.shown(scenario).collect();
    units.sort_by_key(|(_, view)| !view.awaited && view.morale != Morale::Routed);

    let is_large = scenario.rules.movement.infantry * layout.scale >= LEAST_MOVE_FOR_NAMES;
    let is_roomy = layout.page == Page::Full || units.len() <= MOST_NAMED;
    let has_featured = position.has_featured();
    let names_all = is_large && is_roomy && !has_featured;
    let mut pieces = Vec::from_iter(units.into_iter().map(|(entry, view)| {
        let piece = unit(scenario, entry, view, layout);
        Piece { label: piece.label.filter(|_| names_all || view.featured), ..piece }
    }));
    pieces.extend(
        zip(&scenario.objectives, &position.objectives)
            .map(|(entry, &holder)| objective(scenario, entry, holder, layout)),
    );
    pieces.extend(zip(&scenario.commanders, &position.commanders).filter_map(|(entry, &at)| {
        let piece = commander(scenario, position, entry, layout.place(at?));
        Some(Piece { label: piece.label.filter(|_| !has_featured), ..piece })
    }));

    pieces.retain(|piece| layout.shows(&piece.ground));
    pieces.iter().for_each(|piece| labels.reserve(piece.ground));
    let (mut drawings, mut badges, mut shown) = (Group::new(), Vec::new(), Vec::new());
    for piece in pieces {
        if let Some(label) = &piece.label {
            labels.write_beside(label, piece.ground, piece.way);
        }
        drawings.append(piece.drawing);
        badges.extend(piece.badges);
        shown.push(piece.facts);
    }
    (badges.into_iter().fold(drawings, Group::add), shown)
}

fn unit(scenario: &Scenario, unit: &Unit, view: &UnitView, layout: &Layout) -> Piece {
    let footprint = unit.footprint(&scenario.rules, view.pose, view.formation);
    let centre = layout.place(footprint.centre());
    let size = Point::new(footprint.width(), footprint.depth()) * layout.scale;
    let rearward = view.pose.forward * Point::new(-1.0, 1.0);
    let facts = Facts::of_side(scenario, unit.side)
        .and("arm", unit.profile.arm)
        .and("formation", view.formation)
        .and("morale", view.morale)
        .and("awaited", view.awaited)
        .and("disordered", view.disordered)
        .and("casualties", view.casualties)
        .and("markers", !view.markers.is_empty())
        .and("width", pen::short(size.x))
        .and("depth", pen::short(size.y));
    let drawing = Group::new()
        .set("class", "unit")
        .add(pen::title(&describe(scenario, unit, view)))
        .add(facts.draw("block", pen::group_turned(centre, view.pose.bearing())));
    let mut extremes = footprint.corners().map(|corner| layout.place(corner)).to_vec();
    extremes.push(centre - rearward * (size.y / 2.0 + POINTER));

    // Badges lie in a row behind it, where they are not taken for an enemy's.
    let worn = symbols::draw("badges", std::slice::from_ref(&facts));
    let along = rearward.perp() * rearward.perp().x.signum() * BADGE;
    let mut at =
        centre + rearward * (size.y + BADGE) / 2.0 - along * (worn.len() as f64 - 1.0) / 2.0;
    let mut badges = Vec::new();
    for badge in worn {
        badges.push(pen::group_at(at).add(badge));
        extremes.extend([at - BADGE / 2.0, at + BADGE / 2.0]);
        at += along;
    }

    let style = Style::Unit(Ink::of(scenario, unit.side));
    let label = Some(Label::new(&unit.name, style, (size.x + 6.0).max(66.0)));
    Piece { facts, drawing, badges, ground: Bounds::around(extremes), label, way: rearward }
}

fn describe(scenario: &Scenario, unit: &Unit, view: &UnitView) -> String {
    let brigade = &scenario[unit.brigade];
    let mut facts =
        vec![unit.troop_type.clone(), view.formation.to_string(), view.morale.to_string()];
    facts.extend(view.disordered.then(|| "disordered".into()));
    facts.extend(
        (view.casualties > 0)
            .then(|| format!("casualties {} of {}", view.casualties, unit.profile.stamina)),
    );
    facts.extend(view.markers.iter().map(|it| format!("marked “{it}”")));
    facts.extend(view.awaited.then(|| format!("arrives {}", brigade.arrival())));
    format!("{} ({}): {}", unit.name, brigade.name, facts.join(", "))
}

fn commander(scenario: &Scenario, position: &Position, leader: &Commander, at: Point) -> Piece {
    let command = leader.brigade.map_or(&scenario.sides[leader.side].name, |id| &scenario[id].name);
    let awaited = leader.brigade.filter(|&id| position.awaits(scenario, id));
    let facts = Facts::of_side(scenario, leader.side)
        .and("rank", if leader.brigade.is_none() { "general" } else { "commander" })
        .and("awaited", awaited.is_some());
    let tooltip = pen::title(&format!("{} ({command}): staff {}", leader.name, leader.staff));
    let drawing = facts.draw("flag", pen::group_at(at).set("class", "commander").add(tooltip));
    let mut label =
        Label::new(&leader.name, Style::Commander(Ink::of(scenario, leader.side)), 80.0);
    if let Some(brigade) = awaited.map(|id| &scenario[id]) {
        let from = if brigade.roll_to_arrive(brigade.arrives).is_some() { "from " } else { "" };
        label = label.and(format!("({from}turn {})", brigade.arrives));
    }
    let ground = Bounds::around([at + Point::new(-3.0, 3.0), at + Point::new(12.0, -SIGN)]);
    Piece { facts, drawing, badges: Vec::new(), ground, label: Some(label), way: Point::Y }
}

fn objective(
    scenario: &Scenario,
    entry: &Objective,
    holder: Option<SideId>,
    layout: &Layout,
) -> Piece {
    let at = layout.place(entry.at);
    let held = holder.map_or("nobody", |side| &scenario.sides[side].name);
    let tooltip = pen::title(&format!("{}: held by {held}", entry.name));
    let facts = holder.map(|side| Facts::of_side(scenario, side)).unwrap_or_default();
    let facts = facts.and("objective", true);
    let mut label = Label::new(&entry.name, Style::Objective(layout.page), 90.0);
    if scenario.has_weighted_objectives() {
        label = label.and(format!("(worth {})", entry.worth));
    }
    Piece {
        drawing: facts.draw("objective", pen::group_at(at).set("class", "objective").add(tooltip)),
        facts,
        badges: Vec::new(),
        ground: Spot::level(at).bounds(Point::splat(SIGN)),
        label: Some(label),
        way: Point::NEG_Y,
    }
}
