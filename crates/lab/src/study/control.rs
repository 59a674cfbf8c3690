//! Following a long study, stopping it, and having it fought elsewhere.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Cluster;

/// The caller's hold on a study that is under way.
#[derive(Clone, Copy)]
pub struct Control<'a> {
    /// Told the battles that are done and the battles that are planned, after each one.
    /// The plan grows after a pilot run.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
    /// Once this is set, the study finishes what it has begun and gives what it has.
    pub cancel: &'a AtomicBool,
    /// Where the battles are fought, if not in the current pool of threads.
    pub cluster: Option<&'a dyn Cluster>,
}

impl Control<'_> {
    /// That of a study which runs to its end on this machine, with nobody watching.
    pub fn unattended() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { progress: &|_, _| {}, cancel: &NEVER, cluster: None }
    }

    pub fn is_cancelled(self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// `numbers`, for as long as the study is wanted.
    pub(crate) fn allow(self, numbers: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
        numbers.take_while(move |_| !self.is_cancelled())
    }
}
