//! A changed game, measured against the base pair by pair.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::account::Account;
use super::{Control, Metric, Simulation, Survey};
use crate::stats::{Estimate, Paired};
use engine::parallel::in_order;
use engine::scenario::{PerSide, Scenario, SideId};

/// Each result of a battle, by who won.
pub const WINNERS: [Option<SideId>; 3] = [Some(SideId::A), Some(SideId::B), None];

/// The battles of a changed scenario, each beside the base's battle of the same number.
///
/// Sides are named as the base has them, except within `survey`.
#[derive(Clone, Debug)]
pub struct Variant {
    pub survey: Survey,
    /// One for each metric of either scenario, beginning with [`Metric::RESULTS`].
    pub effects: Vec<Effect>,
    /// The pairs whose battles differed in any roll or event.
    pub altered: u64,
    /// The pairs whose winners differed, by the base's winner and this one's.
    turned: BTreeMap<[Option<SideId>; 2], Turned>,
    /// What each side here is in the base, and the other way about.
    pub counterparts: PerSide<SideId>,
}

/// What a change does to one metric.
#[derive(Clone, Debug)]
pub struct Effect {
    pub key: String,
    pub label: String,
    /// The metric in the base and in the variant. A house rule may be in only one.
    pub metrics: [Option<Metric>; 2],
    pub paired: Paired,
}

/// The pairs in which one result gave way to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turned {
    /// Who won in the base, and who with the change.
    pub winners: [Option<SideId>; 2],
    pub pairs: u64,
    /// The number of the first of them.
    pub example: u64,
}

/// What a change does to who wins. No other metric has a say, however far it moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    /// This side's wins, or else the draws, moved by more than luck.
    Shift { winner: Option<SideId>, by: Estimate },
    /// Nothing clearly moved, and no result's chance by more than this.
    Within(f64),
}

/// Fights each of `numbers` in the base and in every variant. All end with the same battles.
pub(super) fn fight(
    base: &mut Survey,
    variants: &mut [Variant],
    numbers: RangeInclusive<u64>,
    control: Control<'_>,
) {
    // The surveys are added to meanwhile, so the battles are fought from copies.
    let (origin, own) = (base.clone(), Vec::from_iter(variants.iter().map(|it| it.survey.clone())));
    // A variant that is no different from the base has no need of battles of its own.
    let own = own.iter().map(|it| (it.scenario() != origin.scenario()).then(|| it.simulation()));
    let arms: Vec<_> = [Some(origin.simulation())].into_iter().chain(own).collect();
    let planned = numbers.end().saturating_mul(arms.len() as u64);
    let mut done = base.battles() * arms.len() as u64;
    let mut latest = None;
    in_order(
        control.allow(numbers).flat_map(|number| (0..arms.len()).map(move |arm| (number, arm))),
        |(number, arm)| (arm, arms[arm].map(|simulation| Account::of(&simulation, number))),
        |(arm, account)| {
            match (arm.checked_sub(1), &latest) {
                (Some(index), Some(of_base)) => {
                    variants[index].add(of_base, account.as_ref().unwrap_or(of_base));
                }
                _ => latest = account.inspect(|account| base.add(account)),
            }
            done += 1;
            (control.progress)(done, planned);
        },
    );
}

impl Variant {
    /// No battles yet. Sides go together by name where they can, and otherwise by their order.
    pub(super) fn new(base: Simulation<'_>, scenario: &Arc<Scenario>) -> Self {
        let is_crossed = |side| base.scenario.side_name(side) == scenario.side_name(side.enemy());
        let is_swapped = SideId::BOTH.into_iter().any(is_crossed);
        let counterparts = PerSide::from_fn(|side| if is_swapped { side.enemy() } else { side });
        let generals = PerSide::from_fn(|side| base.generals[counterparts[side]]);
        Self {
            survey: Survey::new(Simulation { scenario, generals, seed: base.seed }),
            effects: Effect::all(base.scenario, scenario, counterparts),
            altered: 0,
            turned: BTreeMap::new(),
            counterparts,
        }
    }

