//! Signals on Unix. They are blocked and waited for, so their own actions are left as they were.

use std::{fs, process, thread};

pub use nix::sys::signal::Signal;
use nix::sys::signal::{SigSet, raise};

/// Calls `handle`, on a thread of its own, for each SIGINT, SIGTERM and SIGHUP.
pub fn listen(handle: fn(Signal)) {
    let ignored = ignored_signals().unwrap_or(0);
    let wanted = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP].into_iter();
    let signals: SigSet = wanted.filter(|&it| ignored & (1 << (it as i32 - 1)) == 0).collect();
    let wait = move || {
        while let Ok(signal) = signals.wait() {
            handle(signal);
        }
    };
    // Threads inherit the mask. If none can wait, the system's own handling is good enough.
    if signals.thread_block().is_ok() && thread::Builder::new().spawn(wait).is_err() {
        _ = signals.thread_unblock();
    }
}

/// A bit for each signal that the program was started to ignore, as by `nohup`.
///
/// Only Linux has this file, and only Linux gives an ignored signal to a thread that waits for it.
fn ignored_signals() -> Option<u128> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// Ends the program as `signal` would have done.
pub fn die_by(signal: Signal) -> ! {
    _ = SigSet::from(signal).thread_unblock();
    _ = raise(signal);
    // The first process of a container cannot be killed so. This is the status that a shell gives.
    process::exit(128 + signal as i32)
}
