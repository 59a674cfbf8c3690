//! A study's battles, fought in parts on other machines.
//!
//! A machine sums up its part as the study itself would have, and the study merges the parts in
//! the order of their battles. All sums are exact, so it does not matter where the cuts fall.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::variant::VariantTotals;
use super::{Account, Fought, Simulation, Survey, Totals, Variant};
use crate::stats::Sum;
use engine::scenario::{PerSide, Scenario, SideId};

/// Whoever fights a study's battles in its place.
pub trait Cluster: Sync {
    /// The shards of a [`Job`] of these scenarios, which follow on from the first of `numbers`.
    /// They stop short only if the study has been cancelled.
    fn fight(
        &self,
        base: Simulation<'_>,
        changed: &[Arc<Scenario>],
        numbers: RangeInclusive<u64>,
    ) -> Box<dyn Iterator<Item = Shard> + '_>;
}

/// A base and any variants of it, with no battles yet.
pub struct Job {
    base: Survey,
    variants: Vec<Variant>,
}

/// What some battles add up to, in the base and in each variant.
#[derive(Serialize, Deserialize)]
pub struct Shard {
    pub(crate) base: Totals,
    pub(super) variants: Vec<VariantTotals>,
    /// The sum of [`Fought::toll`] in the base.
    pub(crate) toll: Sum,
    /// Each of the battles, if they were to be kept.
    pub(super) battles: Vec<Kept>,
}

/// The battles of one number.
#[derive(Serialize, Deserialize)]
pub(super) struct Kept {
    pub base: Fought,
    /// Each variant's, and whether it differed from the base's.
    pub variants: Vec<(Fought, bool)>,
}

/// One battle that a job needs.
#[derive(Clone, Copy)]
pub struct Fixture<'a> {
    pub simulation: Simulation<'a>,
    pub number: u64,
    /// What each of its sides is in the base.
    pub counterparts: PerSide<SideId>,
}

impl Job {
    pub fn new(base: Simulation<'_>, changed: &[Arc<Scenario>]) -> Self {
        let base = Survey::new(base, changed);
        let variants = changed.iter().map(|it| Variant::new(base.simulation(), it, None)).collect();
        Self { base, variants }
    }

    /// Sums up the battles with these `numbers`, which `fight` fights in turn on this thread.
    pub fn shard<E>(
        &self,
        numbers: RangeInclusive<u64>,
        keeps_battles: bool,
        mut fight: impl FnMut(Fixture<'_>) -> Result<Account, E>,
    ) -> Result<Shard, E> {
        let (mut base, mut variants) = (self.base.clone(), self.variants.clone());
        let (mut toll, mut battles) = (Sum::default(), Vec::new());
        for number in numbers {
            let (simulation, counterparts) = (self.base.simulation(), PerSide(SideId::BOTH));
            let of_base = fight(Fixture { simulation, number, counterparts })?;
            base.totals.add(&of_base);
            toll.add(of_base.fought.toll());
            let mut kept = Vec::new();
            for variant in &mut variants {
                let counterparts = variant.counterparts;
                let own = variant.own_battles(&self.base);
                let own = own.map(|simulation| fight(Fixture { simulation, number, counterparts }));
                let own = own.transpose()?;
                let pair = variant.add(&of_base, own.as_ref().unwrap_or(&of_base));
                kept.extend(keeps_battles.then(|| (pair.battles[1].clone(), pair.is_altered)));
            }
            battles.extend(keeps_battles.then_some(Kept { base: of_base.fought, variants: kept }));
        }
        let variants = variants.into_iter().map(Variant::into_totals).collect();
        Ok(Shard { base: base.totals, variants, toll, battles })
    }
}
