use roxmltree::Document;
use strum::VariantArray;

use super::labels::{Label, Style};
use super::*;
use engine::input::Measure;
use engine::rules::{Morale, TerrainKind};
use engine::scenario::{BUILT_IN_SCENARIOS, Colour, SideId};

fn meeting() -> (std::sync::Arc<Scenario>, Position) {
    let scenario = Scenario::builtin("meeting").unwrap();
    let position = Position::set_up(&scenario);
    (scenario, position)
}

/// The text of each `tag` element of the map, which has to be well-formed XML.
fn texts(scenario: &Scenario, position: &Position, tag: &str) -> Vec<String> {
    let svg = Map::new(scenario, position).to_string();
    let document = Document::parse(&svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(tag));
    elements.filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
}

#[test]
fn every_unit_commander_and_objective_of_a_small_battle_is_named() {
    for name in ["meeting", "flesquieres"] {
        let scenario = Scenario::builtin(name).unwrap();
        let lettering = texts(&scenario, &Position::set_up(&scenario), "text").join(" ");
        let names = (scenario.units.iter().map(|unit| &unit.name))
            .chain(scenario.commanders.iter().map(|commander| &commander.name))
            .chain(scenario.objectives.iter().map(|objective| &objective.name))
            .chain(scenario.terrain.iter().filter_map(|piece| piece.name.as_ref()));
        for wanted in names {
            assert!(lettering.contains(wanted), "{wanted} is not on the map of {name}");
        }
    }
}

#[test]
fn every_built_in_letters_its_objectives_and_has_a_tooltip_for_each_unit() {
    for built_in in BUILT_IN_SCENARIOS {
        let scenario = Scenario::builtin(built_in.name).unwrap();
        let position = Position::set_up(&scenario);
        let [lettering, tooltips] =
            ["text", "title"].map(|tag| texts(&scenario, &position, tag).join(" "));
        let objectives = scenario.objectives.iter().map(|it| (&it.name, &lettering));
        for (name, place) in objectives.chain(scenario.units.iter().map(|it| (&it.name, &tooltips)))
        {
            assert!(place.contains(name), "{name} is not on the map of {}", built_in.name);
        }
    }
}

#[test]
fn a_great_battle_leaves_its_units_to_tooltips() {
    let scenario = Scenario::builtin("waterloo").unwrap();
    let lettering = texts(&scenario, &Position::set_up(&scenario), "text");
    assert!(!lettering.contains(&scenario.units[0].name));
}

#[test]
fn names_stay_text() {
    let (mut scenario, position) = meeting();
    std::sync::Arc::make_mut(&mut scenario).name = "<b>Horse & \"Foot\"</b>\u{1}".into();
    std::sync::Arc::make_mut(&mut scenario).units[0].name = "</text>&amp;".into();
    let lettering = texts(&scenario, &position, "text");
    assert!(lettering.contains(&"<b>Horse & \"Foot\"</b>".into()));
    assert!(lettering.contains(&"</text>&amp;".into()));
}

#[test]
fn a_units_state_is_told_in_letters_and_explained_in_the_key() {
    let (scenario, mut position) = meeting();
    let signs = ["S", "shaken", "D", "disordered", "3", "casualties"].map(String::from);
    let before = texts(&scenario, &position, "text");
    assert!(!signs.iter().any(|sign| before.contains(sign)));

    let view = position.units[0].as_mut().unwrap();
    *view = position::UnitView {
        morale: Morale::Shaken,
        casualties: 3,
        disordered: true,
        ..view.clone()
    };
    let after = texts(&scenario, &position, "text");
    assert!(signs.iter().all(|sign| after.contains(sign)));
}

#[test]
fn absent_and_eliminated_units_are_left_off() {
    let (scenario, mut position) = meeting();
    position.units[0] = None;
    position.units[1].as_mut().unwrap().morale = Morale::Eliminated;
    let tooltips = texts(&scenario, &position, "title").join("\n");
    let drawn = [0, 1, 2].map(|unit| tooltips.contains(&scenario.units[unit].name));
    assert_eq!(drawn, [false, false, true]);
}

