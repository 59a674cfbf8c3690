//! The planner's candidates as numbered actions. `docs/pettingzoo.md` gives the numbering, which
//! trained agents depend on.

use std::collections::BTreeMap;
use std::ops::Range;

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::choices::{self, FORMATIONS, RESPONSES};
use crate::observation::widths;
use sabretache::{Answer, Step, UnitId, View};

/// A unit's marches besides those on objectives: to three places before the enemy, and at him.
const MARCHES: usize = 4;

/// Likewise those that it may lead others on.
const JOINT_MARCHES: usize = 1;

/// The actions that a side may take now.
#[pyclass(frozen, module = "sabretache._native")]
pub struct Menu {
    /// How many actions there are in this scenario, allowed or not.
    #[pyo3(get)]
    size: usize,
    answers: BTreeMap<usize, Answer>,
}

#[pymethods]
impl Menu {
    fn actions(&self) -> Vec<usize> {
        self.answers.keys().copied().collect()
    }

    /// What one of those stands for, with the names that `view` has.
    fn answer<'py>(
        &self,
        py: Python<'py>,
        action: usize,
        view: &crate::view::View,
    ) -> PyResult<Bound<'py, PyAny>> {
        let answer = self.answers.get(&action).ok_or_else(|| PyKeyError::new_err(action))?;
        choices::answer(py, answer, &view.inner())
    }
}

impl Menu {
    pub fn of(view: &View<'_>) -> Self {
        let (layout, mut answers) = (Layout::new(view), BTreeMap::new());
        for answer in view.candidates() {
            if let Some(free) =
                layout.slots(&answer).and_then(|mut it| it.find(|it| !answers.contains_key(it)))
            {
                answers.insert(free, answer);
            }
        }
        Self { size: layout.orders + layout.units * layout.block, answers }
    }
}

/// Where each kind of action begins.
struct Layout<'a> {
    view: View<'a>,
    /// The place of each unit in its own army.
    places: BTreeMap<UnitId, usize>,
    units: usize,
    targets: usize,
    rides: usize,
    /// From here on each unit has a block of actions.
    orders: usize,
    // These are within a block, whose first action is a rally.
    formations: usize,
    marches: usize,
    joint_marches: usize,
    charges: usize,
    block: usize,
}

const PASS: usize = 0;
const TRY: usize = 1;
const RESPOND: usize = 2;

impl<'a> Layout<'a> {
    fn new(view: &View<'a>) -> Self {
        let (units, commanders) = widths(view);
        let objectives = view.objectives().count();
        let army =
            |side| view.units().filter(move |it| it.side() == side).map(|it| it.id()).zip(0..);
        let targets = RESPOND + RESPONSES.len();
        let formations = 1;
        let marches = formations + FORMATIONS.len();
        let joint_marches = marches + MARCHES + objectives;
        let charges = joint_marches + JOINT_MARCHES + objectives;
        Self {
            view: *view,
            places: army(view.side()).chain(army(view.side().enemy())).collect(),
            units,
            targets,
            rides: targets + units,
            orders: targets + units + commanders,
            formations,
            marches,
            joint_marches,
            charges,
            block: charges + units,
        }
    }

    /// The actions that may stand for `answer`, of which it takes the first that is free.
    fn slots(&self, answer: &Answer) -> Option<Range<usize>> {
        match answer {
            Answer::Pass => one(PASS),
            Answer::Try => one(TRY),
            Answer::Respond(response) => {
                one(RESPOND + RESPONSES.iter().position(|it| it == response)?)
            }
            Answer::Target(unit) => one(self.targets + self.places[unit]),
            Answer::MoveCommander(commander, _) => {
                let mut own = self.view.commanders().filter(|it| it.side() == self.view.side());
                one(self.rides + own.position(|it| it.id() == *commander)?)
            }
            Answer::Rally(_, unit) => one(self.block_of(unit)),
            Answer::Initiative(unit, step) => self.slots_of_move(unit, step),
            Answer::Order(_, moves) => match &moves[..] {
                [(unit, steps)] => self.slots_of_move(unit, steps.last()?),
                _ => {
                    let block = self.block_of(&moves.first()?.0);
                    Some(block + self.joint_marches..block + self.charges)
                }
            },
            _ => None,
        }
    }

    /// The same for a move by one `unit` that ends with `last`.
    fn slots_of_move(&self, unit: &UnitId, last: &Step) -> Option<Range<usize>> {
        let block = self.block_of(unit);
        match last {
            Step::Form(formation) => {
                one(block + self.formations + FORMATIONS.iter().position(|it| it == formation)?)
            }
            Step::Charge(target) => one(block + self.charges + self.places[target]),
            _ => Some(block + self.marches..block + self.joint_marches),
        }
    }

    fn block_of(&self, unit: &UnitId) -> usize {
        self.orders + self.places[unit] * self.block
    }
}

fn one(action: usize) -> Option<Range<usize>> {
    Some(action..action + 1)
}