    fn add(&mut self, base: &Account, changed: &Account) {
        self.survey.add(changed);
        self.altered += u64::from(base.events != changed.events);
        let (base, changed) = (&base.fought, &changed.fought);
        for Effect { metrics: [before, after], paired, .. } in &mut self.effects {
            let before = before.map_or(0.0, |metric| base.measure(metric));
            paired.add(before, after.map_or(0.0, |metric| changed.measure(metric)));
        }
        let winners =
            [base.outcome.winner, changed.outcome.winner.map(|side| self.counterparts[side])];
        if winners[0] != winners[1] {
            let first = Turned { winners, pairs: 0, example: base.number };
            self.turned.entry(winners).or_insert(first).pairs += 1;
        }
    }

    /// What became of the wins of a side, or for `None` of the draws.
    pub fn result(&self, winner: Option<SideId>) -> &Paired {
        &self.effects[winner.map_or(SideId::BOTH.len(), |side| side as usize)].paired
    }

    /// The effects on each side's wins and on draws.
    pub fn results(&self) -> &[Effect] {
        &self.effects[..Metric::RESULTS.len()]
    }

    /// What the change does to who wins, if it is one of so many `variants` that were tried.
    pub fn finding(&self, variants: usize) -> Finding {
        let size = |winner| self.result(winner).difference().value;
        let is_clear = |&winner: &_| self.result(winner).is_clear(self.looks() * variants);
        let clear = WINNERS.into_iter().filter(is_clear);
        // The one that moved furthest is named or, of two that moved alike, the gainer.
        let rank = |winner| (size(winner).abs(), size(winner));
        match clear.reduce(|one, other| if rank(other) > rank(one) { other } else { one }) {
            Some(winner) => Finding::Shift { winner, by: self.result(winner).difference() },
            None => Finding::Within(self.bound()),
        }
    }

    /// The largest change in the chance of any result that these battles leave open.
    pub fn bound(&self) -> f64 {
        self.results().iter().map(|it| it.paired.bound()).fold(0.0, f64::max)
    }

    /// Whether `effect` is more than luck, allowing for the others of its kind and for `variants`.
    pub fn is_clear(&self, effect: &Effect, variants: usize) -> bool {
        let others = self.effects.iter().filter(|it| !it.is_share() && it.paired.differing() > 0);
        let looks = if effect.is_share() { self.looks() } else { others.count() };
        effect.paired.is_clear(looks * variants)
    }

    /// The results that can move apart. If draws never do, one side's gain is the other's loss.
    fn looks(&self) -> usize {
        if self.result(None).differing() == 0 { 1 } else { Metric::RESULTS.len() }
    }

    /// Each way in which some pair's winner changed.
    pub fn turned(&self) -> impl Iterator<Item = Turned> {
        self.turned.values().copied()
    }

    /// The commonest such way that agrees with the finding.
    pub fn telling_turn(&self) -> Option<Turned> {
        let finding = self.finding(1);
        let agrees = |turned: &Turned| match finding {
            Finding::Shift { winner, by } => turned.winners[usize::from(by.value > 0.0)] == winner,
            Finding::Within(_) => true,
        };
        self.turned().filter(agrees).max_by_key(|turned| turned.pairs)
    }
}

impl Effect {
    fn all(base: &Scenario, changed: &Scenario, counterparts: PerSide<SideId>) -> Vec<Self> {
        let new = |metric: Metric, scenario, metrics| Self {
            key: metric.key(scenario),
            label: metric.label(scenario),
            metrics,
            paired: Paired::new(metric.is_share()),
        };
        let counterpart = |metric| match metric {
            Metric::Win(side) => Some(Metric::Win(counterparts[side])),
            Metric::MenLost(side) => Some(Metric::MenLost(counterparts[side])),
            Metric::HouseRule(_) => None,
            _ => Some(metric),
        };
        let mut effects: Vec<_> =
            Metric::all(base).map(|it| new(it, base, [Some(it), counterpart(it)])).collect();
        for rule in Metric::all(changed).skip(Metric::COMMON.len()) {
            let key = rule.key(changed);
            match effects.iter_mut().find(|effect| effect.key == key) {
                Some(effect) => effect.metrics[1] = Some(rule),
                None => effects.push(new(rule, changed, [None, Some(rule)])),
            }
        }
        effects
    }

    /// Whether its means are shares of the battles.
    pub fn is_share(&self) -> bool {
        self.metrics[0].is_some_and(Metric::is_share)
    }

    /// Its mean in the variant, whose `survey` this is.
    pub fn changed_mean(&self, survey: &Survey) -> Option<Estimate> {
        self.metrics[1].map(|metric| survey.summary.mean(metric))
    }
}
