//! The things that a unit might do, and the best of them.
//!
//! Each is first weighed as if nothing were in its way. Only those that might then be the best are
//! put to the rules, which costs several times as much.

use smallvec::SmallVec;

use super::outlook::{Foe, Outlook};
use super::piece::StepChances;
use engine::battle::{Impulse, Placed, Step, Steps};
use engine::geometry::{Motion, Pose};
use engine::planner;
use engine::rules::Formation;

/// A step that carries no corner this share of an infantry move is not worth taking.
const SLIGHT: f64 = 0.03;

/// The most ideas that are put to the rules for one unit.
const MOST_CHECKED: usize = 4;

/// Some steps for a unit.
#[derive(Clone, Debug)]
pub(super) struct Course {
    pub steps: Steps,
    /// Where they would leave it.
    pub end: Placed,
    /// What it can expect from them, beyond staying where it is.
    pub gain: f64,
}

#[derive(Clone, Copy)]
enum Idea {
    Go(Pose),
    /// It changes formation, and goes on if it has the steps.
    Form(Formation),
    /// It goes on a move, and then changes formation.
    Deploy(Formation),
    /// On the foe at this place in the list, with any run-up.
    Charge(usize),
}

/// A unit's options, with these chances of steps.
pub(super) struct Options<'a> {
    outlook: &'a Outlook<'a>,
    impulse: Impulse,
    chances: StepChances,
    /// The value of staying.
    par: f64,
    /// Each with the gain that it promises.
    ideas: SmallVec<[(f64, Idea); 24]>,
}

impl<'a> Options<'a> {
    pub fn new(outlook: &'a Outlook<'a>, impulse: Impulse, chances: StepChances) -> Self {
        let (battle, me) = (&*outlook.field.battle, outlook.me);
        let stay = outlook.value(me, None);
        let par = stay.rest + if stay.volley > 0.0 { outlook.true_volley(me) } else { 0.0 };
        let mut options = Self { outlook, impulse, chances, par, ideas: SmallVec::new() };
        let reach = options.most_steps() as f64 * me.one_move;
        outlook.goals(reach).into_iter().for_each(|it| options.add(Idea::Go(it)));
        let others =
            battle.arm(me.placed.unit).formations().iter().filter(|&&it| it != me.placed.formation);
        for &formation in others.filter(|&&it| battle.can_form(me.placed.unit, it)) {
            if options.may_suit(formation) {
                options.add(Idea::Form(formation));
            }
            if me.placed.formation.is_travelling() && impulse == Impulse::Order {
                options.add(Idea::Deploy(formation));
            }
        }
        for (place, foe) in
            outlook.foes.iter().enumerate().filter(|(_, it)| me.may_charge && it.gap < reach)
        {
            options.ideas.push((options.promise_of_charge(foe), Idea::Charge(place)));
        }
        options
    }

    /// The best, if anything gains more than `least`.
    pub fn best(mut self, least: f64) -> Option<Course> {
        let mut best: Option<Course> = None;
        for _ in 0..self.outlook.field.weights.checked as usize {
            let Some(course) = self.next_above(best.as_ref().map_or(least, |it| it.gain)) else {
                break;
            };
            let least = best.as_ref().map_or(least, |it| it.gain);
            best = course.filter(|it| it.gain > least + 1e-9).or(best);
        }
        best
    }

    /// What the rules make of the most promising idea that is left, if it promises more than `least`.
    pub fn next_above(&mut self, least: f64) -> Option<Option<Course>> {
        let place = engine::geometry::best(0..self.ideas.len(), |&it| self.ideas[it].0)?;
        let (promise, idea) = self.ideas.remove(place);
        (promise > least + 1e-9).then(|| self.follow(idea, true))
    }

    fn most_steps(&self) -> usize {
        self.chances.iter().filter(|&&it| it > 0.0).count()
    }

    /// A formation for the road is of use only out of the fight, and one that cannot charge only in it.
    fn may_suit(&self, formation: Formation) -> bool {
        let (outlook, me) = (self.outlook, self.outlook.me);
        let gap = outlook.foes.first().map_or(f64::INFINITY, |it| it.gap);
        if formation.is_travelling() {
            let is_quicker =
                outlook.field.battle.move_length(me.placed.unit, formation) > me.one_move;
            is_quicker && me.range_at(gap).is_none()
        } else {
            formation != Formation::Square
                || outlook.foes.iter().any(|it| it.may_support && it.gap < 2.0 * it.piece.one_move)
        }
    }

