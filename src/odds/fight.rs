//! The odds of a charge or a volley, down to the breaking point that it may set off.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::cascade::{Nerves, Solution, Web};
use super::enumerate::{self, Notes};
use super::{Budget, Fate, OverBudget, Working, margin, sample, solver};
use crate::battle::{Battle, Departure, Event, Refusal, Response, Source};
use crate::dice::Stream;
use crate::geometry::{Footprint, Quarter, rank};
use crate::rules::{Formation, Morale};
use crate::scenario::{SideId, UnitId};

/// The units on a table up to which a beat is reckoned to cost the same. Copying them is most of
/// the cost on a larger one, which is given fewer beats in proportion.
const USUAL_UNITS: usize = 100;

/// The enumerated beats that cost as much as one sampled fight.
const BEATS_A_TRIAL: usize = 8;

/// What a charge or a volley may come to. The figures of a melee are 0 for a volley.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FightOdds {
    /// `None` if the odds are exact, and otherwise how far out any chance may be, 19 times in 20.
    pub error: Option<f64>,
    /// The charge goes in.
    pub contact: f64,
    /// The charger passes its shock test, countered or not.
    pub shock: f64,
    /// That shock is countered.
    pub countered: f64,
    /// A trench loses a level.
    pub trench_lost: f64,
    /// The charger's side wins the round.
    pub win: f64,
    /// The round is drawn.
    pub draw: f64,
    /// The charger's side loses the round.
    pub lose: f64,
    /// The chance that each unit is the mark of the charger's shock.
    pub marks: BTreeMap<UnitId, f64>,
    /// The rolls and bonuses that lie behind it all.
    pub working: Working,
    /// Each unit that could be affected.
    pub units: BTreeMap<UnitId, Prospect>,
}

/// What may become of one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prospect {
    /// Where it ends on the ladder.
    pub fate: Fate,
    /// The casualties that it ends with on average, once excess is dropped.
    pub casualties: f64,
    /// The chance that it ends disordered.
    pub disordered: f64,
}

/// The odds if `unit` charges `target` from where it stands, and gets `response`.
///
/// # Errors
///
/// If the charge or the response is not allowed.
pub fn charge(
    battle: &Battle<'_>,
    unit: UnitId,
    target: UnitId,
    response: Response,
    budget: Budget,
) -> Result<FightOdds, Refusal> {
    let face = battle.direct_approach(unit, target)?.face;
    if response != Response::Stand
        && face != Quarter::Front
        && battle[target].formation != Formation::Square
    {
        return Err(Refusal::CanOnlyStand(target));
    }
    battle.may_respond(target, unit, response)?;
    Ok(play_out(&battle.supposing_charge(unit, target)?, [unit, target], response, budget))
}

/// The odds against each response that `target` may give, its best first.
///
/// The best leaves the defender's side the greatest [`FightOdds::advantage`].
///
/// # Errors
///
/// If the charge is not allowed.
pub fn responses(
    battle: &Battle<'_>,
    unit: UnitId,
    target: UnitId,
    budget: Budget,
) -> Result<Vec<(Response, FightOdds)>, Refusal> {
    battle.direct_approach(unit, target)?;
    let odds = |&response| Some((response, charge(battle, unit, target, response, budget).ok()?));
    let mut all: Vec<_> = Response::VARIANTS.par_iter().filter_map(odds).collect();
    let side = battle.side(target);
    all.sort_by_key(|(_, odds)| Reverse(rank(odds.advantage(battle, side))));
    Ok(all)
}

impl FightOdds {
    /// How many more units of its enemy than of `side` become [broken](Fate::broken), on average,
    /// in a fight that begins from `battle`.
    pub fn advantage(&self, battle: &Battle<'_>, side: SideId) -> f64 {
        self.units.iter().fold(0.0, |sum, (&unit, prospect)| {
            let newly = prospect.fate.broken() - Fate::certain(battle[unit].morale).broken();
            if battle.side(unit) == side { sum - newly } else { sum + newly }
        })
    }
}

/// The odds if `unit` fires at `target`, and nobody else does.
///
/// # Errors
///
/// If it cannot fire at that target.
pub fn volley(
    battle: &Battle<'_>,
    unit: UnitId,
    target: UnitId,
    budget: Budget,
) -> Result<FightOdds, Refusal> {
    Ok(play_out(&battle.supposing_volley(unit, target)?, [unit, target], Response::Stand, budget))
}

/// The turning points of one branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Story {
    unit: UnitId,
    /// The mark of its shock, if it passed the test.
    mark: Option<UnitId>,
    countered: bool,
    trench_lost: bool,
    /// The winner of the round, if one was fought.
    round: Option<Option<SideId>>,
}

impl Notes for Story {
    fn note(&mut self, event: Event) {
        match event {
            Event::ShockTested { unit, mark, countered } if unit == self.unit => {
                (self.mark, self.countered) = (mark, countered);
            }
            Event::TrenchLowered { .. } => self.trench_lost = true,
            Event::RoundFought { winner, .. } => self.round = Some(winner),
            _ => {}
        }
    }
}

