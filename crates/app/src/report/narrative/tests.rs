use super::*;
use engine::record::{Cause, Gait, Holder, Impulse, Quarter, Response, Verdict};
use engine::rules::{Formation, Morale, Rules};
use engine::scenario::{PerSide, Scenario, SideId, UnitId};
use std::sync::Arc;

// Units of `meeting`.
const LINE: UnitId = UnitId(0);
const SECOND_LINE: UnitId = UnitId(1);
const MILITIA: UnitId = UnitId(3);
const CUIRASSIERS: UnitId = UnitId(9);
const RED_LANCERS: UnitId = UnitId(22);

#[track_caller]
fn check(events: Vec<Event>, expected: &[&str]) {
    let lines: Vec<_> = events.into_iter().map(Line::Event).collect();
    assert_eq!(Turn::tell(&Scenario::builtin("meeting").unwrap(), None, &lines), expected);
}

fn lancers_charge(target: UnitId, impulse: Impulse) -> Event {
    Event::Charged { unit: RED_LANCERS, target, face: Quarter::Front, impulse }
}

fn response(unit: UnitId, response: Response) -> Event {
    Event::Responded { unit, charger: RED_LANCERS, response }
}

fn round(blue: UnitId, scores: [i32; 2], winner: SideId) -> Event {
    let units = PerSide([blue, RED_LANCERS]);
    Event::RoundFought { units, scores: PerSide(scores), winner: Some(winner) }
}

fn falls(unit: UnitId, to: Morale, cause: Cause) -> Event {
    Event::MoraleChanged { unit, from: Morale::Steady, to, cause }
}

#[test]
fn a_charge_is_told_with_the_melee_that_it_led_to() {
    check(
        vec![
            Event::SupportTried { unit: RED_LANCERS, mover: LINE, verdict: Verdict::Pass },
            lancers_charge(LINE, Impulse::Support),
            response(LINE, Response::Fire),
            Event::Fired { unit: LINE, target: RED_LANCERS, closing: true, hits: 2, casualties: 1 },
            Event::Closed { unit: RED_LANCERS, target: LINE },
            Event::PhaseBegan(Phase::Melee),
            round(LINE, [2, 5], SideId::B),
            falls(LINE, Morale::Shaken, Cause::Melee),
            falls(RED_LANCERS, Morale::Shaken, Cause::Melee),
            Event::BreakTested { unit: LINE, cause: Cause::Melee, verdict: Verdict::Routs },
            falls(LINE, Morale::Routed, Cause::Melee),
        ],
        &[
            "Support charge! Red Lancers fell on the advancing Blue 1st Line, taking 1 casualty from \
           closing fire, and won 5 to 2, but ended shaken. Blue 1st Line routed.",
        ],
    );
}

#[test]
fn a_square_that_forms_in_time_ends_the_story() {
    check(
        vec![
            lancers_charge(LINE, Impulse::Order),
            response(LINE, Response::Square),
            Event::Formed { unit: LINE, formation: Formation::Square },
            Event::HaltedShort { unit: RED_LANCERS, target: LINE },
        ],
        &[
            "Red Lancers charged Blue 1st Line, who formed square in time and turned the charge away.",
        ],
    );
}

#[test]
fn a_shock_names_a_mark_that_was_not_charged() {
    let struck =
        |unit, target| Event::Struck { unit, target, percent: 100, hits: 3, casualties: 2 };
    let pose = Scenario::builtin("meeting").unwrap()[RED_LANCERS].pose.into();
    check(
        vec![
            lancers_charge(LINE, Impulse::Order),
            Event::Closed { unit: RED_LANCERS, target: LINE },
            Event::PhaseBegan(Phase::Melee),
            Event::ShockTested { unit: RED_LANCERS, mark: Some(CUIRASSIERS), countered: true },
            struck(RED_LANCERS, LINE),
            struck(CUIRASSIERS, RED_LANCERS),
            round(LINE, [4, 2], SideId::A),
            Event::BreakTested { unit: RED_LANCERS, cause: Cause::Melee, verdict: Verdict::Holds },
            Event::Moved { unit: RED_LANCERS, from: pose, to: pose, gait: Gait::PullBack },
        ],
        &["Red Lancers charged Blue 1st Line. Blue Cuirassiers countercharged the shock of Red \
           Lancers! Blue 1st Line and Blue Cuirassiers beat Red Lancers in melee, 4 to 2. Red \
           Lancers pulled back."],
    );
}

