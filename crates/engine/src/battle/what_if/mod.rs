//! Copies of a battle that are changed outside the rules, for the odds and for looking ahead.
//!
//! Those that are [`Playable`] play only the beats that were asked about.

mod scratch;
mod stage;

pub use scratch::{Scratch, StateDiff};
pub use stage::{Extra, set_apart, stage};

use super::breaking_point::Source;
use super::change::Change;
use super::cohesion::Toll;
use super::fire::Volley;
use super::melee::{Aim, Fighter, Stage};
use super::refusal::ensure;
use super::steps::Errand;
use super::table::at_table;
use super::turn::Beat;
use super::{
    Battle, Flags, Impulse, Order, Panic, Placed, Playable, Refusal, Roll, Step, Steps, Table,
    Troops, Watch,
};
use crate::dice::Verdict;
use crate::geometry::{Motion, Pose};
use crate::rules::house::{Wait, When};
use crate::rules::{Morale, Phase};
use crate::scenario::{CommanderId, UnitId};

/// What is supposed to happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Supposition {
    Charge {
        unit: UnitId,
        target: UnitId,
    },
    /// The melee that this unit is in is fought.
    Melee(UnitId),
    Volley {
        unit: UnitId,
        target: UnitId,
    },
    /// The breaking point is taken, with the house rules that wait for it.
    BreakingPoint,
}

impl Supposition {
    pub fn play<T: Table>(self, battle: &mut Battle, table: &mut T) -> Result<(), T::Stop> {
        at_table!(table, self.begin(battle, table))
    }

    fn begin<T: Table>(self, battle: &mut Battle, table: &mut T) -> Result<(), T::Stop> {
        match self {
            Self::Charge { unit, target } => match battle.direct_approach(unit, target) {
                Ok(approach) => battle.charge(table, &approach, Impulse::Order),
                Err(_) => Ok(()),
            },
            Self::Melee(unit) => {
                battle.skip_to(Phase::Melee);
                battle.begin_melees(Some(unit));
                Ok(())
            }
            Self::Volley { unit, target } => {
                let distance = Some(battle[unit].footprint.distance(&battle[target].footprint));
                battle.shoot(table, &Volley { unit, target, distance })
            }
            Self::BreakingPoint => {
                battle.skip_to(Phase::BreakingPoint);
                if battle.rules().breaking_point.enabled {
                    battle.next(Beat::PlayPhase);
                }
                battle.end_wait(Wait::Phase(Phase::BreakingPoint));
                Ok(())
            }
        }
    }
}

/// `unit` charges `target` from where it stands, and one round is fought with its break tests.
pub fn charge(battle: &Battle, unit: UnitId, target: UnitId) -> Result<Playable, Refusal> {
    battle.direct_approach(unit, target)?;
    let beats = [Supposition::Melee(unit), Supposition::Charge { unit, target }];
    Ok(only(battle, unit, Phase::Orders, beats.map(Beat::Suppose)))
}

/// `unit` fires at `target`, which then takes any break test that it must.
pub fn volley(battle: &Battle, unit: UnitId, target: UnitId) -> Result<Playable, Refusal> {
    battle.volley(unit, target)?;
    let volley = Beat::Suppose(Supposition::Volley { unit, target });
    Ok(only(battle, unit, Phase::Fire, [Beat::TestsForFire(battle.side(target)), volley]))
}

/// The command check, were it their side's turn and `commander` to order `units` to move.
pub fn order(battle: &Battle, commander: CommanderId, units: &[UnitId]) -> Result<Roll, Refusal> {
    let mut copy = battle.clone();
    copy.state.active = battle.scenario[commander].side;
    let steps = |unit| [Step::Go(battle[unit].footprint.pose)].into_iter().collect();
    let moves = units.iter().map(|&unit: &UnitId| (unit, steps(unit))).collect();
    let order = Order { commander, moves };
    copy.may_give(&order)?;
    copy.order_roll(&order).ok_or(Refusal::BadSteps)
}

