//! The exact solver for a breaking point.
//!
//! A position holds, for each unit still standing, the tests that it has survived and those that it
//! owes. The solver branches on one unit at a time: it routs on what it owes, or it does not. Units
//! that no owed test can reach are dropped, parts that no longer touch are solved apart, and each
//! part is solved once. The count of routs is gathered on the way up; the units' fates come from
//! one pass down the same graph, which spreads the chance of reaching each position.

use std::ops::Range;

use rand::Rng;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Fate;
use super::budget::OverBudget;
use super::cascade::{RoutGraph, Solution};
use crate::dice::Stream;

/// A set of the graph's units.
type Set = u128;

/// Solves `graph`, taking each position that it visits off `budget`.
pub(super) fn solve(graph: &RoutGraph, budget: &mut usize) -> Result<Solution, OverBudget> {
    let is_countable = graph.units.iter().all(|node| node.most_tests <= u8::MAX.into());
    if graph.units.len() > Set::BITS as usize || !is_countable {
        return Err(OverBudget);
    }
    // Setting out costs about a position for each unit.
    *budget = budget.checked_sub(graph.units.len()).ok_or(OverBudget)?;
    let mut solver = Solver::new(graph, budget);
    let all = (0..graph.units.len()).fold(0, |set, unit| set | 1 << unit);
    let owing = members(all)
        .filter(|&unit| graph.units[unit].owed > 0)
        .fold(0, |set, unit| set | 1 << unit);
    let roots = solver.split(all, owing)?;
    let mut routs = Vec::new();
    solver.add_product(&roots, 1.0, 0, &mut routs);
    Ok(Solution { routs, fates: solver.fates(&roots) })
}

type Parts = SmallVec<[u32; 4]>;

struct Solver<'a> {
    graph: &'a RoutGraph,
    budget: &'a mut usize,
    units: Vec<Unit>,
    /// Solved positions, by a 128-bit fingerprint. Two sharing one is less likely than 1 in 10²⁵.
    known: FxHashMap<u128, u32>,
    /// Each comes after all those that it leads to.
    nodes: Vec<Node>,
    parts: Vec<u32>,
    spared: Vec<[u8; 2]>,
    chances: Vec<f64>,
}

struct Unit {
    alarms: Set,
    /// Those that it alarms, and those that alarm it.
    touches: Set,
    survived: u8,
    owed: u8,
    /// Whether the tests that it has survived say nothing of the next, as when any failure routs.
    is_forgetful: bool,
    /// The chance that it comes through each number of tests.
    survives: Vec<f64>,
    /// Random words, to be multiplied by its counts and summed into a fingerprint.
    words: [u128; 3],
}

/// A solved position, and the unit that it branches on.
struct Node {
    unit: u8,
    survived: u8,
    owed: u8,
    /// How many of `parts` follow if the unit holds; the rest follow if it routs.
    holding: u8,
    parts: Range<u32>,
    /// The units that are sure to survive the test for its rout, and what they had survived before.
    spared: Range<u32>,
    /// The chance of each number of routs.
    routs: Range<u32>,
}

impl<'a> Solver<'a> {
    fn new(graph: &'a RoutGraph, budget: &'a mut usize) -> Self {
        let mut generator = Stream::new(0).generator();
        let mut word = || u128::from(generator.next_u64()) << 64 | u128::from(generator.next_u64());
        let mut units: Vec<_> = (graph.units.iter())
            .map(|node| {
                let alarms = node.alarms.iter().fold(0, |set, unit| set | 1 << unit);
                let survives = node.survival();
                let is_forgetful = (1..survives.len()).all(|tests| {
                    node.as_survivor(tests)
                        .0
                        .iter()
                        .zip(node.after[0].0)
                        .all(|(a, b)| (a - b).abs() < 1e-15)
                        && (survives[tests] - survives[1] * survives[tests - 1]).abs() < 1e-15
                });
                let owed = node.owed as u8;
                Unit {
                    alarms,
                    touches: alarms,
                    survived: 0,
                    owed,
                    is_forgetful,
                    survives,
                    words: [word(), word(), word()],
                }
            })
            .collect();
        for unit in 0..units.len() {
            members(units[unit].alarms).for_each(|other| units[other].touches |= 1 << unit);
        }
        Self {
            graph,
            budget,
            units,
            known: FxHashMap::default(),
            nodes: Vec::new(),
            parts: Vec::new(),
            spared: Vec::new(),
            chances: Vec::new(),
        }
    }

