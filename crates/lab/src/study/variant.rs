//! A changed game, measured against the base pair by pair.

use std::collections::BTreeMap;
use std::iter::zip;
use std::ops::{Range, RangeInclusive};
use std::slice;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::account::Account;
use super::{Control, Effect, Fought, Metric, Simulation, Survey, Totals};
use crate::stats::{Estimate, Paired};
use engine::parallel::try_in_order;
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
    /// The place among those of the one that decides the verdict, if that is not who wins.
    pub decider: Option<usize>,
    /// The pairs whose battles differed in any roll or event.
    pub altered: u64,
    /// The pairs whose winners differed, by the base's winner and this one's.
    turned: BTreeMap<[Option<SideId>; 2], Turned>,
    /// What each side here is in the base, and the other way about.
    pub counterparts: PerSide<SideId>,
}

/// All that battles have added to a [`Variant`].
#[derive(Serialize, Deserialize)]
pub(super) struct VariantTotals {
    own: Totals,
    effects: Vec<Paired>,
    altered: u64,
    turned: Vec<Turned>,
}

/// One battle of the base, and the same with the change.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub battles: [&'a Fought; 2],
    /// Whether they differed in any roll or event.
    pub is_altered: bool,
}

/// The pairs in which one result gave way to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turned {
    /// Who won in the base, and who with the change.
    pub winners: [Option<SideId>; 2],
    pub pairs: u64,
    /// The number of the first of them.
    pub example: u64,
}

/// What a change does to the effects that it is [judged](Variant::judged) by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    /// The one at this place among all the effects moved by more than luck.
    Shift { effect: usize, by: Estimate },
    /// None clearly moved, and none by more than this.
    Within(f64),
}

