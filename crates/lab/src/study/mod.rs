//! The laboratory: many seeded battles, and what they add up to.
//!
//! A study has three parts. A [`Simulation`] fights any one battle by its number, before any
//! watcher. [`in_order`](engine::parallel::in_order) spreads the numbers over threads and hands the results back in sequence.
//! Something of a fixed size, such as a [`Summary`], takes them in.
//!
//! A [`Comparison`] and a [`Sweep`] fight each number under several sets of rules, with the same
//! dice, and measure each [`Variant`] against the base pair by pair.
//!
//! Any of them may leave its battles to a [`Cluster`], and merge the [`Shard`]s that come back.

mod account;
mod comparison;
mod control;
mod cross_check;
mod effect;
mod fought;
mod metric;
mod shard;
mod signature;
mod simulation;
mod summary;
mod survey;
mod sweep;
mod totals;
mod variant;

pub use account::Account;
pub use comparison::{Comparison, Extent};
pub use control::Control;
pub use cross_check::{Accord, CrossCheck};
pub use effect::Effect;
pub use fought::Fought;
pub use metric::{Count, Metric};
pub use shard::{Cluster, Fixture, Job, Shard};
pub use signature::Signature;
pub use simulation::Simulation;
pub use summary::Summary;
pub use survey::Survey;
pub use sweep::{Axis, Sweep};
pub use totals::{Places, Totals, UnitTotals};
pub use variant::{Finding, Pair, Variant, WINNERS};

#[cfg(test)]
mod tests;
