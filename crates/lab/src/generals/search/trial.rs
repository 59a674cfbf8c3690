use rand::Rng;

use super::worth::standing;
use super::{Effort, knob};
use crate::generals::{Duel, General, Luck};
use engine::SeededDice;
use engine::battle::{Answer, Battle, BeatSoFar, Playable, Question, what_if};
use engine::dice::Stream;
use engine::rules::Morale;
use engine::scenario::{PerSide, SideId, UnitId};

pub(super) struct Trials<'a> {
    battle: &'a Battle,
    question: Question,
    policy_rng: Stream,
    work: f64,
}

pub(super) fn is_engaged(battle: &Battle, unit: UnitId) -> bool {
    let reach = battle.one_move(unit).max(battle.rules().movement.infantry) * 2.0 + battle.rules().movement.infantry;
    battle.is_enemy_within(unit, &battle[unit].footprint, reach)
}

impl<'a> Trials<'a> {
    pub fn new(battle: &'a Battle, question: Question, Effort(work): Effort, policy_rng: Stream) -> Self {
        let own = battle.standing(battle.state().active());
        let engaged = own.filter(|&(unit, _)| is_engaged(battle, unit)).count().max(1);
        let work = knob("WORK", 0.3) * (work * battle.scenario().units.len()) as f64 / engaged as f64;
        Self { battle, question, policy_rng, work }
    }

    pub fn best(&self, unit: UnitId, usual: Answer, others: impl Iterator<Item = (Answer, f64)>) -> Answer {
        let (within, trust, doubt, horizon) = (knob("WITHIN", 0.12), knob("TRUST", 0.5), knob("DOUBT", 12.0), knob("H", 2.0) as usize);
        let others = others.filter(|it| it.0 != usual && it.1 > -within && self.battle.allows(self.question, &it.0).is_ok());
        let mut rivals: Vec<_> = [(usual.clone(), 0.0)].into_iter().chain(others).map(|(answer, prior)| Rival { answer, prior, sum: 0.0 }).collect();
        if rivals.len() < 2 {
            return usual;
        }
        let Some(mut start) = what_if::asked_again(self.battle, self.question) else { return usual };
        leave_out_all_but_near(&mut start, self.battle, unit);
        let units: usize = SideId::BOTH.map(|side| start.standing(side).count()).iter().sum();
        let mut plays = (self.work / (units * horizon) as f64) as isize;
        let (seed, mut trials) = (self.policy_rng.branch(unit.0.into()).generator().next_u64(), 0);
        let (cv, drop) = (knob("CV", 1.0), knob("DROP", 0.1));
        let fixed = knob("N", 0.0) as u64;
        while if fixed > 0 { trials < fixed } else { plays > 0 } && rivals.len() > 1 {
            trials += 1;
            let dice = SeededDice::new(start.scenario(), seed, trials);
            for rival in &mut rivals {
                rival.sum += play(&start, &rival.answer, dice.clone(), horizon, cv);
                plays -= 1;
            }
            let score = |it: &Rival| (it.sum + doubt * trust * it.prior) / (trials as f64 + doubt);
            rivals.sort_by(|a, b| score(b).total_cmp(&score(a)));
            let top = score(&rivals[0]);
            rivals.retain(|it| score(it) > top - drop);
        }
        rivals.swap_remove(0).answer
    }
}

fn leave_out_all_but_near(trial: &mut Playable, battle: &Battle, unit: UnitId) {
    let (scenario, range) = (battle.scenario(), knob("NEAR", 1.7) * battle.rules().movement.cavalry);
    for it in scenario.unit_ids().filter(|&it| battle[it].morale < Morale::Routed) {
        if !battle[it].footprint.is_within(&battle[unit].footprint, range) && battle[it].morale == Morale::Steady {
            what_if::leave_out(trial, it);
        }
    }
}

fn play(start: &Playable, answer: &Answer, dice: SeededDice, horizon: usize, cv: f64) -> f64 {
    let side = start.state().active();
    let (generals, mut luck, mut turns) = (PerSide([if knob("DRILL", 0.0) > 0.0 { General::Drill } else { General::Marshal }; 2]), Luck { side, total: 0.0 }, 0);
    let mut duel = Duel::new(&generals, dice, &mut luck);
    let mut battle = duel.take_up(BeatSoFar { opening: start, replies: &[] }, answer.clone());
    duel.play_until(&mut battle, |it| {
        turns += usize::from(it.is_between_turns());
        turns == horizon
    });
    let m = crate::generals::Marshal::TUNED; standing(&battle, side) - cv * luck.total + knob("P1", 0.0) * m.prospects(&battle, side) - knob("P2", 0.0) * m.prospects(&battle, side.enemy())
}

struct Rival {
    answer: Answer,
    prior: f64,
    sum: f64,
}
