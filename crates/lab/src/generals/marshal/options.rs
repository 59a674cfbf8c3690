//! The things that a unit might do, and the best of them.
//!
//! Each is first weighed as if nothing were in its way. Only those that might then be the best are
//! put to the rules, which costs several times as much.

use smallvec::SmallVec;

use super::outlook::{Foe, Outlook};
use super::piece::StepChances;
use super::value::Value;
use engine::battle::{Impulse, Placed, Step, Steps};
use engine::geometry::{Motion, Pose, best};
use engine::planner;
use engine::rules::Formation;
use engine::scenario::CommanderId;

/// A step that carries no corner this share of an infantry move is not worth taking.
const SLIGHT: f64 = 0.03;

/// He thinks no further along a way on which a step loses this much.
const FALSE_STEP: f64 = 0.02;

/// Two courses are much the same if they end within this share of an infantry move.
const ALIKE: f64 = 0.35;

/// Gains that differ by less than this differ only by rounding.
const ROUNDING: f64 = 1e-6;

/// Some steps for a unit.
#[derive(Clone, Debug)]
pub(in crate::generals) struct Course {
    pub steps: Steps,
    /// Where they would leave it.
    pub end: Placed,
    /// What it can expect from them, beyond staying where it is.
    pub gain: f64,
    /// The part of that which comes from its brigade's task, and not from the fight.
    pub progress: f64,
}

impl Course {
    pub fn is_charge(&self) -> bool {
        ends_in_charge(&self.steps)
    }
}

fn ends_in_charge(steps: &[Step]) -> bool {
    matches!(steps.last(), Some(Step::Charge(_)))
}

#[derive(Clone, Copy)]
enum Idea {
    Go(Pose),
    /// It changes formation, and goes on if that is what the change is for.
    Form(Formation),
    /// It goes on a move, and then changes formation.
    Deploy(Formation),
    /// On the foe at this place in the list, with any run-up.
    Charge(usize),
}

/// How a step is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Guessed,
    ByTheRules,
}

/// What a unit could do on initiative, or under an order.
pub(super) struct Options<'a> {
    outlook: &'a Outlook<'a>,
    impulse: Impulse,
    chances: StepChances,
    stay: Value,
    /// Each with the gain that it promises.
    ideas: SmallVec<[(f64, Idea); 24]>,
}

impl<'a> Options<'a> {
    /// They are on initiative, unless it has a `commander`.
    pub fn new(outlook: &'a Outlook<'a>, commander: Option<CommanderId>) -> Self {
        let (battle, me, unit) = (&*outlook.field.battle, outlook.me, outlook.me.placed.unit);
        let (impulse, chances) = match commander {
            None => (Impulse::Initiative, [1.0, 0.0, 0.0]),
            Some(own) if own == battle.commander_of(unit) => (Impulse::Order, me.steps),
            Some(other) => (Impulse::Order, outlook.field.step_chances(other, unit)),
        };
        let stay = outlook.checked(me, outlook.value(me, None));
        let mut options = Self { outlook, impulse, chances, stay, ideas: SmallVec::new() };

        let reach = options.most_steps() as f64 * me.one_move;
        outlook.goals(reach).into_iter().for_each(|it| options.add(Idea::Go(it)));
        let others = battle.arm(unit).formations().iter().filter(|&&it| it != me.placed.formation);
        for &formation in others.filter(|&&it| battle.can_form(unit, it)) {
            if outlook.has_use_for(formation) {
                options.add(Idea::Form(formation));
            }
            if me.placed.formation.is_travelling() && impulse == Impulse::Order {
                options.add(Idea::Deploy(formation));
            }
        }
        let foes =
            outlook.foes.iter().enumerate().filter(|(_, it)| me.may_charge && it.gap < reach);
        for (place, foe) in foes {
            options.ideas.push((options.promise_of_charge(foe), Idea::Charge(place)));
        }
        options
    }

    /// The best, if any gains more than `least`.
    pub fn best(mut self, mut least: f64) -> Option<Course> {
        let mut best = None;
        for _ in 0..self.outlook.field.care.checks {
            let Some((_, idea)) = self.take_likeliest().filter(|it| it.0 > least + ROUNDING) else {
                break;
            };
            let course = self.steps_of(idea).and_then(|it| self.check(it));
            if let Some(course) = course.filter(|it| it.gain > least + ROUNDING) {
                (least, best) = (course.gain, Some(course));
            }
        }
        best
    }

    /// At `most` so many of the best that are unlike each other, unlike `known` and unlike staying.
    pub fn unlike(mut self, known: Option<&Course>, most: usize) -> Vec<Course> {
        let (stay, limit) = (self.outlook.me.placed, ALIKE * self.outlook.field.pace);
        let mut all = Vec::new();
        while let Some((_, idea)) = self.take_likeliest() {
            all.extend(self.steps_of(idea).and_then(|it| self.check(it)));
        }
        all.sort_by(|one, other| other.gain.total_cmp(&one.gain));
        let is_like = |one: &Placed, other: &Placed| {
            one.formation == other.formation
                && Motion { from: one.footprint, to: other.footprint.pose }.travel() < limit
        };
        let mut kept = Vec::<Course>::new();
        for course in all {
            let is_known = is_like(&stay, &course.end)
                || kept.iter().chain(known).any(|it| is_like(&it.end, &course.end));
            if kept.len() < most && (course.is_charge() || !is_known) {
                kept.push(course);
            }
        }
        kept
    }

