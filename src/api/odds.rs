use std::collections::BTreeMap;

use engine::battle::{self, what_if};
use engine::odds::{self, Budget, FightOdds};
use engine::planner;

use super::choice::Refusal;
use super::unit::UnitId;
use crate::View;

/// What a charge, a volley or a rout may come to, down to the breaking point that it may set off.
///
/// ```
/// use sabretache::{Game, Scenario, SideId};
///
/// let game = Game::new(&Scenario::builtin("derlon")?, 1);
/// let view = game.view(SideId::A);
/// let routed = view.units().next().unwrap().id();
/// let odds = view.rout_odds(routed)?;
///
/// assert_eq!((odds.broken(routed), odds.error()), (1.0, None));
/// for unit in view.units().filter(|unit| odds.broken(unit.id()) > 0.0) {
///     println!("{} breaks {:.1}% of the time", unit.name(), 100.0 * odds.broken(unit.id()));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    win: f64,
    lose: f64,
    broken: BTreeMap<UnitId, f64>,
    error: Option<f64>,
}

impl View<'_> {
    /// The odds if `unit` charges `target`, after any run-up that one order allows, and meets the
    /// response that is best for the target. The command check is taken as passed.
    ///
    /// # Errors
    ///
    /// If there is no such charge.
    ///
    /// # Panics
    ///
    /// As [`Self::unit`] does, and so do the other odds.
    pub fn charge_odds(&self, unit: UnitId, target: UnitId) -> Result<Odds, Refusal> {
        let (battle, unit, target) = (self.battle(), self.unit(unit).id, self.unit(target).id);
        let steps = planner::charge(battle, unit, target, usize::MAX);
        self.explained(steps.and_then(|steps| {
            let launch = battle.rehearse(unit, &steps[..steps.len() - 1]).last();
            let battle = what_if::placed(battle, &launch.map_or(battle.placed(unit), |it| it.end));
            Ok(Odds::of(&odds::responses(&battle, unit, target, Budget::THOROUGH)?[0].1))
        }))
    }

    /// The odds if `unit` fires at `target`, and nobody else does.
    ///
    /// # Errors
    ///
    /// If it cannot fire at that target.
    pub fn volley_odds(&self, unit: UnitId, target: UnitId) -> Result<Odds, Refusal> {
        let (unit, target) = (self.unit(unit).id, self.unit(target).id);
        self.explained(
            odds::volley(self.battle(), unit, target, Budget::THOROUGH).map(|it| Odds::of(&it)),
        )
    }

    /// The odds if `unit` routs where it stands.
    ///
    /// # Errors
    ///
    /// If it is not on the table.
    pub fn rout_odds(&self, unit: UnitId) -> Result<Odds, Refusal> {
        let (battle, unit) = (self.battle(), self.unit(unit).id);
        self.explained(odds::cascade(battle, battle.side(unit), &[unit], Budget::THOROUGH).map(
            |odds| {
                let broken = odds.units.iter().map(|(unit, fate)| (UnitId(*unit), fate.broken()));
                Odds { broken: broken.collect(), error: odds.error, win: 0.0, lose: 0.0 }
            },
        ))
    }

    fn explained(&self, odds: Result<Odds, battle::Refusal>) -> Result<Odds, Refusal> {
        odds.map_err(|refusal| Refusal::of(refusal, self.battle().scenario()))
    }
}

impl Odds {
    fn of(odds: &FightOdds) -> Self {
        let broken = odds.units.iter().map(|(&unit, it)| (UnitId(unit), it.fate.broken()));
        Self { win: odds.win, lose: odds.lose, broken: broken.collect(), error: odds.error }
    }

    /// The chance that the charger's side wins the round; 0 if this is no charge.
    pub fn win(&self) -> f64 {
        self.win
    }

    /// Likewise that it loses.
    pub fn lose(&self) -> f64 {
        self.lose
    }

    /// The chance that `unit` ends retreating, routed or eliminated; 0 if it is not affected.
    pub fn broken(&self, unit: UnitId) -> f64 {
        self.broken.get(&unit).copied().unwrap_or(0.0)
    }

    /// `None` if the odds are exact. If there were too many ways to count, they are sampled, and
    /// this is how far out any chance may be, 19 times in 20.
    pub fn error(&self) -> Option<f64> {
        self.error
    }
}
