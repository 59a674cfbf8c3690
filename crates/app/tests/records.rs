//! Records of real battles: read back, followed, cut short and mangled.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;

use engine::SeededDice;
use engine::battle::{self, Answer, Playable, Position, Prompt, Refusal, Reply, ReplyError};
use engine::dice::Stream;
use engine::input::{Loaded, Origin, Problems};
use engine::record::{Event, Glance, Line, Record, Snapshot, Validator};
use engine::scenario::{BUILT_IN_SCENARIOS, PerSide, Scenario, UnitId};
use engine::testing::{random_house_scenario, random_scenario, seeds};
use lab::generals::{Asked, Duel, General, Policy, record_battle};
use sabretache_app::report::map::{self, Map};
use sabretache_app::report::narrative::Narrative;

const DRILL: PerSide<General> = PerSide([General::Drill; 2]);

/// Runs `test` on the built-in scenarios and on random ones, some under random house rules, with each quick general.
fn for_many_battles(mut test: impl FnMut(&Arc<Scenario>, PerSide<General>, u64)) {
    use General::{Drill, Marshal, Random};
    let built_in = BUILT_IN_SCENARIOS.iter().map(|it| Scenario::builtin(it.name).unwrap());
    // The larger ones add much time and nothing new.
    let built_in = built_in.filter(|scenario| scenario.units.len() <= 70);
    for (seed, scenario) in (0..).zip(
        built_in.chain((0..20).map(random_scenario)).chain(seeds(60).map(random_house_scenario)),
    ) {
        for generals in [[Drill, Drill], [Marshal, Random], [Random, Random]].map(PerSide) {
            test(&scenario, generals, seed);
        }
    }
}

fn load(bytes: &[u8]) -> Result<Loaded<Record>, Problems> {
    Record::load(&Record::source("record", bytes, Origin::Text)?)
}

fn fought(mut battle: Playable, generals: PerSide<General>, seed: u64) -> Playable {
    let dice = SeededDice::new(battle.scenario(), seed, 1);
    Duel::new(&generals, dice, &mut ()).play(&mut battle);
    battle
}

fn cut(whole: &Record, length: usize) -> Record {
    let mut record = whole.clone();
    record.lines_mut().truncate(length);
    record
}

fn meeting() -> Record {
    record_battle(&Scenario::builtin("meeting").unwrap(), DRILL, 1, 1)
}

#[test]
fn a_record_reads_back_and_replays_to_the_same_end() {
    for_many_battles(|scenario, generals, seed| {
        let record = record_battle(scenario, generals, seed, 1);
        let read = load(record.to_text().as_bytes()).unwrap().value;
        assert!(read == record, "seed {seed}");
        let end = Snapshot::of(&fought(Playable::new(scenario), generals, seed));
        assert_eq!(read.verify(), Ok(()));
        assert_eq!(read.latest(), end.as_ref());
    });
}

#[test]
fn a_battle_resumed_from_any_snapshot_ends_the_same() {
    for_many_battles(|scenario, generals, seed| {
        let end = fought(Playable::new(scenario), generals, seed);
        let record = record_battle(scenario, generals, seed, 1);
        for snapshot in record.snapshots().filter(|it| it.outcome.is_none()) {
            let resumed = fought(snapshot.resume(scenario), generals, seed);
            assert!(resumed.state() == end.state(), "seed {seed}, turn {}", snapshot.turn);
        }
    });
}

#[test]
fn a_battle_paused_at_every_question_and_roll_ends_the_same() {
    for_many_battles(|scenario, generals, seed| {
        let mut dice = SeededDice::new(scenario, seed, 1);
        let end = fought(Playable::new(scenario), generals, seed);
        let mut position = Position::new(Playable::new(scenario));
        while position.prompt().is_some() || position.commit() {
            let battle = position.battle();
            let reply = match position.prompt() {
                Some(Prompt::Roll(roll)) => {
                    Reply::Faces(dice.roll(battle, roll, &roll.reading(battle.rules())))
                }
                Some(&Prompt::Question(question)) => {
                    let (side, beat) = (battle.asked(question), Some(position.so_far()));
                    let asked =
                        Asked { battle, question, beat, rng: dice.policy_rng(battle, side) };
                    Reply::Answer(generals[side].answer(&asked))
                }
                None => continue,
            };
            let before = position.moments().to_vec();
            position.reply(reply).unwrap();
            assert!(position.moments().starts_with(&before));
        }
        assert!(position.battle().state() == end.state(), "seed {seed}");
    });
}

#[test]
fn a_reply_that_does_not_fit_is_refused_and_changes_nothing() {
    #[track_caller]
    fn refuses(position: &mut Position, reply: Reply, error: ReplyError) {
        let before = format!("{position:?}");
        assert_eq!(position.reply(reply), Err(error));
        assert!(format!("{position:?}") == before);
    }
    let faces = |faces: &[u8]| Reply::Faces(faces.into());
    let scenario = Scenario::builtin("meeting").unwrap();
    let mut position = Position::new(Playable::new(&scenario));
    for wrong in [faces(&[]), faces(&[0]), faces(&[7]), faces(&[1, 1]), Reply::Answer(Answer::Pass)]
    {
        refuses(&mut position, wrong, ReplyError::WantsDice { dice: 1, sides: 6 });
    }
    assert!(!position.commit());
    position.reply(faces(&[1])).unwrap();
    refuses(&mut position, faces(&[1]), ReplyError::NothingAsked);

    while position.commit() {}
    assert_eq!(position.prompt(), Some(&Prompt::Question(battle::Question::Orders)));
    refuses(&mut position, faces(&[3, 4]), ReplyError::WantsAnswer);
    let rally = |unit| Reply::Answer(Answer::Rally(scenario.brigades[0].commander, UnitId(unit)));
    refuses(&mut position, rally(999), ReplyError::Refused(Refusal::NoAnswer));
    refuses(&mut position, rally(0), ReplyError::Refused(Refusal::NothingToRally(UnitId(0))));
}

