//! Ctrl-C on Windows, where a program cannot die by a signal and has a status for it instead.

use crate::cli::error::INTERRUPTED;

/// Ctrl-C or Ctrl-Break.
#[derive(Clone, Copy)]
pub struct Signal;

/// Calls `handle` for each press. Where that is refused, the system's own handling is good enough.
pub fn listen(handle: fn(Signal)) {
    _ = ctrlc::set_handler(move || handle(Signal));
}

/// Ends the program with the status of one that was interrupted.
pub fn die_by(_: Signal) -> ! {
    std::process::exit(INTERRUPTED.into())
}
