//! Shock and the countercharge, at a real table.

use smallvec::SmallVec;
use strum::VariantArray;

use super::dialogue::{Dialogue, Halt};
use super::form::Form;
use engine::battle::{Check, Purpose, Roll, ShockFacts, ShockKind};
use engine::rules::{MAX_COHESION, MAX_TRENCH_LEVEL, Rules, TerrainKind};

/// Who tests, and against whom.
pub(super) fn reminder(rules: &Rules) -> String {
    let later = if rules.shock.every_round { ", and in its own turn in later rounds" } else { "" };
    let nearby = if rules.shock.reach > 0.0 {
        format!(
            ", and those within {} that are in no melee, not routed, not artillery and not closed \
             to it (for cavalry: a steady, undisordered square, or a unit in a building)",
            rules.show_length(rules.shock.reach)
        )
    } else {
        String::new()
    };
    format!(
        "A unit with the trait charge or disrupt tests before the blows when it counts as \
         charging{later}. Its target group is the enemies that it touches{nearby}. Terrain is that \
         of the unit that it charged; a hill counts only if the charge began off it."
    )
}

pub(super) fn rule(
    form: &mut Form<'_>,
    talk: &mut Dialogue<'_>,
    rules: &Rules,
) -> Result<(), Halt> {
    let facts = facts(form, rules)?;
    let test = form.amend(Roll::unattached(Purpose::Shock, facts.check(rules)), rules)?;
    if !talk.passes("Shock", &test)? {
        talk.tell("No shock", "The attacker strikes as usual.");
    } else if is_countered(form, talk, rules)? {
        talk.tell(
            format!("The mark strikes the attacker at {}%", rules.shock.countercharge_percent),
            "The shock is void, and the attacker strikes the unit that it charged as usual.",
        );
    } else {
        if facts.kind == ShockKind::Disrupt && says_yes(talk, "Is the mark in a trench?", "")? {
            let chance = Check::new(rules.shock.trench_removal_percent);
            talk.roll("The trench", &Roll::unattached(Purpose::Trench, chance))?;
        }
        talk.tell(
            format!("The attacker strikes the mark at {}%", rules.shock.damage_percent),
            "That scales both casualties and cohesion lost. A mark that is not in contact joins \
             the round but does not strike.",
        );
    }
    Ok(())
}

fn is_countered(form: &mut Form<'_>, talk: &mut Dialogue<'_>, rules: &Rules) -> Result<bool, Halt> {
    let note = "The mark is the enemy of lowest cohesion in the group; on a tie, the one that was \
                charged, then the nearest. It needs the trait countercharge, and must not be \
                retreating.";
    if !says_yes(talk, "Can the mark countercharge?", note)? {
        return Ok(false);
    }
    form.aside(|form| {
        let discipline = form.number("mark", "The mark's discipline", 8, 5..=10, 0..=100)?;
        let roll = Roll::unattached(Purpose::Countercharge, Check::new(discipline));
        talk.passes("Countercharge", &form.amend(roll, rules)?)
    })
}

fn says_yes(talk: &mut Dialogue<'_>, title: &str, note: &str) -> Result<bool, Halt> {
    Ok(talk.choose(title, note, &["No", "Yes"])? == 1)
}

fn facts(form: &mut Form<'_>, rules: &Rules) -> Result<ShockFacts, Halt> {
    let kinds = [("Charge", ShockKind::Charge), ("Disrupt", ShockKind::Disrupt)];
    let kind = form.choice("kind", "The attacker's trait", kinds)?;
    let discipline = form.number("discipline", "Its discipline", 7, 5..=10, 0..=100)?;
    let offence = form.number("offence", "Its commander's offence", 0, 0..=5, -100..=100)?;
    let (label, (_, step)) = ("The target group's mean cohesion, at least", kind.terms(rules));
    let steps = (0..=100).step_by(step.max(10) as usize);
    let cohesion = form.number("cohesion", label, 75, steps, 0..=MAX_COHESION)?;
    let mut terrain = SmallVec::new();
    for &kind in TerrainKind::VARIANTS {
        let name = kind.to_string();
        let counts = kind != TerrainKind::Trench && rules.terrain[kind].shock != 0;
        terrain.extend((counts && form.switch(&name, &name)?).then_some(kind));
    }
    let trench_level = form.number("trench", "Trench level", 0, 0..=5, 0..=MAX_TRENCH_LEVEL)?;
    terrain.extend((trench_level > 0).then_some(TerrainKind::Trench));
    Ok(ShockFacts { kind, discipline, offence, terrain, trench_level, cohesion })
}
