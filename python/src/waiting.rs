//! Long work, on a thread of its own. Python hears Ctrl-C only on its main thread, and only when
//! that thread asks.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use pyo3::prelude::*;

const PATIENCE: Duration = Duration::from_millis(100);

/// Work that has begun. If this is dropped, it runs on to its end unheeded.
pub struct Task<T> {
    thread: Option<JoinHandle<()>>,
    result: Receiver<T>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> PyResult<Self> {
        let (sender, result) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || _ = sender.send(work()))?;
        Ok(Self { thread: Some(thread), result })
    }

    /// Waits for the result without the GIL, and calls `meanwhile` now and then.
    ///
    /// It fails as soon as that or a signal's handler does, and may then be called again.
    pub fn wait(&mut self, py: Python<'_>, meanwhile: impl Fn() -> PyResult<()>) -> PyResult<T> {
        loop {
            let result = &mut self.result;
            match py.detach(move || result.recv_timeout(PATIENCE)) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => py.check_signals().and_then(|()| meanwhile())?,
                Err(RecvTimeoutError::Disconnected) => {
                    let ending = self.thread.take().and_then(|it| it.join().err());
                    resume_unwind(ending.expect("only a panic leaves no result"))
                }
            }
        }
    }
}

/// The result of `work`, unless Ctrl-C comes first.
pub fn wait_for<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    Task::spawn(work)?.wait(py, || Ok(()))
}
