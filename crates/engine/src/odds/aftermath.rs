//! The breaking points that the endings of a fight lead to.

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::budget::{Budget, Meter};
use super::cascade::RoutGraph;
use super::reactivity::TestCache;
use super::{Fate, sample, solver};
use crate::battle::what_if::{Scratch, StateDiff};

use crate::dice::Stream;
use crate::scenario::{SideId, UnitId};

/// Takes the breaking point after each of `endings`, and gives `add` each change to a unit's fate,
/// with its weight.
///
/// Gives the sum of the squares of the weights of all that was sampled, which is 0 if nothing was.
pub(super) fn spread(
    scratch: &mut Scratch<'_>,
    endings: Vec<(StateDiff, f64)>,
    budget: Budget,
    meter: &mut Meter,
    mut add: impl FnMut(UnitId, &Fate, f64),
) -> f64 {
    let (graphs, mut variance) = graphs(scratch, endings, budget, meter);
    let mut positions = budget.positions;
    for (index, (graph, chance)) in (0..).zip(graphs) {
        let solution = solver::solve(&graph, &mut positions).unwrap_or_else(|_| {
            let trials = sample::trials_for(&graph, (chance * budget.trials as f64) as usize);
            variance += chance * chance / trials as f64;
            sample::solve(&graph, trials, Stream::new(index))
        });
        for (node, fate) in graph.units.iter().zip(&solution.fates) {
            add(node.id, &node.after[0], -chance);
            add(node.id, fate, chance);
        }
    }
    variance
}

/// The different graphs that the rules make of `endings`, the likeliest first, with their chances.
///
/// Those that the budget does not reach are sampled, and their variance is given too.
fn graphs(
    scratch: &mut Scratch<'_>,
    mut endings: Vec<(StateDiff, f64)>,
    budget: Budget,
    meter: &mut Meter,
) -> (Vec<(RoutGraph, f64)>, f64) {
    endings.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let (mut cache, mut graphs) = (TestCache::default(), FxHashMap::<RoutGraph, f64>::default());
    let mut graph_of = |ending: &StateDiff, meter: &mut Meter| {
        RoutGraph::new(scratch, ending, SideId::A, &mut cache, meter)
    };

    let mut rest = &endings[..];
    while let [(ending, chance), others @ ..] = rest
        && meter.check().is_ok()
    {
        *graphs.entry(graph_of(ending, meter)).or_default() += chance;
        rest = others;
    }

    let mut variance = 0.0;
    let running_total = |total: &mut f64, (_, chance): &(_, f64)| {
        *total += chance;
        Some(*total)
    };
    let totals: Vec<_> = rest.iter().scan(0.0, running_total).collect();
    if let Some(&total) = totals.last() {
        let (mut generator, mut drawn) = (Stream::new(0).generator(), Vec::new());
        meter.renew();
        while drawn.is_empty() || (drawn.len() < budget.trials && meter.check().is_ok()) {
            let lot = total * generator.random::<f64>();
            drawn.push(graph_of(&rest[totals.partition_point(|&it| it < lot)].0, meter));
        }
        let share = total / drawn.len() as f64;
        drawn.into_iter().for_each(|graph| *graphs.entry(graph).or_default() += share);
        variance = total * share;
    }

    let mut graphs: Vec<_> = graphs.into_iter().collect();
    graphs.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    (graphs, variance)
}
