use std::fmt;

use super::{Facade, facade};

facade! {
    /// A computer player that comes with the library.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum General for lab::generals::General {
        /// Makes any legal choice.
        Random,
        /// Plays as a sensible club player would.
        Drill,
        /// [`Search`](Self::Search) with a fifth of the work.
        SearchQuick,
        /// [`Search`](Self::Search) with five times the work.
        SearchDeep,
        /// Looks ahead by playing the battle forward, on dice of his own.
        Search,
    }
}

impl fmt::Display for General {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(formatter)
    }
}
