//! The laboratory: computer generals, studies of many battles, and their statistics.
//!
//! This crate is no API, and any release may change it. Programs use the crate `sabretache`.

pub mod balance;
pub mod generals;
pub mod review;
pub mod stats;
pub mod study;
