//! Settings that change a scenario or one key of a house rule.

use super::*;

const RULES: &str = "
[[house_rule]]
name = 'St. George'
roll = 'melee-hit'
modifier = 1
near = { who = 'friend', within = 9 }

[[house_rule]]
name = 'Jumpy'
when = 'charged'
test = { dice = 'd6', at_least = 4 }
fail = [{ disordered = true }, { casualties = 1 }]";

fn set(source: &Source, settings: &[&str]) -> Result<Arc<Scenario>, Problems> {
    let layers = Layers { open: Some(|_| Some(Ok(text(FIXTURE_RULES)))), ..Layers::default() };
    let settings = settings.iter().map(|it| Source::setting(it).unwrap());
    Ok(Scenario::load(source, &settings.fold(layers.with(text(RULES)), Layers::with))?.value)
}

#[test]
fn a_path_does_what_the_same_line_in_the_file_does() {
    for (setting, old, new) in [
        ("turns=9", "turns = 6", "turns = 9"),
        ("holder=russian", "turns = 6", "turns = 6\nholder = 'Russian'"),
        ("side.british.break_point=40", "break_point = 60", "break_point = 40"),
        ("brigade.Anson's horse.arrives=4", "arrives = 2", "arrives = 4"),
        ("side.British.brigade.anson's-horse.arrival_roll=4", "[5, 3]", "4"),
        ("brigade.Light Brigade.later.turn=5", "turn = 3", "turn = 5"),
        ("commander.Vanguard.staff=9", "\"Vanguard\"", "'Vanguard'\ncommander.staff = 9"),
        ("side.Russian.general.staff=9", "\"green\"", "'green'\ngeneral.staff = 9"),
        ("objective.The ford.worth=2", "worth = 3", "worth = 2"),
        ("unit.43rd.melee=9", "\"43rd\",", "'43rd', melee = 9,"),
        ("unit.16th Light Dragoons.type=lancers", "light-cavalry", "lancers"),
        ("unit.52nd.count=0", "{ name = \"52nd\"", "# "),
    ] {
        let by_hand = set(&text(&DEVICES.replace(old, new)), &[]).unwrap();
        assert_ne!(by_hand, set(&text(DEVICES), &[]).unwrap(), "{setting}");
        assert_eq!(set(&text(DEVICES), &[setting]).unwrap(), by_hand, "{setting}");
    }
}

#[test]
fn a_bare_length_is_in_centimetres_whatever_the_files_measure() {
    let read = set(&text(FIXTURE), &["unit.Opolchenie.range=20", "unit.5e Lanciers.at=[50, 12in]"]);
    let Scenario { units, .. } = &*read.unwrap();
    assert_eq!((units[6].profile.range, units[0].pose.at), (20.0, Point::new(50.0, 30.48)));
}

#[test]
fn any_unit_of_any_built_in_scenario_can_be_doubled_or_left_out() {
    for (built_in, scale) in BUILT_IN_SCENARIOS.iter().zip(["scale=1", "scale=1.7"].iter().cycle())
    {
        let base = set(&built_in.source(), &[scale]).unwrap();
        for unit in base.units.iter().step_by(base.units.len() / 3) {
            let count =
                |it| set(&built_in.source(), &[scale, &format!("unit.{}.count={it}", unit.name)]);
            let [none, three] = [0, 3].map(|it| count(it).unwrap());
            assert_eq!([none.units.len() + 1, three.units.len() - 2], [base.units.len(); 2]);
            let copy =
                three.units.iter().find(|it| it.name == format!("{} (3)", unit.name)).unwrap();
            assert_eq!((copy.profile, copy.brigade), (unit.profile, unit.brigade));
        }
    }
}

#[test]
fn a_brigade_goes_with_its_last_unit() {
    let read = set(&text(DEVICES), &["unit.16th Light Dragoons.count=0"]).unwrap();
    assert_eq!(
        Vec::from_iter(read.brigades.iter().map(|it| &it.name)),
        ["Light Brigade", "Vanguard"]
    );
}

#[test]
fn a_path_reaches_into_a_house_rule() {
    for (setting, old, new) in [
        ("house_rule.St. George.modifier=2", "modifier = 1", "modifier = 2"),
        ("house_rule.\"st. george\".near.within=12in", "within = 9", "within = 30.48"),
        (
            "house_rule.St. George.unit.arm=cavalry",
            "modifier = 1",
            "modifier = 1\nunit.arm = 'cavalry'",
        ),
        ("house_rule.Jumpy.test.at_least=3", "at_least = 4", "at_least = 3"),
        ("house_rule.Jumpy.fail.2.casualties=2", "casualties = 1", "casualties = 2"),
    ] {
        let by_hand = Rules::from_toml(&RULES.replace(old, new)).unwrap().house_rules;
        assert_eq!(
            set(&text(DEVICES), &[setting]).unwrap().rules.house_rules,
            by_hand,
            "{setting}"
        );
    }
    let in_force = |settings| set(&text(DEVICES), settings).unwrap().rules.house_rules.len();
    assert_eq!(in_force(&["house_rule.Jumpy.enabled=false"]), 1);
    assert_eq!(in_force(&["house_rule.Jumpy.enabled=false", "house_rule.Jumpy.enabled=true"]), 2);
}

#[test]
fn a_path_that_goes_astray_says_where() {
    let twins = DEVICES.replace("Vanguard", "Light Brigade");
    for (setting, said) in [
        ("unit.Tobolks.melee=3", "did you mean `Tobolsk`?"),
        ("unit.Tobolsk.mele=3", "did you mean `melee`?"),
        ("unit.Tobolsk.melee=lots", "`melee` must be a whole number"),
        ("unit.Tobolsk.at=[70, 78]", "`Volhynia` overlaps `Tobolsk`"),
        ("brigade.Light Brigade.arrives=2", "as in `side.British.brigade.Light Brigade.arrives`"),
        ("side.Russian.unit.43rd.melee=3", "the scenario has no unit `43rd`"),
        ("brigade.Anson's horse.unit.melee=3", "`unit.NAME.KEY`"),
        ("unit.Elets.melee.most=3", "`melee` has no keys of its own"),
        ("units.Elets.melee=3", "by a path such as"),
        ("house_rule.Jumpi.test.at_least=3", "did you mean `Jumpy`?"),
        ("house_rule.Jumpy.fail.3.casualties=2", "`Jumpy` has no `fail.3.casualties`"),
        ("house_rule.St. George.modifer=2", "did you mean `modifier`?"),
    ] {
        let problems = set(&text(&twins), &[setting]).unwrap_err().to_string();
        assert!(problems.contains(said), "{setting}: {problems}");
    }
}