/// Fights each of `numbers` in the base and in every variant. All end with the same battles,
/// unless `take`, which is shown each pair, fails.
pub(super) fn fight<E: Send>(
    base: &mut Survey,
    variants: &mut [Variant],
    numbers: RangeInclusive<u64>,
    control: Control<'_>,
    mut take: impl FnMut(Pair<'_>) -> Result<(), E> + Send,
) -> Result<(), E> {
    // The surveys are added to meanwhile, so the battles are fought from copies.
    let (origin, changed) = (base.clone(), variants.to_vec());
    let width = 1 + variants.len() as u64;
    let planned = numbers.end().saturating_mul(width);
    if let Some(cluster) = control.cluster {
        let given = Simulation { scenario: &origin.given, ..origin.simulation() };
        let changed = Vec::from_iter(changed.iter().map(|it| it.survey.given.clone()));
        for shard in cluster.fight(given, &changed, numbers) {
            base.totals.merge(&shard.base);
            zip(&mut *variants, &shard.variants).for_each(|(variant, more)| variant.merge(more));
            (control.progress)(base.battles() * width, planned);
            for kept in &shard.battles {
                for &(ref own, is_altered) in &kept.variants {
                    take(Pair { battles: [&kept.base, own], is_altered })?;
                }
            }
        }
        return Ok(());
    }
    let own = changed.iter().map(|it| it.own_battles(&origin));
    let arms: Vec<_> = [Some(origin.simulation())].into_iter().chain(own).collect();
    let mut done = base.battles() * width;
    let mut latest = None;
    try_in_order(
        control.allow(numbers).flat_map(|number| (0..arms.len()).map(move |arm| (number, arm))),
        |(number, arm)| (arm, arms[arm].map(|simulation| Account::of(&simulation, number))),
        |(arm, account)| {
            match (arm.checked_sub(1), &latest) {
                (Some(index), Some(of_base)) => {
                    take(variants[index].add(of_base, account.as_ref().unwrap_or(of_base)))?;
                }
                _ => latest = account.inspect(|account| base.totals.add(account)),
            }
            done += 1;
            (control.progress)(done, planned);
            Ok(())
        },
    )
}

impl Variant {
    /// No battles yet. Sides go together by name where they can, and otherwise by their order.
    ///
    /// It is judged by the `metric` with that key, if it has one.
    pub(super) fn new(
        base: Simulation<'_>,
        scenario: &Arc<Scenario>,
        metric: Option<&str>,
    ) -> Self {
        let is_crossed = |side| base.scenario.side_name(side) == scenario.side_name(side.enemy());
        let is_swapped = SideId::BOTH.into_iter().any(is_crossed);
        let counterparts = PerSide::from_fn(|side| if is_swapped { side.enemy() } else { side });
        let generals = PerSide::from_fn(|side| base.generals[counterparts[side]]);
        let own = Simulation { scenario, generals, seed: base.seed };
        let survey = Survey::new(own, slice::from_ref(base.scenario));
        let effects = Effect::all(base.scenario, survey.scenario(), counterparts);
        Self {
            survey,
            decider: effects.iter().position(|it| Some(it.key.as_str()) == metric),
            effects,
            altered: 0,
            turned: BTreeMap::new(),
            counterparts,
        }
    }

    /// Where its battles come from, unless it is no different from `base` and so needs none.
    pub(super) fn own_battles(&self, base: &Survey) -> Option<Simulation<'_>> {
        (self.survey.scenario() != base.scenario()).then(|| self.survey.simulation())
    }

    pub(super) fn add<'a>(&mut self, base: &'a Account, changed: &'a Account) -> Pair<'a> {
        let pair = Pair {
            battles: [&base.fought, &changed.fought],
            is_altered: base.events != changed.events,
        };
        self.survey.totals.add(changed);
        self.altered += u64::from(pair.is_altered);
        for effect in &mut self.effects {
            let [before, after] = effect.values(pair);
            effect.paired.add(before, after);
        }
        let winners = self.winners(pair);
        if winners[0] != winners[1] {
            let first = Turned { winners, pairs: 0, example: base.fought.number };
            self.turned.entry(winners).or_insert(first).pairs += 1;
        }
        pair
    }

    pub(super) fn into_totals(self) -> VariantTotals {
        VariantTotals {
            own: self.survey.totals,
            effects: self.effects.iter().map(|it| it.paired).collect(),
            altered: self.altered,
            turned: self.turned.into_values().collect(),
        }
    }

    /// Takes in `later` pairs of the same two scenarios.
    fn merge(&mut self, later: &VariantTotals) {
        self.survey.totals.merge(&later.own);
        zip(&mut self.effects, &later.effects).for_each(|(it, more)| it.paired.merge(more));
        self.altered += later.altered;
        for &more in &later.turned {
            self.turned.entry(more.winners).or_insert(Turned { pairs: 0, ..more }).pairs +=
                more.pairs;
        }
    }

    /// Who won each battle of `pair`, as the base names the sides.
    pub fn winners(&self, Pair { battles: [base, changed], .. }: Pair<'_>) -> [Option<SideId>; 2] {
        [base.outcome.winner, changed.outcome.winner.map(|side| self.counterparts[side])]
    }

    /// What became of the wins of a side, or for `None` of the draws.
    pub fn result(&self, winner: Option<SideId>) -> &Paired {
        &self.effects[winner.map_or(SideId::BOTH.len(), |side| side as usize)].paired
    }

    /// The effects on each side's wins and on draws.
    pub fn results(&self) -> &[Effect] {
        &self.effects[..Metric::RESULTS.len()]
    }

    /// The places of the effects that have a say in the verdict.
    pub fn judged(&self) -> Range<usize> {
        self.decider.map_or(0..Metric::RESULTS.len(), |it| it..it + 1)
    }

    /// What the change does to those, if it is one of so many `variants` that were tried.
    pub fn finding(&self, variants: usize) -> Finding {
        let by = |effect: usize| self.effects[effect].paired.difference();
        let clear = self.judged().filter(|&it| self.is_clear(&self.effects[it], variants));
        // The one that moved furthest is named or, of two that moved alike, the gainer.
        let rank = |effect| (by(effect).value.abs(), by(effect).value);
        match clear.reduce(|one, other| if rank(other) > rank(one) { other } else { one }) {
            Some(effect) => Finding::Shift { effect, by: by(effect) },
            None => Finding::Within(self.bound()),
        }
    }

    /// The largest change in any of those that these battles leave open.
    pub fn bound(&self) -> f64 {
        self.effects[self.judged()].iter().map(|it| it.paired.bound()).fold(0.0, f64::max)
    }

    /// Whether `effect` is more than luck, allowing for the others of its kind and for `variants`.
    pub fn is_clear(&self, effect: &Effect, variants: usize) -> bool {
        let others = self.effects.iter().filter(|it| !it.is_share() && it.paired.differing() > 0);
        let looks = match effect.is_share() {
            // It was named beforehand, and so was not picked from among others.
            _ if self.decider.is_some_and(|it| self.effects[it].key == effect.key) => 1,
            // If draws never move, one side's gain is the other's loss.
            true if self.result(None).differing() == 0 => 1,
            true => Metric::RESULTS.len(),
            false => others.count(),
        };
        effect.paired.is_clear(looks * variants)
    }

    /// The effects besides the results. A count is given for each side where the change does not
    /// do the same to both, and otherwise for the two together.
    pub fn telling(&self) -> impl Iterator<Item = &Effect> {
        let is_lopsided = |count| {
            let [one, other] = SideId::BOTH.map(|side| {
                let own = Some(Metric::Army(count, Some(side)));
                let effect = self.effects.iter().find(|it| it.metrics[0] == own);
                effect.expect("every scenario has it").paired.difference()
            });
            one.high < other.low || other.high < one.low
        };
        let others = self.effects.iter().enumerate().skip(Metric::RESULTS.len());
        others.filter_map(move |(place, effect)| match effect.metrics[0] {
            Some(Metric::Army(count, side)) if self.decider != Some(place) => {
                (is_lopsided(count) == side.is_some()).then_some(effect)
            }
            _ => Some(effect),
        })
    }

    /// Each way in which some pair's winner changed.
    pub fn turned(&self) -> impl Iterator<Item = Turned> {
        self.turned.values().copied()
    }

    /// The commonest such way that agrees with the finding.
    pub fn telling_turn(&self) -> Option<Turned> {
        let finding = self.finding(1);
        let agrees = |turned: &Turned| match finding {
            Finding::Shift { effect, by } => WINNERS
                .get(effect)
                .is_none_or(|&it| turned.winners[usize::from(by.value > 0.0)] == it),
            Finding::Within(_) => true,
        };
        self.turned().filter(agrees).max_by_key(|turned| turned.pairs)
    }
}
