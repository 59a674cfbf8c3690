//! One battle, with all that a report wants of it.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::{mem, slice};

use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::fought::Tally;
use super::{Fought, Simulation};
use crate::generals::{Asked, Policy, Watcher};
use engine::battle::{Answer, Battle, Cause, Event, Purpose, Roll};
use engine::dice::Verdict;
use engine::geometry::Point;
use engine::record::{Line, Record};
use engine::rules::Morale;
use engine::scenario::{PerSide, SideId, UnitId};

/// A battle's figures, and the particulars behind them. It may have been fought elsewhere.
#[derive(Serialize, Deserialize)]
pub struct Account {
    pub fought: Fought,
    pub(super) particulars: Particulars,
    /// A hash of its rolls and events, which tells whether two battles of one run went alike.
    pub(super) events: u64,
}

/// What happened where, and to whom.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Particulars {
    /// How many rolls were made for each purpose.
    pub rolls: [u32; Purpose::COUNT],
    /// For each breaking point that a side went through, the further units that it routed.
    pub cascades: Vec<u16>,
    /// Each unit's last morale, and the men that it lost.
    pub fates: Vec<(Morale, f64)>,
    /// Where each support charge caught its enemy, and whose it was.
    pub support_charges: Vec<(SideId, Point)>,
    /// Where each unit stood when it broke, and whose it was.
    pub routs: Vec<(SideId, Point)>,
}

impl Account {
    pub fn of(simulation: &Simulation<'_>, number: u64) -> Self {
        Self::played_by(&simulation.generals, simulation, number)
    }

    /// That of the battle in `record`, which is finished and has the dice of `simulation`.
    pub fn of_record(simulation: &Simulation<'_>, record: &Record) -> Self {
        let answers = Repeater(RefCell::new(record.lines().iter()));
        Self::played_by(&PerSide([&answers; 2]), simulation, record.provenance().battle)
    }

    fn played_by(players: &PerSide<impl Policy>, simulation: &Simulation<'_>, number: u64) -> Self {
        let mut clerk = Clerk::default();
        let outcome = simulation.watch_with(players, number, &mut clerk);
        let fought = Fought { number, outcome, tally: clerk.tally };
        Self { fought, particulars: clerk.particulars, events: clerk.events.finish() }
    }
}

/// Gives a record's answers again, for both sides.
struct Repeater<'a>(RefCell<slice::Iter<'a, Line>>);

impl Policy for Repeater<'_> {
    fn answer(&self, _: &Asked<'_>) -> Answer {
        let next = self.0.borrow_mut().find_map(|line| match line {
            Line::Choice(choice) => Some((&choice.answer).into()),
            _ => None,
        });
        next.expect("the same dice and answers lead to the same questions")
    }
}

/// The watcher that draws up an account.
#[derive(Default)]
struct Clerk {
    tally: Tally,
    particulars: Particulars,
    events: FxHasher,
    /// The routs so far in the breaking point that each side is going through, if it is.
    cascades: PerSide<Option<u16>>,
}

impl Watcher for Clerk {
    fn rolled(&mut self, _: &Battle, roll: &Roll, _: &[u8], verdict: Verdict) {
        self.particulars.rolls[roll.purpose as usize] += 1;
        (roll.purpose, roll.unit, verdict).hash(&mut self.events);
    }

    #[inline]
    fn told(&mut self, battle: &Battle, event: Event) {
        self.tally.told(battle, event);
        let place = |unit: UnitId| battle[unit].footprint.centre();
        match event {
            // A rule that applies and makes no odds leaves the battle as it was.
            Event::HouseRuleApplied { .. } => return,
            Event::Moved { unit, to, .. } => (unit, to).hash(&mut self.events),
            Event::Formed { unit, formation } => (unit, formation).hash(&mut self.events),
            Event::CommanderMoved { to, .. } => {
                to.to_array().map(f64::to_bits).hash(&mut self.events);
            }
            Event::SupportTried { unit, mover, verdict: Verdict::Pass } => {
                self.particulars.support_charges.push((battle.side(unit), place(mover)));
            }
            Event::PanicSpread { source, .. } => {
                self.cascades[battle.side(source)].get_or_insert(0);
            }
            Event::MoraleChanged { unit, from, to, cause }
                if from < Morale::Routed && to >= Morale::Routed =>
            {
                self.particulars.routs.push((battle.side(unit), place(unit)));
                if cause == Cause::BreakingPoint {
                    *self.cascades[battle.side(unit)].get_or_insert(0) += 1;
                }
            }
            Event::TurnEnded => self.close_cascades(),
            Event::Ended(outcome) => {
                self.close_cascades();
                (outcome.winner, outcome.ending).hash(&mut self.events);
                for unit in battle.scenario().unit_ids() {
                    let (morale, men_lost) = (battle[unit].morale, battle.men_lost(unit));
                    (morale, men_lost.to_bits()).hash(&mut self.events);
                    self.particulars.fates.push((morale, men_lost));
                }
            }
            _ => {}
        }
        mem::discriminant(&event).hash(&mut self.events);
    }
}

impl Clerk {
    fn close_cascades(&mut self) {
        self.particulars.cascades.extend(mem::take(&mut self.cascades).0.into_iter().flatten());
    }
}
