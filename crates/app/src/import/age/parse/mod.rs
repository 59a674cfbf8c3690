//! The syntax of AGE's files. It needs only the standard library, so `fuzz/` builds it alone.

pub mod lines;
pub mod mdl;
pub mod opt;