    /// Solves each independent part of the units `standing`, of which `owing` owe tests.
    fn split(&mut self, standing: Set, mut owing: Set) -> Result<Parts, OverBudget> {
        let reached = self.flood(owing, standing, |unit| unit.alarms);
        let mut parts = Parts::new();
        while owing != 0 {
            let first = owing & owing.wrapping_neg();
            let part = if first == owing {
                reached
            } else {
                self.flood(first, reached, |unit| unit.touches)
            };
            parts.push(self.position(part, owing & part)?);
            owing &= !part;
        }
        Ok(parts)
    }

    fn flood(&self, from: Set, within: Set, links: impl Fn(&Unit) -> Set) -> Set {
        let (mut reached, mut edge) = (from, from);
        while edge != 0 && reached != within {
            edge = members(edge).fold(0, |set, unit| set | links(&self.units[unit]))
                & within
                & !reached;
            reached |= edge;
        }
        reached
    }

    /// Solves one part, and gives its node.
    fn position(&mut self, part: Set, owing: Set) -> Result<u32, OverBudget> {
        let fingerprint = members(part).map(|unit| &self.units[unit]).fold(0, |sum: u128, unit| {
            let [present, survived, owed] = unit.words;
            sum.wrapping_add(present)
                .wrapping_add(survived.wrapping_mul(unit.survived.into()))
                .wrapping_add(owed.wrapping_mul(unit.owed.into()))
        });
        if let Some(&node) = self.known.get(&fingerprint) {
            return Ok(node);
        }
        // A large part stores more, so it is charged more.
        *self.budget =
            self.budget.checked_sub(1 + part.count_ones() as usize / 24).ok_or(OverBudget)?;

        // Any unit would give the same odds, but a fixed order makes branches meet again.
        let unit = owing.trailing_zeros() as usize;
        let Unit { survived, owed, alarms, .. } = self.units[unit];
        let (holds, others) = (self.holds(unit, survived, owed), owing & !(1 << unit));
        let (mut if_holding, mut if_routing) = (Parts::new(), Parts::new());
        let mut spared = SmallVec::<[[u8; 2]; 8]>::new();
        if holds > 0.0 {
            (self.units[unit].survived, self.units[unit].owed) =
                (self.tally(unit, survived, owed), 0);
            if_holding = self.split(part, others)?;
            (self.units[unit].survived, self.units[unit].owed) = (survived, owed);
        }
        if holds < 1.0 {
            // A test that cannot rout its unit needs no branch, and is survived at once.
            let mut alarmed = alarms & part;
            for other in members(alarmed) {
                let Unit { survived, owed, .. } = self.units[other];
                if owed == 0 && self.holds(other, survived, 1) == 1.0 {
                    self.units[other].survived = self.tally(other, survived, 1);
                    spared.push([other as u8, survived]);
                    alarmed &= !(1 << other);
                }
            }
            members(alarmed).for_each(|other| self.units[other].owed += 1);
            if_routing = self.split(part & !(1 << unit), others | alarmed)?;
            members(alarmed).for_each(|other| self.units[other].owed -= 1);
            spared.iter().for_each(|&[other, it]| self.units[usize::from(other)].survived = it);
        }

        let mut routs = SmallVec::<[f64; 32]>::new();
        self.add_product(&if_holding, holds, 0, &mut routs);
        let counts = self.graph.units[unit].counts;
        self.add_product(&if_routing, 1.0 - holds, counts.into(), &mut routs);
        let holding = if_holding.len() as u8;
        let parts = append(&mut self.parts, if_holding.into_iter().chain(if_routing));
        let routs = append(&mut self.chances, routs);
        let spared = append(&mut self.spared, spared);
        self.nodes.push(Node { unit: unit as u8, survived, owed, holding, parts, spared, routs });
        let node = self.nodes.len() as u32 - 1;
        self.known.insert(fingerprint, node);
        Ok(node)
    }