fn play_out(
    start: &Battle<'_>,
    named: [UnitId; 2],
    response: Response,
    budget: Budget,
) -> FightOdds {
    let story =
        Story { unit: named[0], mark: None, countered: false, trench_lost: false, round: None };
    let mut ledger = Ledger::new(start, named);
    let beats = budget.beats * USUAL_UNITS / start.scenario().units.len().max(USUAL_UNITS);
    let endings;
    (endings, ledger.odds.working) = enumerate::enumerate(start, story, response, beats)
        .unwrap_or_else(|OverBudget| {
            let trials = budget.trials.min(beats / BEATS_A_TRIAL).max(1);
            ledger.odds.error = Some(margin(1.0 / trials as f64));
            enumerate::sample(start, story, response, trials)
        });
    endings.into_iter().for_each(|((ending, story), chance)| ledger.enter(ending, story, chance));
    ledger.close(budget)
}

/// Adds up the endings of a fight.
struct Ledger<'a> {
    start: &'a Battle<'a>,
    odds: FightOdds,
    /// For each unit, the sums over the endings in which it is changed, and their total chance.
    changed: BTreeMap<UnitId, (Prospect, f64)>,
    /// The endings that go on to a breaking point, with one of each kind and the chance of all.
    cascades: FxHashMap<Aftermath, (Departure, f64)>,
}

/// All that can tell one breaking point from another: the sources, and each unit that is changed.
type Aftermath = (Vec<Source>, Vec<(UnitId, Footprint, Formation, Morale, bool, bool)>);

impl<'a> Ledger<'a> {
    fn new(start: &'a Battle<'a>, named: [UnitId; 2]) -> Self {
        let changed = named.map(|unit| (unit, Default::default())).into();
        Self { start, odds: FightOdds::default(), changed, cascades: FxHashMap::default() }
    }

    fn enter(&mut self, ending: Departure, story: Story, chance: f64) {
        let (odds, side) = (&mut self.odds, self.start.side(story.unit));
        let weight = |happened: bool| if happened { chance } else { 0.0 };
        odds.contact += weight(story.round.is_some());
        odds.shock += weight(story.mark.is_some());
        if let Some(mark) = story.mark {
            *odds.marks.entry(mark).or_default() += chance;
        }
        odds.countered += weight(story.countered);
        odds.trench_lost += weight(story.trench_lost);
        odds.win += weight(story.round == Some(Some(side)));
        odds.draw += weight(story.round == Some(None));
        odds.lose += weight(story.round == Some(Some(side.enemy())));

        let mut end = self.start.after(&ending);
        let mut units = Vec::new();
        for (unit, troops) in ending.units() {
            let (sums, total) = self.changed.entry(unit).or_default();
            sums.add(&Prospect::as_it_stands(&end, unit), chance);
            *total += chance;
            let (is_unhurt, is_disordered) = (troops.casualties == 0, troops.is_disordered());
            units.push((
                unit,
                troops.footprint,
                troops.formation,
                troops.morale,
                is_unhurt,
                is_disordered,
            ));
        }
        let sources = end.opening_sources();
        if sources.iter().any(|source| end.must_test_for(source).next().is_some()) {
            self.cascades.entry((sources, units)).or_insert((ending, 0.0)).1 += chance;
        }
    }

    fn close(mut self, budget: Budget) -> FightOdds {
        let start = self.start;
        for (unit, (mut prospect, total)) in self.changed {
            prospect.add(&Prospect::as_it_stands(start, unit), (1.0 - total).max(0.0));
            self.odds.units.insert(unit, prospect);
        }

        // The likeliest have first call on the budget.
        let mut cascades: Vec<_> = self.cascades.into_values().collect();
        cascades.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let (mut nerves, mut positions, mut variance) = (Nerves::default(), budget.positions, 0.0);
        // Endings that differ often leave the same web, which is solved once.
        let mut solved = Vec::<(Web, Solution)>::new();
        for (index, (ending, chance)) in (0..).zip(cascades) {
            let web = Web::new(&mut start.after(&ending), SideId::A, &mut nerves);
            let solution = if let Some((_, known)) = solved.iter().find(|(it, _)| *it == web) {
                known.clone()
            } else if let Ok(solution) = solver::solve(&web, &mut positions) {
                solved.push((web.clone(), solution.clone()));
                solution
            } else {
                let trials = sample::trials_for(&web, (chance * budget.trials as f64) as usize);
                variance += chance * chance / trials as f64;
                sample::solve(&web, trials, Stream::new(index))
            };
            for (strand, fate) in web.units.iter().zip(solution.fates) {
                let units = self.odds.units.entry(strand.id);
                let prospect = units.or_insert_with(|| Prospect::as_it_stands(start, strand.id));
                prospect.fate.add(&strand.after[0], -chance);
                prospect.fate.add(&fate, chance);
            }
        }
        if variance > 0.0 {
            self.odds.error = Some(libm::hypot(self.odds.error.unwrap_or(0.0), margin(variance)));
        }
        self.odds
    }
}

impl Prospect {
    fn as_it_stands(battle: &Battle<'_>, unit: UnitId) -> Self {
        let troops = &battle[unit];
        let disordered = f64::from(troops.is_disordered());
        Self {
            fate: Fate::certain(troops.morale),
            casualties: troops.casualties.into(),
            disordered,
        }
    }

    fn add(&mut self, other: &Self, weight: f64) {
        self.fate.add(&other.fate, weight);
        self.casualties += weight * other.casualties;
        self.disordered += weight * other.disordered;
    }
}