#[test]
fn a_record_cut_at_any_byte_of_a_line_keeps_the_lines_before() {
    let mut record = meeting();
    let end = record.lines().iter().rposition(|line| line.roll().is_some()).unwrap() + 1;
    *record.lines_mut() = record.lines()[end - 3..end].to_vec();
    let Some(Line::Roll(roll)) = record.lines_mut().last_mut() else { unreachable!() };
    roll.terms.check.modifiers.push(("élan".into(), -1));
    let text = record.to_text();
    let start = text.trim_end().rfind('\n').unwrap() + 1;
    for end in start + 1..text.len() - 1 {
        let zeros = vec![0; end % 2 * 100];
        let loaded = load(&[&text.as_bytes()[..end], &zeros].concat()).unwrap();
        assert_eq!(loaded.value.lines(), &record.lines()[..2]);
        assert_eq!(loaded.warnings.warnings().len(), 1);
    }
}

#[test]
fn an_unfinished_record_verifies_up_to_its_last_line() {
    let whole = meeting();
    for length in (1..whole.lines().len()).step_by(17) {
        let mut record = cut(&whole, length);
        assert_eq!(record.verify(), Ok(()));
        record.lines_mut()[length - 1] = Line::Event(Event::Disordered { unit: UnitId(999) });
        assert_eq!(record.verify().unwrap_err().line, length + 1);
    }
}

#[test]
fn any_text_in_a_line_may_be_reworded() {
    let mut reworded = 0;
    for_many_battles(|scenario, generals, seed| {
        let mut record = record_battle(scenario, generals, seed, 1);
        for line in record.lines_mut().iter_mut().filter(|line| !matches!(line, Line::Snapshot(_)))
        {
            let mut value = serde_json::to_value(&*line).unwrap();
            let texts = leaves(&mut value).into_iter().enumerate().filter(|(_, it)| it.is_string());
            for (index, _) in texts {
                let mut other = serde_json::to_value(&*line).unwrap();
                *leaves(&mut other)[index] = "other words".into();
                if let Ok(other) = serde_json::from_value(other) {
                    (*line, reworded) = (other, reworded + 1);
                }
            }
        }
        assert_eq!(record.verify(), Ok(()), "seed {seed}");
    });
    assert!(reworded > 1000, "only {reworded} texts");
}

#[test]
fn a_glance_at_the_ends_of_a_file_is_that_at_the_whole_record() {
    let whole = record_battle(&Scenario::builtin("derlon").unwrap(), DRILL, 1, 1);
    for length in (0..whole.lines().len()).step_by(701).chain([whole.lines().len()]) {
        let record = cut(&whole, length);
        let torn = record.to_text() + r#"{"snapshot":{"tu"#;
        assert_eq!(Glance::read(std::io::Cursor::new(torn)), Some(Glance::of(&record)));
    }
}

#[test]
fn verifying_finds_a_line_that_is_missing() {
    let whole = meeting();
    for index in (0..whole.lines().len() - 1).step_by(23) {
        let mut record = whole.clone();
        record.lines_mut().remove(index);
        assert_eq!(record.verify().err().map(|it| it.line), Some(index + 2));
    }
}

/// Every value in a line that holds no other.
fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(entries) => entries.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

#[test]
fn a_mangled_line_is_refused_or_else_safe_to_tell_draw_and_verify() {
    let whole = meeting();
    let scenario = whole.scenario();
    let values: Vec<Value> = serde_json::from_str(
        r#"[0, 1, -1, 13, 24, 255, 65535, 2147483647, -2147483648, 1e300, null, true, "b",
            "routed", "limbered", "\u001b[2J"]"#,
    )
    .unwrap();
    let mut rng = Stream::new(5).generator();
    let (mut refused, mut taken) = (0, 0);
    for _ in 0..4000 {
        let index = rng.random_range(0..whole.lines().len());
        let mut line = serde_json::to_value(&whole.lines()[index]).unwrap();
        let mut leaves = leaves(&mut line);
        let leaf = rng.random_range(0..leaves.len());
        *leaves[leaf] = values.choose(&mut rng).unwrap().clone();
        let line = serde_json::from_value(line).ok();
        let Some(line) = line.filter(|line| Validator(scenario).line(line).is_ok()) else {
            refused += 1;
            continue;
        };
        taken += 1;
        let mut record = whole.clone();
        record.lines_mut()[index] = line;
        record.lines_mut().truncate(index + 40);
        assert!(!Narrative { record: &record, dice: true }.to_string().contains('\u{1b}'));
        if let Line::Snapshot(snapshot) = &record.lines()[index] {
            let svg = Map::new(scenario, &map::Position::recorded(scenario, snapshot)).to_string();
            assert!(!svg.contains("NaN"));
        }
        if let Err(difference) = record.verify() {
            assert!(difference.line >= index + 2);
        }
    }
    assert!(refused > 1000 && taken > 200, "{refused} refused and {taken} taken");
}
