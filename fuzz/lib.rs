//! The parsers and their laws, taken by path so that the engine need not be built.

#[path = "../src/files/age/tests/laws.rs"]
pub mod age_laws;
#[path = "../src/files/roster/parse/mod.rs"]
pub mod listing;
#[path = "../src/files/age/parse/mod.rs"]
pub mod parse;
#[path = "../src/files/roster/tests/laws.rs"]
pub mod roster_laws;
