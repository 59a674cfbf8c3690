//! The parsers and their laws, taken by path so that the engine need not be built.

#[path = "../crates/app/src/import/age/tests/laws.rs"]
pub mod age_laws;
#[path = "../crates/app/src/import/roster/parse/mod.rs"]
pub mod listing;
#[path = "../crates/app/src/import/age/parse/mod.rs"]
pub mod parse;
#[path = "../crates/app/src/import/roster/tests/laws.rs"]
pub mod roster_laws;
