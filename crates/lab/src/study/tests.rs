use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use rayon::ThreadPoolBuilder;

use super::fought::Tally;
use super::*;
use crate::generals::{General, Watcher, record_battle};
use engine::battle::{Battle, Cause, Ending, Event, Impulse, Outcome};
use engine::dice::Verdict;
use engine::geometry::Quarter;
use engine::parallel::{in_order, try_in_order};
use engine::rules::{Formation, Morale};
use engine::scenario::{PerSide, Scenario, SideId, UnitId};

const GENERALS: [General; 2] = [General::Drill, General::Random];

fn meeting() -> Arc<Scenario> {
    Scenario::builtin("meeting").unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn a_run_is_its_battles_fought_one_by_one_on_any_thread_count() {
    let scenario = meeting();
    let simulation = Simulation::new(&scenario, GENERALS, 3);
    let mut expected = Summary::new(&scenario);
    (11..=50).for_each(|number| expected.add(&simulation.fight(number)));
    assert_eq!(expected.battles(), 40);
    for threads in [1, 2, 7] {
        assert_eq!(on_threads(threads, || simulation.run(11..=50)), expected);
    }
}

#[test]
fn the_signature_follows_the_game_and_not_the_threads() {
    let sign = |scenario: &Arc<Scenario>, seed, threads| {
        on_threads(threads, || Signature::of(&Simulation::new(scenario, GENERALS, seed), 1..=6))
    };
    let (scenario, mut changed) = (meeting(), meeting());
    Arc::make_mut(&mut changed).units.iter_mut().for_each(|unit| unit.profile.stamina += 1);
    let signature = sign(&scenario, 1, 1);
    assert_eq!(sign(&scenario, 1, 4), signature);
    assert_ne!(sign(&scenario, 2, 1), signature);
    assert_ne!(sign(&changed, 1, 1), signature);
}

#[test]
fn each_metric_counts_its_own_events() {
    let (unit, other) = (UnitId(0), UnitId(12));
    let support = |verdict| Event::SupportTried { unit, mover: other, verdict };
    let shock = |mark, countered| Event::ShockTested { unit, mark, countered };
    let morale = |to, cause| Event::MoraleChanged { unit, from: Morale::Steady, to, cause };
    let events = [
        support(Verdict::Pass),
        support(Verdict::Fail),
        support(Verdict::Blunder),
        shock(None, false),
        shock(Some(other), false),
        shock(Some(other), true),
        Event::TrenchLowered { piece: 0, level: 2 },
        Event::ReactivityTested { unit, source: other, passed: true, morale: Morale::Steady },
        morale(Morale::Routed, Cause::BreakingPoint),
        morale(Morale::Eliminated, Cause::BreakingPoint),
        morale(Morale::Retreating, Cause::BreakingPoint),
        morale(Morale::Routed, Cause::Melee),
        Event::MoraleChanged {
            unit,
            from: Morale::Routed,
            to: Morale::Eliminated,
            cause: Cause::LeftTable,
        },
        Event::Charged {
            unit: other,
            target: unit,
            face: Quarter::Front,
            impulse: Impulse::Support,
        },
        Event::Formed { unit, formation: Formation::Square },
        Event::Formed { unit: UnitId(1), formation: Formation::Line },
        Event::RoundFought { units: PerSide([unit, other]), scores: PerSide([0; 2]), winner: None },
        Event::TurnEnded,
    ];
    let (scenario, mut tally) = (meeting(), Tally::default());
    events.into_iter().for_each(|event| tally.told(&Battle::new(&scenario), event));
    let outcome = Outcome { winner: Some(SideId::B), ending: Ending::ArmyBroke, turns: 6 };
    let fought = Fought { number: 1, outcome, tally };

    let figures =
        Metric::all(&scenario).map(|it| format!("{}={}", it.key(&scenario), fought.measure(it)));
    assert_eq!(
        figures.collect::<Vec<_>>().join(" "),
        "win.Blue=0 win.Red=1 draw=0 turns=6 men_lost=0 men_lost.Blue=0 men_lost.Red=0 \
         routs=3 routs.Blue=3 routs.Red=0 charges=1 charges.Blue=0 charges.Red=1 \
         squares_formed=1 squares_formed.Blue=1 squares_formed.Red=0 \
         disordered_turns=0 disordered_turns.Blue=0 disordered_turns.Red=0 \
         idle_turns=10 idle_turns.Blue=10 idle_turns.Red=0 melee_rounds=1 support_attempts=3 \
         support_charges=1 shocks=2 countercharges=1 trench_levels_lost=1 reactivity_tests=1 \
         cascade_routs=2"
    );
}

#[test]
fn each_side_counts_its_own_men() {
    let mut scenario = meeting();
    for unit in scenario.units_of(SideId::A) {
        Arc::make_mut(&mut scenario).units[unit.index()].men = 0;
    }
    let summary = Simulation::new(&scenario, GENERALS, 1).run(1..=4);
    assert_eq!(summary.mean(Metric::Army(Count::MenLost, Some(SideId::A))).value, 0.0);
    assert!(summary.mean(Metric::Army(Count::MenLost, Some(SideId::B))).value > 0.0);
}

#[test]
fn a_result_waits_for_those_before_it() {
    let (done, is_done) = mpsc::channel();
    let is_done = Mutex::new(is_done);
    let first_is_slowest = |job| {
        match job {
            0 => is_done.lock().unwrap().recv().unwrap(),
            9 => done.send(()).unwrap(),
            _ => {}
        }
        job
    };
    let mut taken = Vec::new();
    on_threads(2, || in_order(0..10, first_is_slowest, |job| taken.push(job)));
    assert_eq!(taken, Vec::from_iter(0..10));
}

#[test]
fn a_run_that_is_stopped_keeps_all_that_it_began() {
    let begun = AtomicU64::new(0);
    let jobs = (0..u64::MAX).take_while(|_| begun.load(Ordering::Relaxed) < 100);
    let work = |job| {
        begun.fetch_add(1, Ordering::Relaxed);
        job
    };
    let mut taken = Vec::new();
    on_threads(4, || in_order(jobs, work, |job| taken.push(job)));
    assert_eq!(taken, Vec::from_iter(0..begun.into_inner()));
}

#[test]
fn nothing_is_taken_after_a_failure() {
    let mut taken = Vec::new();
    let take = |job| {
        taken.push(job);
        if job == 5 { Err("the disk is full") } else { Ok(()) }
    };
    let result = on_threads(4, || try_in_order(0..u64::MAX, |job| job, take));
    assert_eq!((result, taken), (Err("the disk is full"), Vec::from_iter(0..=5)));
}

fn meeting_with(rules: &str) -> Arc<Scenario> {
    let mut scenario = meeting();
    Arc::make_mut(&mut scenario).rules =
        engine::rules::Rules::from_toml(&format!("format = 1\n{rules}")).unwrap();
    scenario
}

fn compare(base: &Arc<Scenario>, changed: &Arc<Scenario>, pairs: u64) -> Comparison {
    let control = Control::unattended();
    let base = Simulation::new(base, [General::Drill; 2], 1);
    Comparison::new(base, changed, None).run(Extent::Pairs(pairs), control)
}

#[test]
fn each_arm_of_a_comparison_is_its_own_simulation() {
    let (base, changed) = (meeting(), meeting_with("melee.hit = 3"));
    let comparison = on_threads(3, || compare(&base, &changed, 12));
    for arm in comparison.arms() {
        assert_eq!(arm.totals.summary, arm.simulation().run(1..=12));
    }
    let turned = comparison.changed.telling_turn().unwrap();
    let winners =
        comparison.arms().map(|arm| arm.simulation().fight(turned.example).outcome.winner);
    assert!(winners == turned.winners && winners[0] != winners[1]);
}

#[test]
fn the_particulars_add_up_to_the_metrics() {
    let scenario = meeting();
    let survey = compare(&scenario, &scenario, 30).base;
    let total = |metric| (survey.totals.summary.mean(metric).value * 30.0).round() as u64;
    let in_cascades = survey.totals.cascades.iter().map(|(&size, count)| u64::from(size) * count);
    assert_eq!(in_cascades.sum::<u64>(), total(Metric::CascadeRouts));
    let on_the_map = survey.totals.support_charges.counts().map(|(.., count)| count);
    assert_eq!(on_the_map.sum::<u64>(), total(Metric::SupportCharges));
    assert!(total(Metric::CascadeRouts) > 0 && total(Metric::SupportCharges) > 0);
    assert!(survey.totals.fates.iter().all(|fate| fate.ended.iter().sum::<u64>() == 30));
}

#[test]
fn measures_count_what_the_metrics_do_and_in_both_arms() {
    let changed = meeting_with(
        "melee.hit = 3
         measure = [
             { name = 'charges', when = 'charging' },
             { name = 'routs.Red', when = 'routed', unit = { side = 'Red' } },
             { name = 'disordered_turns', when = 'turn-start', unit = { disordered = true, own_turn = true } },
         ]",
    );
    let effects = compare(&meeting(), &changed, 20).changed.effects;
    let means = |key: &str| effects.iter().find(|it| it.key == key).unwrap().paired.means();
    for key in ["charges", "routs.Red", "disordered_turns"] {
        assert_eq!(means(&format!("measure.{key}")), means(key), "{key}");
        assert!(means(key)[0] > 0.0 && means(key)[0] != means(key)[1], "{key}");
    }
}

#[test]
fn a_cancelled_sweep_has_the_same_battles_at_every_point() {
    let base = meeting();
    let axes = [Axis { key: "melee.hit".into(), values: ["3", "4", "5"].map(String::from).into() }];
    let points = [3, 4, 5].map(|hit| meeting_with(&format!("melee.hit = {hit}")));
    let cancel = AtomicBool::new(false);
    let progress = |done, _| cancel.store(done >= 6, Ordering::Relaxed);
    let control = Control { progress: &progress, cancel: &cancel, cluster: None };
    let simulation = Simulation::new(&base, GENERALS, 1);
    let sweep =
        on_threads(3, || Sweep::run(simulation, axes.into(), &points, u64::MAX, None, control));
    assert!(sweep.base.battles() >= 2);
    assert!(sweep.points.iter().all(|point| point.survey.battles() == sweep.base.battles()));
    assert_eq!(sweep.points[1].survey.totals.summary, sweep.base.totals.summary);
}

/// A cluster of this thread, whose shards have so many battles.
struct Shards(usize);

impl Cluster for Shards {
    fn fight(
        &self,
        base: Simulation<'_>,
        changed: &[Arc<Scenario>],
        numbers: RangeInclusive<u64>,
    ) -> Box<dyn Iterator<Item = Shard> + '_> {
        let job = Job::new(base, changed);
        let last = *numbers.end();
        Box::new(numbers.step_by(self.0).map(move |first| {
            let fight =
                |it: Fixture<'_>| Ok::<_, Infallible>(Account::of(&it.simulation, it.number));
            let Ok(shard) = job.shard(first..=last.min(first + self.0 as u64 - 1), true, fight);
            shard
        }))
    }
}

