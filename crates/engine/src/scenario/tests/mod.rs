mod mangled;
mod paths;

use std::sync::Arc;

use super::keys::SCENARIO;
use super::*;
use crate::input::tests::{check_problems, text};
use crate::input::{BuiltIn, Loaded, Part, Problems, Source};
use crate::rules::{Layers, Trait};

/// Ends inside its last unit, on line 16.
const SMALLEST: &str = "name = 'Test'
table = [100, 100]
turns = 4
[[side]]
name = 'Blue'
edge = 'south'
brigade = [{ name = 'A', unit = [{ name = 'Foot', type = 'line-infantry', at = [50, 10] }] }]
[[side]]
name = 'Red'
edge = 'north'
[[side.brigade]]
name = 'B'
[[side.brigade.unit]]
name = 'Horse'
type = 'lancers'
at = [50, 90]
";

const FIXTURE: &str = include_str!("../../../../../tests/fixtures/format-1/scenario.toml");
const DEVICES: &str = include_str!("../../../../../tests/fixtures/format-1/devices.toml");
const FIXTURE_RULES: &str = include_str!("../../../../../tests/fixtures/format-1/rules.toml");

/// Reads a scenario, for which any file that it extends is the fixture's rules.
fn load(source: &Source) -> Result<Loaded<Arc<Scenario>>, Problems> {
    Scenario::load(
        source,
        &Layers { open: Some(|_| Some(Ok(text(FIXTURE_RULES)))), ..Layers::default() },
    )
}

fn scenario(toml: &str) -> Arc<Scenario> {
    load(&text(toml)).unwrap().value
}

#[track_caller]
fn check(toml: &str, expected: &[(usize, &str)]) {
    check_problems(load(&text(toml)).unwrap_err().errors(), expected);
}

/// [`SMALLEST`] with more lines, from line 17 on.
fn with(more: &str) -> String {
    SMALLEST.to_owned() + more
}

/// Four lines that add a unit to the last brigade.
fn unit(name: &str, at: &str) -> String {
    format!("[[side.brigade.unit]]\nname = '{name}'\ntype = 'militia'\nat = {at}\n")
}

/// Three lines that add a piece of terrain.
fn terrain(kind: &str, outline: &str) -> String {
    format!("[[terrain]]\nkind = '{kind}'\noutline = {outline}\n")
}

#[test]
fn what_is_left_out_has_its_default() {
    let read = scenario(SMALLEST);
    let [foot, horse] = &read.units[..] else { panic!("there are two units") };
    assert_eq!((foot.pose.forward, horse.pose.forward), (Point::Y, Point::NEG_Y));
    assert_eq!((foot.formation, foot.morale, foot.men), (Formation::Line, Morale::Steady, 500));
    assert_eq!((read.first, read.holder, read.sides[SideId::A].general), (None, None, None));
    let brigade = &read[horse.brigade];
    assert_eq!((brigade.stance, brigade.arrives), (Stance::Attack, 1));
    assert_eq!((read[brigade.commander].staff, read[brigade.commander].at), (7, horse.pose.at));
}

#[test]
fn a_unit_may_change_its_types_figures_and_traits() {
    let read = scenario(&with("melee = 9\ntraits = ['heavy']\nwithout = ['charge']"));
    let traits = [Trait::Lancer, Trait::Heavy].into_iter().collect();
    assert_eq!(read.units[1].profile, Profile { melee: 9, traits, ..read.rules.types["lancers"] });
}

#[test]
fn a_side_that_names_no_colour_has_the_one_that_is_left() {
    let coloured = |first: &str, second: &str| {
        let toml = SMALLEST.replace("'south'", &format!("'south'\n{first}"));
        load(&text(&toml.replace("'north'", &format!("'north'\n{second}"))))
    };
    let colours = |first, second| coloured(first, second).unwrap().value.colours().0;
    assert_eq!(colours("", ""), [Colour::Blue, Colour::Red]);
    assert_eq!(colours("colour = 'Red'", ""), [Colour::Red, Colour::Blue]);
    assert_eq!(colours("", "colour = 'blue'"), [Colour::Red, Colour::Blue]);
    assert_eq!(colours("colour = 'green'", ""), [Colour::Green, Colour::Red]);
    let same = coloured("colour = 'grey'", "colour = 'grey'").unwrap_err();
    assert!(same.to_string().contains("both sides are grey"), "{same}");
}

#[test]
fn a_brigade_may_roll_to_arrive_and_change_its_stance() {
    let read = scenario(DEVICES);
    assert_eq!(read.brigades[1].arrival(), "from turn 2, on a roll of 5+, then 3+");
    assert_eq!([2, 3].map(|turn| read.brigades[0].stance_in(turn)), [Stance::Hold, Stance::Attack]);
}

