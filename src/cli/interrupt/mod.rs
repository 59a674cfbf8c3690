//! Ctrl-C, and the other signals that ask a program to end.
//!
//! One ends the program at once, unless a command has asked to stop in its own time. Either way no
//! scratch file is left, and the program dies by that signal, which is what stops a shell's loop.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use self::system::Signal;
use super::{Error, Result};
use crate::disk;

/// Signals this close together are one request: `timeout` and a closing terminal both send two.
const SAME_REQUEST: Duration = Duration::from_millis(100);

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_PENDING: AtomicBool = AtomicBool::new(false);
/// The first signal, and when it came.
static FIRST: OnceLock<(Signal, Instant)> = OnceLock::new();

/// Takes over the signals. It must be called before any other thread is started.
pub(super) fn install() {
    system::listen(|signal| {
        let (_, since) = FIRST.get_or_init(|| (signal, Instant::now()));
        let is_repeat = IS_PENDING.swap(true, Ordering::Relaxed) && since.elapsed() > SAME_REQUEST;
        if is_repeat || !IS_DEFERRED.load(Ordering::Relaxed) {
            end(signal);
        }
    });
}

/// Ends the program by the signal that was deferred, if one came.
pub(super) fn obey() {
    if let Some(&(signal, _)) = FIRST.get() {
        end(signal);
    }
}

fn end(signal: Signal) -> ! {
    disk::abandon_drafts();
    system::die_by(signal)
}

/// A promise to look for a signal often, so as to save the work so far. A second does not wait.
pub(super) struct Interrupt(());

impl Interrupt {
    /// Defers signals until the command returns.
    pub fn defer() -> Self {
        IS_DEFERRED.store(true, Ordering::Relaxed);
        Self(())
    }

    /// What a signal sets, for work that knows nothing of the command line.
    pub fn flag(&self) -> &AtomicBool {
        &IS_PENDING
    }

    /// Fails once a signal has come.
    pub fn check(&self) -> Result {
        if IS_PENDING.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }
}
