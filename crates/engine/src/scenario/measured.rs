//! The scenario in which a study's battles are fought.

use std::sync::Arc;

use super::Scenario;

impl Scenario {
    /// The same, with its measures after its house rules. A battle tells of each as of a rule that
    /// has applied, and goes as it would without them.
    pub fn measured(self: &Arc<Self>) -> &Arc<Self> {
        if self.rules.measures.is_empty() {
            return self;
        }
        self.measured.get(|| {
            let mut measured = Self::clone(self);
            measured.rules.house_rules.append(&mut measured.rules.measures);
            // What the generals estimate there must not depend on what is being counted.
            measured.arena.get(|| Arc::clone(self.arena()));
            measured.into()
        })
    }

    /// The same, with any more measures that `other` has.
    pub fn with_measures_of(self: &Arc<Self>, other: &Self) -> Arc<Self> {
        let mut scenario = Arc::clone(self);
        if self.rules.measures != other.rules.measures {
            Arc::make_mut(&mut scenario).rules.adopt_measures(&other.rules.measures);
        }
        scenario
    }
}