    /// What the rules make of `steps`, as far as they are worth taking.
    pub fn check(&self, steps: Steps) -> Option<Course> {
        self.follow(steps, Way::ByTheRules)
    }

    fn take_likeliest(&mut self) -> Option<(f64, Idea)> {
        let place = best(0..self.ideas.len(), |&it| self.ideas[it].0)?;
        Some(self.ideas.remove(place))
    }

    fn most_steps(&self) -> usize {
        self.chances.iter().filter(|&&it| it > 0.0).count()
    }

    fn add(&mut self, idea: Idea) {
        if let Some(course) = self.steps_of(idea).and_then(|it| self.follow(it, Way::Guessed)) {
            self.ideas.push((course.gain, idea));
        }
    }

    fn promise_of_charge(&self, foe: &Foe<'_>) -> f64 {
        let (field, me, weights) =
            (self.outlook.field, self.outlook.me, self.outlook.field.weights);
        let face = foe.piece.placed.footprint.quarter_of(me.placed.footprint.nose());
        let chance = self.chances[((foe.gap / me.one_move) as usize).min(2)];
        chance
            * (weights.charge * field.charge(me, foe.piece, face, None).gain
                + weights.charge_promise
                + self.outlook.task.elan)
    }

    fn steps_of(&self, idea: Idea) -> Option<Steps> {
        let (outlook, me) = (self.outlook, &self.outlook.me.placed);
        let onward = || Step::Go(Pose { at: outlook.aim, ..me.footprint.pose.facing(outlook.aim) });
        Some(match idea {
            Idea::Go(goal) => [Step::Go(goal); 3].into(),
            Idea::Form(it) if it.is_travelling() || outlook.fires_better_in(it) => {
                [Step::Form(it), onward(), onward()].into()
            }
            Idea::Form(it) => Steps::from_iter([Step::Form(it)]),
            Idea::Deploy(it) => Steps::from_iter([onward(), Step::Form(it)]),
            Idea::Charge(foe) => {
                let target = outlook.foes[foe].piece.placed.unit;
                planner::charge(&outlook.field.battle, me.unit, target, self.most_steps()).ok()?
            }
        })
    }

    /// Weighs each step in turn, and gives the course that stops at the best of them.
    fn follow(&self, mut steps: Steps, way: Way) -> Option<Course> {
        let (mut at, mut before, mut gains) =
            (self.outlook.me.placed, [self.stay.total(), self.stay.errand], [0.0; 2]);
        let mut best: Option<(usize, Placed, [f64; 2])> = None;
        let is_run_up = ends_in_charge(&steps);
        let possible = steps.iter().zip(self.chances).take_while(|&(_, chance)| chance > 0.0);
        for (taken, (&step, chance)) in (1..).zip(possible) {
            let Some(value) = self.take(&mut at, step, way) else { break };
            // On its way into a charge, it takes its chance of being left in an awkward place.
            let daring =
                if is_run_up { value.awkwardness() - self.stay.awkwardness() } else { 0.0 };
            let after = [value.total() + daring, value.errand];
            gains = [0, 1].map(|it| gains[it] + chance * (after[it] - before[it]));
            let is_in_vain = matches!(step, Step::Go(_)) && after[0] < before[0] - FALSE_STEP;
            before = after;
            let may_stop = !is_run_up || taken == steps.len();
            if may_stop && best.is_none_or(|(.., [most, _])| gains[0] > most + ROUNDING) {
                best = Some((taken, at, gains));
            }
            if is_in_vain && way == Way::Guessed {
                break;
            }
        }
        let (taken, end, [gain, progress]) = best?;
        steps.truncate(taken);
        Some(Course { steps, end, gain, progress })
    }

    /// Moves `at` on by `step`, if that comes to anything, and gives the value of being there.
    fn take(&self, at: &mut Placed, step: Step, way: Way) -> Option<Value> {
        let (outlook, field) = (self.outlook, self.outlook.field);
        let battle = &*field.battle;
        match (step, way) {
            (Step::Go(goal), _) if at.footprint.pose == goal => return None,
            (Step::Go(goal), Way::Guessed) => {
                let motion = Motion { from: at.footprint, to: goal };
                at.footprint =
                    motion.at(battle.move_length(at.unit, at.formation) / motion.shift().length());
            }
            (Step::Go(goal), Way::ByTheRules) => {
                let motion = battle.stride(at, goal, self.impulse).motion;
                at.footprint = (motion.travel() > SLIGHT * field.pace).then(|| motion.end())?;
            }
            (Step::Form(formation), Way::Guessed) => *at = battle.in_formation(at, formation),
            (Step::Form(formation), Way::ByTheRules) => {
                *at = battle.reformed(at, formation).ok()?
            }
            (Step::Charge(target), _) => {
                let origin = outlook.me.placed.footprint.nose();
                let approach = battle.approach(at, &battle.placed(target), origin).ok()?;
                let value = outlook.value_of_charge(&approach, *at, self.stay);
                at.footprint = approach.motion.end();
                return Some(value);
            }
        }
        let piece = field.moved(outlook.me, *at);
        let value = outlook.value(&piece, None);
        let mut value = if way == Way::Guessed { value } else { outlook.checked(&piece, value) };
        let ambush = if self.impulse == Impulse::Order { value.ambush } else { 0.0 };
        let reforming =
            if at.formation == outlook.me.placed.formation { 0.0 } else { field.weights.reforming };
        value.fight -= ambush + reforming;
        Some(value)
    }
}