/// `units` have routed where they stand, and nothing has yet come of it.
pub fn routs(battle: &Battle, units: &[UnitId]) -> Result<Playable, Refusal> {
    let mut copy = battle.clone();
    replace_agenda(&mut copy, Vec::new());
    for &unit in units {
        battle.is_at_least(unit, Morale::Routed)?;
        if copy.state.sources.iter().all(|source| source.unit != unit) {
            copy.add_source(unit);
        }
        if copy[unit].is_standing() || battle[unit].morale == Morale::Routed {
            copy.raise(When::Routed, |it| it.situation(unit));
        }
        copy.apply(unit, Change::Morale(battle.resolve(unit).when_broken()));
    }
    copy.queue_raised();
    Ok(Playable(copy))
}

/// When all that is supposed has been played, the breaking point is taken, up to where units would move.
pub fn then_breaking_point(Playable(battle): &mut Playable) {
    battle.state.agenda.insert(0, Beat::Suppose(Supposition::BreakingPoint));
}

/// A unit stands as `placed` instead, in whatever formation that is.
pub fn placed(battle: &Battle, placed: &Placed) -> Battle {
    let mut copy = battle.clone();
    place(&mut copy, placed);
    copy
}

/// The same in a `copy` that has been made already.
pub fn place(copy: &mut Battle, placed: &Placed) {
    copy.occupy(placed);
}

/// `mover` has set out straight for `to`, and is halted for `unit` to charge it by the support charge
/// or by a house rule like it, which is given too.
pub fn halted(
    battle: &Battle,
    unit: UnitId,
    mover: UnitId,
    to: Pose,
    impulse: Impulse,
) -> Result<(Battle, Watch), Refusal> {
    let (errand, motion) = (
        Errand::new(battle, mover, impulse, &[Step::Go(to)]),
        Motion { from: battle[mover].footprint, to },
    );
    let mut turn = battle.clone();
    turn.state.active = battle.side(mover);
    let halt = |watch| {
        turn.reach_of(watch, unit)?;
        turn.is_target(unit, mover)?;
        ensure(!turn[mover].is_in_melee(), Refusal::InMelee(mover))?;
        turn.is_provoked(unit, &errand)?;
        let share = turn.first_halt(watch, unit, mover, &motion)?;
        Ok((placed(&turn, &errand.start.at(motion.at(share))), watch))
    };
    let halts = battle.support_watches().map(halt);
    let first = halts.reduce(|known, next| {
        if known.is_ok()
            || (next.is_err() && known.as_ref().err() != Some(&Refusal::SupportDisabled))
        {
            known
        } else {
            next
        }
    });
    first.unwrap_or(Err(Refusal::SupportDisabled))
}

/// The order to `unit` has been passed, and the next beat is its carrying out `steps`.
pub fn steps(battle: &Battle, unit: UnitId, steps: Steps) -> Playable {
    let mut copy = battle.clone();
    copy.flag(unit, Flags::CHARGED_AT, false);
    copy.state.ledger.forget_beat();
    copy.state.agenda = vec![Beat::CarryOut(unit, steps)];
    Playable(copy)
}

/// The verdict of `roll`, with any re-roll, were `table` to make it now.
pub fn roll<T: Table>(battle: &Battle, table: &mut T, roll: &Roll) -> Result<Verdict, T::Stop> {
    at_table!(table, battle.clone().roll(table, roll))
}

/// Takes `unit` off the table for good. Like troops yet to arrive, it still counts as sound.
pub fn leave_out(Playable(battle): &mut Playable, unit: UnitId) {
    battle.break_contacts(unit);
    battle.state.charges.retain(|it| ![it.unit, it.target].contains(&unit));
    battle.state.reinforcements.retain(|&it| it != unit);
    battle.flag(unit, Flags::AWAITED, true);
}