    /// What a position keeps of a unit which had survived so many tests, and survives `more`.
    fn tally(&self, unit: usize, survived: u8, more: u8) -> u8 {
        if self.units[unit].is_forgetful { 0 } else { survived + more }
    }

    /// The chance that a unit which has survived so many tests comes through `owed` more.
    fn holds(&self, unit: usize, survived: u8, owed: u8) -> f64 {
        let survives = &self.units[unit].survives;
        (survives[usize::from(survived) + usize::from(owed)] / survives[usize::from(survived)])
            .min(1.0)
    }

    /// Adds to `sum` the count of routs in all `parts` together, plus `extra`, times `weight`.
    fn add_product(
        &self,
        parts: &[u32],
        weight: f64,
        extra: usize,
        sum: &mut (impl Extend<f64> + AsMut<[f64]>),
    ) {
        if weight == 0.0 {
            return;
        }
        let routs_of = |&node: &u32| slice(&self.chances, &self.nodes[node as usize].routs);
        let mut product = SmallVec::<[f64; 32]>::from_slice(parts.first().map_or(&[1.0], routs_of));
        for factor in parts.iter().skip(1).map(routs_of) {
            let mut next = SmallVec::from_elem(0.0, product.len() + factor.len() - 1);
            for (count, chance) in product.into_iter().enumerate() {
                next[count..]
                    .iter_mut()
                    .zip(factor)
                    .for_each(|(sum, other)| *sum += chance * other);
            }
            product = next;
        }
        let missing = (extra + product.len()).saturating_sub(sum.as_mut().len());
        sum.extend(std::iter::repeat_n(0.0, missing));
        sum.as_mut()[extra..]
            .iter_mut()
            .zip(product)
            .for_each(|(sum, chance)| *sum += weight * chance);
    }

    /// Each branch changes one unit's prospects, so its fate is where it began plus every change,
    /// weighted by the chance of getting there.
    fn fates(&self, roots: &[u32]) -> Vec<Fate> {
        let mut reach = vec![0.0; self.nodes.len()];
        roots.iter().for_each(|&root| reach[root as usize] = 1.0);
        // For each unit, the chance that it ends having survived each number of tests.
        let mut survived: Vec<Vec<f64>> =
            self.units.iter().map(|it| vec![0.0; it.survives.len()]).collect();
        survived.iter_mut().for_each(|chances| chances[0] = 1.0);
        let mut routed = vec![0.0; self.units.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let (unit, chance) = (usize::from(node.unit), reach[index]);
            let holds = chance * self.holds(unit, node.survived, node.owed);
            let after = self.tally(unit, node.survived, node.owed);
            survived[unit][usize::from(node.survived)] -= chance;
            survived[unit][usize::from(after)] += holds;
            routed[unit] += chance - holds;
            for &[other, before] in slice(&self.spared, &node.spared) {
                let (other, after) = (usize::from(other), self.tally(other.into(), before, 1));
                survived[other][usize::from(before)] -= chance - holds;
                survived[other][usize::from(after)] += chance - holds;
            }
            let (holding, routing) = slice(&self.parts, &node.parts).split_at(node.holding.into());
            holding.iter().for_each(|&part| reach[part as usize] += holds);
            routing.iter().for_each(|&part| reach[part as usize] += chance - holds);
        }
        let units = self.graph.units.iter().zip(survived).zip(routed);
        units
            .map(|((node, survived), routed)| {
                let mut fate = Fate::default();
                fate.add(&Fate::certain(node.test.broken), routed);
                survived
                    .into_iter()
                    .enumerate()
                    .for_each(|(tests, chance)| fate.add(&node.as_survivor(tests), chance));
                fate
            })
            .collect()
    }
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

fn append<T>(arena: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = arena.len() as u32;
    arena.extend(items);
    start..arena.len() as u32
}

fn slice<'a, T>(arena: &'a [T], range: &Range<u32>) -> &'a [T] {
    &arena[range.start as usize..range.end as usize]
}
