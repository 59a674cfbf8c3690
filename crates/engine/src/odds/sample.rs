//! Sampling a breaking point that is too large to solve.

use rand::RngExt;

use super::Fate;
use super::cascade::{Node, RoutGraph, Solution};
use crate::dice::Stream;

/// The tests that a trial is reckoned to take. A graph that takes more is given fewer trials in
/// proportion by [`trials_for`], so that sampling too has a bound.
const TESTS_A_TRIAL: usize = 1000;

/// How many of `wanted` trials `graph` can be given.
pub(super) fn trials_for(graph: &RoutGraph, wanted: usize) -> usize {
    let tests: usize = graph.units.iter().map(|node| node.most_tests + 1).sum();
    (wanted * TESTS_A_TRIAL / tests.max(TESTS_A_TRIAL)).max(1)
}

/// Estimates the solution from `trials` trials, with the dice of `stream`.
pub(super) fn solve(graph: &RoutGraph, trials: usize, stream: Stream) -> Solution {
    let mut generator = stream.generator();
    let survives: Vec<_> = graph.units.iter().map(Node::survival).collect();
    let first_tests =
        graph.units.iter().enumerate().flat_map(|(unit, it)| std::iter::repeat_n(unit, it.owed));
    let first_tests: Vec<_> = first_tests.collect();

    // How often each unit ends having survived each number of tests, and how often routed.
    let mut held: Vec<_> = survives.iter().map(|chances| vec![0_usize; chances.len()]).collect();
    let mut routs = vec![0.0; graph.units.iter().filter(|node| node.counts).count() + 1];
    let (mut survived, mut queue) = (Vec::new(), Vec::new());
    for _ in 0..trials {
        survived.clear();
        survived.resize(graph.units.len(), Some(0));
        queue.clone_from(&first_tests);
        let mut count = 0;
        while let Some(unit) = queue.pop() {
            let Some(tests) = survived[unit] else { continue };
            let holds =
                generator.random::<f64>() * survives[unit][tests] < survives[unit][tests + 1];
            survived[unit] = holds.then_some(tests + 1);
            if !holds {
                count += usize::from(graph.units[unit].counts);
                queue.extend(&graph.units[unit].alarms);
            }
        }
        routs[count] += 1.0 / trials as f64;
        for (held, tests) in held.iter_mut().zip(&survived) {
            tests.iter().for_each(|&tests| held[tests] += 1);
        }
    }

    let fates = graph.units.iter().zip(held).map(|(node, held)| {
        let share = |count: usize| count as f64 / trials as f64;
        let mut fate = Fate::default();
        fate.add(&Fate::certain(node.test.broken), share(trials - held.iter().sum::<usize>()));
        held.into_iter()
            .enumerate()
            .for_each(|(tests, count)| fate.add(&node.as_survivor(tests), share(count)));
        fate
    });
    Solution { routs, fates: fates.collect() }
}