#[test]
fn a_cascade_is_told_wave_by_wave() {
    let test = |unit, source, morale| Event::ReactivityTested {
        unit,
        source,
        passed: morale == Morale::Steady,
        morale,
    };
    check(
        vec![
            Event::PhaseBegan(Phase::BreakingPoint),
            test(MILITIA, CUIRASSIERS, Morale::Routed),
            test(SECOND_LINE, CUIRASSIERS, Morale::Steady),
            test(LINE, MILITIA, Morale::Routed),
            test(SECOND_LINE, LINE, Morale::Shaken),
            falls(LINE, Morale::Routed, Cause::BreakingPoint),
            falls(SECOND_LINE, Morale::Shaken, Cause::BreakingPoint),
            falls(MILITIA, Morale::Routed, Cause::BreakingPoint),
        ],
        &["Breaking point: 3 Blue units saw Blue Cuirassiers go, and failed 3 of 4 tests. Panic \
           swept away Blue Militia, then Blue 1st Line. Blue 2nd Line became shaken."],
    );
}

#[test]
fn what_the_umpire_did_is_told_where_he_did_it() {
    let edit = serde_json::from_str(r#"{ "edit": { "unit": 22, "morale": "routed" } }"#).unwrap();
    let charge = [
        lancers_charge(LINE, Impulse::Initiative),
        Event::Closed { unit: RED_LANCERS, target: LINE },
    ];
    let lines: Vec<_> = charge.into_iter().map(Line::Event).chain([edit]).collect();
    assert_eq!(
        Turn::tell(&Scenario::builtin("meeting").unwrap(), None, &lines),
        ["Red Lancers charged Blue 1st Line.", "The umpire changed Red Lancers: routed."]
    );
}

#[test]
fn a_house_rule_in_closing_fire_does_not_stop_the_charge() {
    check(
        vec![
            lancers_charge(LINE, Impulse::Order),
            response(LINE, Response::Fire),
            Event::HouseRuleApplied { unit: LINE, rule: 0 },
            Event::Fired { unit: LINE, target: RED_LANCERS, closing: true, hits: 2, casualties: 2 },
            Event::Closed { unit: RED_LANCERS, target: LINE },
        ],
        &["Red Lancers charged Blue 1st Line, taking 2 casualties from closing fire."],
    );
}

#[test]
fn a_square_that_is_charged_home_has_not_turned_the_charge_away() {
    check(
        vec![
            lancers_charge(LINE, Impulse::Order),
            response(LINE, Response::Square),
            Event::Formed { unit: LINE, formation: Formation::Square },
            Event::Closed { unit: RED_LANCERS, target: LINE },
        ],
        &[
            "Red Lancers charged Blue 1st Line, who formed square but could not keep the charge off.",
        ],
    );
}

#[test]
fn a_brigade_breaks_after_its_charge_and_before_the_melee() {
    let brigade = Scenario::builtin("meeting").unwrap()[RED_LANCERS].brigade;
    check(
        vec![
            lancers_charge(LINE, Impulse::Order),
            Event::Closed { unit: RED_LANCERS, target: LINE },
            Event::BrigadeBroke { brigade },
            Event::PhaseBegan(Phase::Melee),
            round(LINE, [2, 5], SideId::B),
        ],
        &[
            "Red Lancers charged Blue 1st Line.",
            "Worn down by losses, Red horse broke.",
            "Red Lancers beat Blue 1st Line in melee, 5 to 2.",
        ],
    );
}

#[test]
fn what_a_house_rule_did_is_told_under_its_name() {
    let mut scenario = Arc::unwrap_or_clone(Scenario::builtin("meeting").unwrap());
    scenario.rules =
        Rules::from_toml("house_rule = { name = 'Unnerving', when = 'charged', then.halt = true }")
            .unwrap();
    let fails = |unit| {
        [
            Event::RuleBegan { unit, rule: 0 },
            Event::RuleTested { unit, verdict: Verdict::Fail },
            Event::Marked { holder: Holder::Unit(unit), marker: "Rattled".into(), is_given: true },
            Event::RuleEnded,
        ]
    };
    let lines = Vec::from_iter([LINE, MILITIA].into_iter().flat_map(fails).map(Line::Event));
    assert_eq!(
        Turn::tell(&scenario, None, &lines),
        [
            "Unnerving: Blue 1st Line and Blue Militia failed the test and took the marker “Rattled”."
        ]
    );
}

#[test]
fn a_brigade_is_told_from_the_enemys_of_the_same_name() {
    let mut scenario = Scenario::builtin("meeting").unwrap();
    let ids = SideId::BOTH.map(|it| scenario.brigades_of(it).next().unwrap());
    for id in ids {
        Arc::make_mut(&mut scenario).brigades[id.index()].name = "Cavalry".into();
    }
    assert_eq!(prose::brigades(&scenario, &ids), "Blue Cavalry and Red Cavalry");
}