#[test]
fn trenches_objectives_and_late_arrivals_follow_the_position() {
    let scenario = Scenario::builtin("flesquieres").unwrap();
    let mut position = Position::set_up(&scenario);
    position.trench_levels.fill(7);
    position.objectives[0] = Some(SideId::B);
    let tooltips = texts(&scenario, &position, "title").join("\n");
    for fact in ["Trench, level 7", "held by German", "held by nobody", "arrives on turn"] {
        assert!(tooltips.contains(fact), "{fact}");
    }
}

#[test]
fn every_kind_of_terrain_has_a_look_and_a_place_in_the_key() {
    let (mut scenario, position) = meeting();
    for &kind in TerrainKind::VARIANTS {
        let facts = Facts::default().and("kind", kind).and("level", 1).and("breadth", 9);
        assert!(!symbols::draw("terrain", &[facts]).is_empty(), "{kind}");
        let terrain = &mut std::sync::Arc::make_mut(&mut scenario).terrain;
        terrain.iter_mut().for_each(|piece| piece.kind = kind);
        let lettering = texts(&scenario, &position, "text");
        assert!(lettering.iter().any(|it| it.starts_with(&kind.to_string())), "{kind}");
    }
}

#[test]
fn formulas_and_conditions_read_as_the_symbols_file_says() {
    let facts = Facts::default().and("width", 40).and("depth", 10).and("awaited", false);
    for holds in ["width=3|40", "width>depth", "depth !awaited", "!level>0", "!arm=tank", ""] {
        assert!(facts.meet(holds), "{holds}");
    }
    assert!(!facts.meet("width awaited"));
    let block = facts.and("side", 0).and("arm", "cavalry").draw("block", Group::new()).to_string();
    for path in ["M-19.5 4.5H19.5V-4.5z", "M-20 -5H-4l4 -4 4 4H20v2H-20z"] {
        assert!(block.contains(path), "{block}");
    }
}

#[test]
fn marks_are_laid_in_table_coordinates() {
    let (scenario, position) = meeting();
    let marks = vec![pen::circle(Point::new(30.0, 20.0), 9.0).into()];
    let svg = Map { marks, ..Map::new(&scenario, &position) }.to_string();
    let document = Document::parse(&svg).unwrap();
    let layer = document.descendants().find(|node| node.attribute("class") == Some("marks"));
    let layer = layer.unwrap();
    assert_eq!(layer.first_element_child().unwrap().attribute("cx"), Some("30"));

    let layout = Layout::new(Point::new(200.0, 100.0), None, Page::Full);
    assert_eq!(layout.transform(), "matrix(6 0 0 -6 0 600)");
    assert_eq!(layout.place(Point::new(30.0, 20.0)), Point::new(180.0, 480.0));
    assert_eq!(
        layer.attribute("transform"),
        Some(&*Layout::new(scenario.table, None, Page::Full).transform())
    );
}

#[test]
fn names_keep_off_each_other_and_on_the_table() {
    let table = Point::splat(200.0);
    let owner = Bounds { low: Point::new(80.0, 188.0), high: Point::new(120.0, 200.0) };
    let label = Label::new("Guards", Style::Unit(Colour::Blue.into()), f64::MAX);
    let mut labels = Labels::new(table, Page::Full);
    let mut taken = vec![owner];
    for _ in 0..3 {
        let spot = labels.claim(label.size(), label.spots_beside(owner, Point::Y)).unwrap();
        let ground = spot.bounds(label.size() - 2.0);
        assert!(ground.high.cmple(table).all());
        assert!(!taken.iter().any(|other| other.meets(&ground)));
        taken.push(ground);
    }
}

#[test]
fn the_grid_suits_any_table() {
    let step = |width, depth| grid_step(Point::new(width, depth), Measure::Centimetres);
    assert_eq!([step(3.0, 2.0), step(180.0, 120.0), step(60.0, 10_000.0)], [1.0, 20.0, 1000.0]);
    let inch = Measure::Inches.centimetres();
    let step = |width: f64| grid_step(Point::new(width * inch, 1.0), Measure::Inches) / inch;
    assert_eq!(
        [18.0, 48.0, 72.0, 144.0, 300.0].map(|it| step(it).round()),
        [2.0, 5.0, 12.0, 24.0, 50.0]
    );
}