    fn add(&mut self, idea: Idea) {
        if let Some(course) = self.follow(idea, false) {
            self.ideas.push((course.gain, idea));
        }
    }

    fn promise_of_charge(&self, foe: &Foe<'_>) -> f64 {
        let (field, me) = (self.outlook.field, self.outlook.me);
        let face = foe.piece.placed.footprint.quarter_of(me.placed.footprint.nose());
        let chance = self.chances[((foe.gap / me.one_move) as usize).min(2)];
        chance
            * (field.weights.charge * field.charge(me, foe.piece, face, None)
                + field.weights.charge_promise)
    }

    fn steps_of(&self, idea: Idea) -> Option<Steps> {
        let (outlook, me) = (self.outlook, self.outlook.me);
        let onward = || {
            let here = me.placed.footprint.pose;
            Step::Go(Pose { at: outlook.aim, ..here.facing(outlook.aim) })
        };
        Some(match idea {
            Idea::Go(goal) => [Step::Go(goal); 3].into(),
            Idea::Form(it) if it.is_travelling() || me.placed.formation == Formation::Square => {
                [Step::Form(it), onward(), onward()].into()
            }
            Idea::Form(it) => Steps::from_iter([Step::Form(it)]),
            Idea::Deploy(it) => Steps::from_iter([onward(), Step::Form(it)]),
            Idea::Charge(foe) => {
                let target = outlook.foes[foe].piece.placed.unit;
                planner::charge(&outlook.field.battle, me.placed.unit, target, self.most_steps())
                    .ok()?
            }
        })
    }

    /// Weighs each step in turn, and gives the course that stops at the best of them.
    fn follow(&self, idea: Idea, asks_rules: bool) -> Option<Course> {
        let mut steps = self.steps_of(idea)?;
        let (mut at, mut gain, mut before) = (self.outlook.me.placed, 0.0, self.par);
        let mut best: Option<(usize, Placed, f64)> = None;
        for (taken, (&step, chance)) in
            steps.iter().zip(self.chances).take_while(|it| it.1 > 0.0).enumerate()
        {
            let Some(value) = self.take(&mut at, step, asks_rules) else { break };
            gain += chance * (value - std::mem::replace(&mut before, value));
            if best.is_none_or(|(.., most)| gain > most) {
                best = Some((taken + 1, at, gain));
            } else if !asks_rules {
                break;
            }
        }
        let (taken, end, gain) = best?;
        steps.truncate(taken);
        Some(Course { steps, end, gain })
    }

    /// Moves `at` on by `step`, if that comes to anything, and gives the value of being there.
    fn take(&self, at: &mut Placed, step: Step, asks_rules: bool) -> Option<f64> {
        let (outlook, field) = (self.outlook, self.outlook.field);
        let (battle, me) = (&*field.battle, outlook.me);
        let cost = match step {
            Step::Go(goal) if at.footprint.pose == goal => return None,
            Step::Go(goal) if asks_rules => {
                let motion = battle.stride(at, goal, self.impulse).motion;
                at.footprint = (motion.travel() > SLIGHT * field.pace).then(|| motion.end())?;
                0.0
            }
            Step::Go(goal) => {
                let motion = Motion { from: at.footprint, to: goal };
                let one_move = battle.move_length(at.unit, at.formation);
                at.footprint = motion.at(one_move / motion.shift().length());
                0.0
            }
            Step::Form(formation) => {
                *at = if asks_rules {
                    battle.reformed(at, formation).ok()?
                } else {
                    battle.in_formation(at, formation)
                };
                field.weights.reforming
            }
            Step::Charge(target) => {
                let origin = me.placed.footprint.nose();
                let approach = battle.approach(at, &battle.placed(target), origin).ok()?;
                let value = outlook.value_of_charge(&approach, *at);
                at.footprint = approach.motion.end();
                return Some(value);
            }
        };
        let piece = field.moved(me, *at);
        let value = outlook.value(&piece, None);
        let volley = if asks_rules && value.volley > 0.0 {
            outlook.true_volley(&piece)
        } else {
            value.volley
        };
        let ambush = if self.impulse == Impulse::Order { value.ambush } else { 0.0 };
        Some(value.rest + volley - ambush - cost)
    }
}