/// Has `unit` take one reactivity test of the breaking point next, and nothing follow from it.
pub fn test(Playable(battle): &mut Playable, unit: UnitId) {
    battle.skip_to(Phase::BreakingPoint);
    battle.state.fighters.clear();
    replace_agenda(battle, vec![Beat::Panic(Panic::Waver { unit, source: unit })]);
}

/// Takes away the sources that a breaking point would begin with, were it taken now.
pub fn take_sources(Playable(battle): &mut Playable) -> Vec<Source> {
    battle.skip_to(Phase::BreakingPoint);
    battle.add_standing_routs();
    std::mem::take(&mut battle.state.sources)
}

/// Blurs the cohesion and toll of each unit that has taken all the blows of its round.
pub fn blur(Playable(battle): &mut Playable) {
    let marks = [battle.rules().cohesion.very_low, battle.rules().cohesion.low];
    for index in 0..battle.state.fighters.len() {
        let Fighter { unit, stage, cohesion_lost, .. } = battle.state.fighters[index];
        let may_strike = |other: &Fighter| {
            other.aim != Aim::Nobody && battle.side(other.unit) != battle.side(unit)
        };
        if stage == Stage::Begun && !battle.state.fighters.iter().any(may_strike) {
            battle.lose_cohesion(unit, cohesion_lost);
            battle.state.fighters[index].cohesion_lost = 0;
            let troops = battle[unit];
            let (cohesion, flags) = (troops.cohesion.blurred(marks), troops.flags | Flags::BLURRED);
            battle.apply(
                unit,
                Change::Replace(Troops { cohesion, toll: Toll::new(0), flags, ..troops }),
            );
        }
    }
}

/// Whether all that was supposed has been played.
pub fn is_played_out(battle: &Playable) -> bool {
    match battle.state.agenda[..] {
        [] | [Beat::Panic(Panic::Settle)] => true,
        [Beat::Flight] => battle.state.phase == Phase::BreakingPoint,
        _ => false,
    }
}

/// The tests of a breaking point are taken, up to where units would move.
#[cfg(any(test, feature = "testing"))]
pub fn breaking_point(battle: &Playable) -> Playable {
    let mut copy = battle.clone();
    then_breaking_point(&mut copy);
    copy
}

/// The same position, to look at, in a `scenario` that differs only in its house rules.
#[cfg(feature = "testing")]
pub fn under(battle: &Battle, scenario: &std::sync::Arc<crate::scenario::Scenario>) -> Battle {
    let ledger = super::house::Ledger::new(scenario);
    Battle::from_state(scenario, super::State { ledger, ..battle.state.clone() })
}

/// When all that is supposed has been played, the melee that `unit` is in is fought again.
#[cfg(test)]
pub fn another_round(Playable(battle): &mut Playable, unit: UnitId) {
    battle.state.agenda.insert(0, Beat::Suppose(Supposition::Melee(unit)));
}

fn only<const N: usize>(
    battle: &Battle,
    unit: UnitId,
    phase: Phase,
    last_first: [Beat; N],
) -> Playable {
    let mut copy = battle.clone();
    // A charge in a battle that is under way falls in the phase that it has got to.
    if phase == Phase::Fire || copy.state.agenda == [Beat::BeginBattle] {
        copy.state.phase = phase;
    }
    copy.state.active = copy.side(unit);
    copy.state.fighters.clear();
    replace_agenda(&mut copy, last_first.into());
    Playable(copy)
}

/// What only the rest of the battle would read is dropped too, since the odds copy a state often.
fn replace_agenda(Battle { scenario, state, .. }: &mut Battle, agenda: Vec<Beat>) {
    (state.agenda, state.reinforcements) = (agenda, Vec::new());
    if !scenario.rule_index().reads_opening {
        state.opening = Vec::new();
    }
    state.ledger.forget_beat();
}