#[test]
fn casualties_at_stamina_leave_a_unit_shaken() {
    assert_eq!(scenario(&with("casualties = 3")).units[1].morale, Morale::Shaken);
    check(&with("casualties = 4"), &[(17, "give at most 3")]);
}

#[test]
fn all_the_problems_come_at_once() {
    let toml = with("formation = 'square'\nreactivty = 4\nmen = 412.5\n")
        .replace("turns = 4", "turns = 0")
        .replace("'line-infantry'", "'line-infantri'")
        .replace("'north'", "'top'")
        + &unit("Horse", "[nan, 50]")
        + "[rules]\nshock.die = 0";
    check(
        &toml,
        &[
            (3, "from 1 to 200"),
            (7, "did you mean `line-infantry`?"),
            (10, "choose from `north`, `east`, `south` and `west`"),
            (17, "use `line` or `march`"),
            (18, "did you mean `reactivity`?"),
            (19, "leave out the fraction"),
            (21, "there is already a unit called `Horse`"),
            (23, "needs a length"),
            (25, "`die` must be"),
        ],
    );
}

#[test]
fn a_misspelt_key_is_not_also_called_missing() {
    check(&SMALLEST.replace("turns", "turn"), &[(3, "did you mean `turns`?")]);
    check(&SMALLEST.replace("turns = 4", ""), &[(1, "add `turns = 8`")]);
}

#[test]
fn a_key_under_the_wrong_heading_is_sent_home() {
    for (line, advice) in [
        ("holder = 'Red'", "above the first `[heading]`"),
        ("arrives = 2", "below a `[[side.brigade]]`"),
        ("edge = 'east'", "below a `[[side]]`"),
        ("offence = 2", "it is a commander's"),
        ("[[side.unit]]", "under `[[side.brigade.unit]]`"),
        ("[shock]", "this is `rules.shock`"),
    ] {
        check(&with(line), &[(17, advice)]);
    }
}

fn every_key() -> impl Iterator<Item = &'static str> {
    SCENARIO.with_inner().into_iter().flat_map(Part::names)
}

#[test]
fn a_key_of_a_scenario_is_not_taken_for_a_slip_in_the_rules() {
    for key in every_key().filter(|it| !Rules::has_top_key(it)) {
        let said = Rules::from_toml(&format!("{key} = 1")).unwrap_err().to_string();
        let has_a_home = said.contains(&format!(".{key}`")) || ["rules", "type"].contains(&key);
        assert!(has_a_home || said.contains("belongs to the scenario"), "{said}");
    }
}

#[test]
fn there_are_exactly_two_sides() {
    check(&with("[[side]]\nname = 'Green'"), &[(17, "exactly two sides, and this has 3")]);
    check(&SMALLEST.replace("'Red'", "'blue'"), &[(9, "both sides are called")]);
}

#[test]
fn units_may_touch_but_not_overlap() {
    assert_eq!(scenario(&with(&unit("Next", "[62, 90]"))).units.len(), 3);
    check(&with(&unit("Next", "[61.9, 90]")), &[(20, "`Next` overlaps `Horse`")]);
}

#[test]
fn a_late_brigade_may_be_placed_on_ground_that_is_taken() {
    let late = "[[side.brigade]]\nname = 'C'\narrives = 2\n".to_owned() + &unit("Late", "[50, 90]");
    assert_eq!(scenario(&with(&late)).brigades[2].arrives, 2);
}

#[test]
fn everything_stands_wholly_on_the_table() {
    assert_eq!(scenario(&with(&unit("Flank", "[6, 1]"))).units.len(), 3);
    check(&with(&unit("Flank", "[5.9, 1]")), &[(20, "`Flank` is not wholly on the table")]);
    check(&with("[[objective]]\nname = 'Inn'\nat = [101, 5]"), &[(19, "runs 100 cm east")]);
}

#[test]
fn no_unit_starts_in_ground_that_is_closed_to_it() {
    let farm = terrain("building", "[[40, 80], [60, 80], [60, 99], [40, 99]]");
    check(&with(&farm), &[(16, "closed to cavalry")]);
}

#[test]
fn an_outline_goes_once_round_some_ground() {
    check(&with(&terrain("woods", "[[0, 0], [8, 8], [8, 0], [0, 8]]")), &[(19, "at [4, 4]")]);
    check(&with(&terrain("hedge", "[[0, 0], [4, 4], [8, 8]]")), &[(19, "encloses no ground")]);
    check(&with(&terrain("hill", "[0, 0, 8, 8]")), &[(19, "a list of points")]);
}

