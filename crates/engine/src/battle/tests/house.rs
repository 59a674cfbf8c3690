//! House rules.

use super::{Position, check, field};

fn ruled(position: Position, rules: &[&str]) -> Position {
    let rules: Vec<_> = rules.iter().map(|rule| format!("{{ {rule} }}")).collect();
    position.with(&format!("rules.house_rule = [{}]", rules.join(", ")))
}

fn firefight() -> Position {
    field().blue("Foot line-infantry 100 50, tags = ['Old Sweats']").red("Foe militia 100 70")
}

fn melee() -> Position {
    field().blue("Foot line-infantry 100 100").red("Foe line-infantry 100 102")
}

#[test]
fn a_modifier_shows_by_name_in_its_own_roll_alone() {
    for (roll, position, line) in [
        ("fire-dice", firefight(), "Foot fire: 4 dice at 4+ (Mine +1)"),
        ("fire-hit", firefight(), "Foot fire: 3 dice at 3+ (Mine +1)"),
        ("melee-dice", melee(), "Foot blows: 7 dice at 4+ (Mine +1)"),
        ("melee-hit", melee(), "Foot blows: 6 dice at 3+ (Mine +1)"),
        ("save", melee(), "# Foe blows: 6\nFoot saves against blows: 1 dice at 3+ (Mine +1)"),
        ("result", melee(), "Foot has Mine\nresult 1 to 0"),
        ("break", melee(), "# Foe blows: 6\nFoot break test after melee: 1 (Mine +1)"),
        ("command", firefight(), "> order Foot: go 100 40\nFoot has Mine\nFoot to 100 40: Step"),
    ] {
        let rule = format!("name = 'Mine', roll = '{roll}', modifier = 1, unit.side = 'blue'");
        check(ruled(position, &[&rule]), &format!("{line}\n! Foe has Mine"));
    }
}

#[test]
fn shock_and_its_counter_can_be_changed() {
    check(
        ruled(
            field().blue("Horse dragoons 100 80").red("Iron cuirassiers 100 95"),
            &[
                "name = 'Dash', roll = 'shock', modifier = 2",
                "name = 'Doubt', roll = 'countercharge', modifier = -3",
            ],
        ),
        "> initiative Horse: charge Iron
         # Horse shock test: 1
         Horse has Dash
         Iron countercharge test: 5 (Doubt -3)",
    );
}

#[test]
fn a_support_charge_is_a_command_check_too() {
    check(
        ruled(
            field().blue("Foot line-infantry 100 50").red("Horse dragoons 100 90"),
            &[
                "name = 'Keen', roll = 'support', modifier = 2",
                "name = 'Mud', roll = 'command', modifier = -1",
            ],
        ),
        "> order Foot: go 100 68
         > try
         Foot command check: 7 (Mud -1)
         Horse support charge: 9 (Keen +2, Mud -1)",
    );
}

#[test]
fn all_that_is_given_must_hold() {
    for (conditions, holds) in [
        ("unit = { tag = 'old-sweats', arm = ['cavalry', 'infantry'] }", true),
        ("unit = { tag = 'old-sweats', arm = 'cavalry' }", false),
        ("unit = { name = 'foot', formation = 'line', unhurt = true, disordered = false }", true),
        ("unit = { terrain = 'rough', morale = 'steady' }", true),
        ("unit.terrain = 'woods'", false),
        ("unit.trait = 'lancer'", false),
        ("unit.not = { type = 'line-infantry', side = 'Red' }", true),
        ("unit.not = [{ type = 'line-infantry' }, { side = 'Red' }]", false),
        ("enemy.type = 'militia'", true),
        ("enemy.not.type = 'militia'", false),
        ("near = { who = 'enemy', within = 18 }", true),
        ("near = { who = 'enemy', within = 17.9 }", false),
        ("near = { who = 'friend', within = 100 }", false),
        ("scenario = ['snow', 'Rain']", true),
        ("scenario = 'snow'", false),
    ] {
        let rule = format!("name = 'Mine', roll = 'fire-hit', modifier = 1, {conditions}");
        let position = firefight().with("tags = ['rain']").terrain("rough", [90, 40, 110, 60]);
        check(ruled(position, &[&rule]), if holds { "Foot has Mine" } else { "! has Mine" });
    }
}

#[test]
fn each_failed_die_is_rolled_again_once_at_most() {
    check(
        ruled(
            firefight(),
            &[
                "name = 'One', roll = 'fire-hit', reroll = 1",
                "name = 'All', roll = 'fire-hit', reroll = 'all'",
                "name = 'Spare', roll = 'fire-hit', reroll = 1",
            ],
        ),
        "# Foot fire: 4 1 1
         # Foot fire: 1
         # Foot fire: 6
         Foot fire: 3 dice at 4+
         Foot fire: 1 dice at 4+
         Foot has One
         Foot fire: 1 dice at 4+
         Foot has All
         Foot fires at Foe for 2
         Foe is disordered
         ! Spare",
    );
}

#[test]
fn a_failed_test_is_rolled_again_but_never_a_blunder() {
    let position = || ruled(firefight(), &["name = 'Again', roll = 'command', reroll = 1"]);
    let order = "> order Foot: go 100 40";
    check(
        position(),
        &format!("{order}\n# Foot command check: 6 5\nFoot has Again\nFoot to 100 40: Step"),
    );
    check(position(), &format!("{order}\n# Foot command check: 6 6\nFoot blunders 1\n! Again"));
    check(position(), &format!("{order}\nFoot to 100 40: Step\n! Again"));
}

#[test]
fn a_rule_used_once_is_gone_for_that_unit_alone() {
    check(
        ruled(
            firefight().lasting(3),
            &["name = 'First', roll = 'fire-dice', modifier = 1, once = true"],
        ),
        "Foot fire: 4 dice at 4+ (First +1)
         Foe fire: 3 dice at 4+ (First +1)
         Foot fire: 3 dice at 4+",
    );
}

#[test]
fn conditions_at_the_breaking_point_are_judged_as_the_tests_begin() {
    check(
        ruled(
            melee().red("Near line-infantry 114 104").red("Next line-infantry 128 104"),
            &[
                "name = 'Example', roll = 'reactivity', modifier = 1, near = { who = 'friend', within = 3, morale = 'steady' }",
            ],
        ),
        "# Foot blows: 6 6 6
         # Foe break test after melee: 1 1
         # Near reactivity test: 6
         Near tests for Foe: shaken
         Next reactivity test: 4 (Example +1)",
    );
}
