//! Work on all cores whose results do not depend on how many there are.
//!
//! It uses the current rayon pool. Without the feature `parallel`, all is done on the caller's thread.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Mutex;

#[cfg(feature = "parallel")]
use rayon::iter::{ParallelBridge, ParallelIterator};

/// How many jobs can be done at once.
pub fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// What `work` gives for each of `jobs`, in their order.
pub fn map<J: Send, T: Send>(
    jobs: impl IntoIterator<Item = J, IntoIter: Send>,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let mut results = Vec::new();
    in_order(jobs.into_iter(), work, |result| results.push(result));
    results
}

/// Does `work` for each of `jobs`, and gives the results to `take` one
/// at a time, in the order of the jobs.
///
/// Jobs begin in order, so a result waits only for the few that are still running, and memory does
/// not grow with their number. To stop early, end the iterator: all that was begun is still taken.
pub fn in_order<J: Send, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> T + Sync,
    mut take: impl FnMut(T) + Send,
) {
    let Ok(()) = try_in_order(jobs, work, |result| {
        take(result);
        Ok::<_, Infallible>(())
    });
}

/// As [`in_order`], but nothing more is taken once `take` has failed.
pub fn try_in_order<J: Send, T: Send, E: Send>(
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> T + Sync,
    take: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let queue = Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), take });
    let jobs = (0..).zip(jobs);
    #[cfg(feature = "parallel")]
    let jobs = jobs.par_bridge();
    #[cfg(not(feature = "parallel"))]
    let mut jobs = jobs;
    jobs.try_for_each(|(place, job)| {
        let result = work(job);
        queue.lock().expect("no other thread has panicked").hand_in(place, result)
    })
}

/// Results that have come before their turn.
struct Queue<T, F> {
    next: u64,
    waiting: BTreeMap<u64, T>,
    take: F,
}

impl<T, E, F: FnMut(T) -> Result<(), E>> Queue<T, F> {
    fn hand_in(&mut self, place: u64, result: T) -> Result<(), E> {
        self.waiting.insert(place, result);
        while let Some(result) = self.waiting.remove(&self.next) {
            // A failure leaves `next` at a place that is never filled again.
            (self.take)(result)?;
            self.next += 1;
        }
        Ok(())
    }
}