#[test]
fn what_is_probably_not_meant_is_a_warning() {
    let toml = with("without = 'heavy'\n") + &terrain("hill", "[[200, 0], [210, 0], [200, 9]]");
    let warnings = load(&text(&toml)).unwrap().warnings;
    check_problems(warnings.warnings(), &[(17, "trait `heavy`"), (20, "wholly off the table")]);
}

/// Asserts that the scenario that `make` gives for `limit` loads, and that the next is refused.
#[track_caller]
fn check_limit(limit: usize, words: &str, make: impl Fn(usize) -> String) {
    scenario(&make(limit));
    let problems = load(&text(&make(limit + 1))).unwrap_err();
    assert_eq!(problems.errors().len(), 1, "{problems}");
    assert!(problems.to_string().contains(words), "{problems}");
}

#[test]
fn each_limit_is_kept_to_the_unit_and_named() {
    check_limit(200, "limit is 200", |n| SMALLEST.replace("turns = 4", &format!("turns = {n}")));
    check_limit(10_000, "100 m", |n| SMALLEST.replace("[100, 100]", &format!("[{n}, 100]")));
    check_limit(60, "limit is 60", |n| with(&format!("melee = {n}")));
    check_limit(1000, "limit of 1000 pieces of terrain", |n| {
        with(&terrain("rough", "[[0, 0], [9, 0], [0, 9]]").repeat(n))
    });
    check_limit(200, "limit of 200 points", |n| {
        let parabola: Vec<_> = (0..n).map(|x| [x as f64 / 4.0, (x * x) as f64 / 1e3]).collect();
        with(&terrain("rough", &format!("{parabola:?}")))
    });
    check_limit(2000, "limit of 2000 units", |n| {
        let units = (2..n).map(|k| unit(&k.to_string(), &format!("[50, {}]", 100 + 3 * k)));
        with(&units.collect::<String>()).replace("[100, 100]", "[100, 7000]")
    });
}

#[test]
fn at_28mm_a_built_in_scenario_grows_and_a_users_keeps_its_size() {
    let large = Layers::default().with(text("extends = '28mm'"));
    let table = |source: &Source| Scenario::load(source, &large).unwrap().value.table;
    let meeting = BuiltIn::find(BUILT_IN_SCENARIOS, "meeting").unwrap();
    assert_eq!(table(&meeting.source()), Point::new(304.8, 203.2));
    assert_eq!(table(&text(SMALLEST)), Point::new(100.0, 100.0));
}

#[test]
fn scenarios_are_written_back_exactly() {
    let large = Layers::default().with(text("extends = '28mm'"));
    let built_in = BUILT_IN_SCENARIOS.iter().flat_map(|each| {
        [&Layers::default(), &large].map(|it| Scenario::load(&each.source(), it).unwrap().value)
    });
    let awkward = with("facing = 0.30000000000000004\nrange = '1.1in'\ntags = [\"a'b\\\"c\"]");
    for read in built_in.chain([FIXTURE, DEVICES, &awkward].map(scenario)) {
        let written = read.to_toml();
        let again = Scenario::from_toml(&written).unwrap();
        assert_eq!(again, read);
        // Unlike `==`, the text tells 0 from −0.
        assert_eq!(again.to_toml(), written);
    }
}

#[test]
fn any_name_is_written_back_wherever_it_stands() {
    let longest = ["İ", "🐎", "\\"].map(|letter| letter.repeat(crate::input::MAX_NAME));
    let awkward = ["a\"b'c", "\"\"\"'''", "a.b", "#[x]", "1", "based_on", "\u{feff}a", "a\u{a0}_b"];
    for name in awkward.into_iter().chain(longest.iter().map(String::as_str)) {
        let rules = "[rules.types.@]\nbased_on = 'lancers'\n[[rules.house_rule]]\nname = @\n\
                     roll = 'save'\nreroll = 1\nunit = { type = @, not.name = [@, @] }";
        let places = ["'Test'", "'Red'", "'B'", "'Horse'"].into_iter();
        let toml =
            places.fold(SMALLEST.replace("'lancers'", "@"), |toml, it| toml.replace(it, "@"));
        let toml = format!("briefing = @\nfirst = @\ntags = @\n{toml}{rules}");
        let read = scenario(&toml.replace('@', &serde_json::Value::from(name).to_string()));
        assert_eq!(Scenario::from_toml(&read.to_toml()).unwrap(), read);
        assert_eq!(Rules::from_toml(&read.rules.to_toml()).unwrap(), read.rules);
    }
}

#[test]
fn the_fixtures_use_every_key() {
    let fixtures = [FIXTURE, DEVICES].concat();
    for key in every_key() {
        let is_used = [" = ", "]"].iter().any(|next| fixtures.contains(&format!("{key}{next}")));
        assert!(is_used, "`{key}` is not in the fixture");
    }
}
