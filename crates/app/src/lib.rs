//! What people use: games in play, the pocket umpire, the editor, reports and importers.
//!
//! This crate is no API, and any release may change it. Programs use the crate `sabretache`.

pub mod files;
pub mod report;
pub mod serve;
