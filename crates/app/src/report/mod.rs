//! Battles made fit to read and to look at.

pub mod blog;
pub(crate) mod changes;
pub mod dice;
pub mod figures;
mod html;
pub mod lab;
pub mod map;
pub mod matchup;
pub mod narrative;
pub mod odds;
pub mod review;
pub mod sheet;
