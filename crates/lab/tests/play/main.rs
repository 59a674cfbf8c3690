//! Whole battles of random scenarios.

mod candidates;
mod invariants;
mod measures;