#[test]
fn a_comparison_is_the_same_in_shards_of_any_size() {
    let (base, changed) = (meeting(), meeting_with("melee.hit = 3"));
    let run = |cluster: Option<&dyn Cluster>| {
        let (control, mut pairs) = (Control { cluster, ..Control::unattended() }, Vec::new());
        let mut comparison = Comparison::new(Simulation::new(&base, GENERALS, 1), &changed, None);
        let Ok(()) = comparison.try_run(Extent::Pairs(20), control, |pair| {
            pairs.push((pair.battles.map(Fought::clone), pair.is_altered));
            Ok::<_, Infallible>(())
        });
        (format!("{comparison:?}"), pairs)
    };
    let whole = run(None);
    for size in [1, 7, 50] {
        assert!(run(Some(&Shards(size))) == whole, "in shards of {size}");
    }
}

#[test]
fn a_battle_has_the_same_account_when_it_is_followed_from_its_record() {
    let scenario = meeting_with("measure = [{ name = 'charges', when = 'charging' }]");
    let simulation = Simulation::new(&scenario, GENERALS, 5);
    let record = record_battle(&scenario, simulation.generals, 5, 3);
    let (followed, fought) =
        (Account::of_record(&simulation, &record), Account::of(&simulation, 3));
    assert_eq!((&followed.fought, followed.events), (&fought.fought, fought.events));
    assert!(fought.fought.measure(Metric::Measure(0)) > 0.0);
}
