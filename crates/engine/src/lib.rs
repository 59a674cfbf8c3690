//! The game itself: its rules and scenarios, a battle under them, its record and its odds.
//!
//! This crate is no API, and any release may change it. Programs use the crate `sabretache`.

pub mod battle;
mod cache;
pub mod dice;
mod game;
pub mod geometry;
pub mod input;
pub mod odds;
pub mod parallel;
pub mod planner;
pub mod record;
pub mod rules;
pub mod scenario;
mod seeded_dice;
#[cfg(any(test, feature = "testing"))]
pub mod testing;

pub use cache::Memo;
pub use game::Game;
pub use seeded_dice::SeededDice;
