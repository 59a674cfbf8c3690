//! A Napoleonic wargame engine and rules laboratory.
//!
//! Load a [`Scenario`], give each side a [`General`], and fight one battle or thousands:
//!
//! ```
//! use sabretache::{General, Metric, Scenario, SideId, Simulation};
//!
//! let scenario = Scenario::builtin("meeting")?;
//! let seed = 1815;
//! let simulation = Simulation::new(&scenario, [General::Drill, General::Random], seed);
//!
//! let battle = simulation.fight(1);
//! match battle.winner() {
//!     Some(side) => println!("{} won on turn {}", scenario.side_name(side), battle.turns()),
//!     None => println!("A draw"),
//! }
//!
//! let summary = simulation.run(1..=100);
//! let chance = summary.mean(Metric::Win(SideId::A));
//! println!("Drill's chance of winning is {:.2} to {:.2}", chance.low(), chance.high());
//! assert_eq!(summary.battles(), 100);
//! # Ok::<(), sabretache::Problems>(())
//! ```
//!
//! | To | see |
//! |---|---|
//! | weigh a house rule | [`Rules`] and [`Comparison`] |
//! | play a battle one answer at a time | [`Game`] |
//! | write a general | [`Player`], and `examples/hothead.rs` |
//! | get the exact odds of a charge, a volley or a rout | [`Odds`] |
//! | save a game, check it and take it up again | [`Record`] |
//!
//! # Your own scenario
//!
//! [`Scenario::from_toml`] reads the same text as the `sabretache` command, and reports all of its
//! [`Problems`] at once. Its `[rules]` table may change any number of the game.
//!
//! ```
//! use sabretache::{General, Scenario, Simulation};
//!
//! let scenario = Scenario::from_toml(
//!     r#"
//!     format = 1
//!     name = "An affair of outposts"
//!     table = [120, 90]
//!     turns = 6
//!     rules.breaking_point.radius = 25
//!
//!     [[side]]
//!     name = "French"
//!     edge = "south"
//!
//!     [[side.brigade]]
//!     name = "Piré"
//!     commander = { name = "Piré", staff = 8, at = [60, 10] }
//!     unit = [{ name = "5e Lanciers", type = "lancers", at = [60, 25] }]
//!
//!     [[side]]
//!     name = "Prussians"
//!     edge = "north"
//!
//!     [[side.brigade]]
//!     name = "Sohr"
//!     commander = { name = "Sohr", staff = 8, at = [60, 80] }
//!     unit = [{ name = "Silesian Uhlans", type = "lancers", at = [60, 65] }]
//!     "#,
//! )?;
//! let battle = Simulation::new(&scenario, [General::Drill; 2], 1).fight(1);
//! assert!(battle.turns() <= 6);
//! # Ok::<(), sabretache::Problems>(())
//! ```
//!
//! # Features
//!
//! `cli`, which is on by default, builds the `sabretache` command. Set `default-features = false`
//! to take the library alone.

#![warn(missing_docs)]

mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod disk;
#[cfg(feature = "cli")]
mod server;

pub use api::choice::{Answer, Question, Refusal, Response, Step};
pub use api::commander::{Commander, CommanderId};
pub use api::comparison::Comparison;
pub use api::game::Game;
pub use api::general::{General, Player};
pub use api::measure::{Estimate, Metric};
pub use api::odds::Odds;
pub use api::problem::{Problem, Problems};
pub use api::record::Record;
pub use api::rules::Rules;
pub use api::scenario::{Scenario, SideId};
pub use api::simulation::{Ending, Fought, Simulation, Summary};
pub use api::unit::{Arm, Formation, Morale, Pose, Unit, UnitId};
pub use api::view::View;
