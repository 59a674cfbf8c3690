//! Questions and answers, to and from the classes of `_choices.py`.

use std::fmt::Display;

use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{bad_input, raise};
use sabretache::cli::embed;
use sabretache::{Answer, CommanderId, Formation, Pose, Question, Response, Step, UnitId, View};

type Object<'py> = Bound<'py, PyAny>;

// An agent's actions and observations are in the order of these three lists, so they must not change.

pub const FORMATIONS: [Formation; 7] = {
    use Formation::*;
    [Line, Column, Square, March, Skirmish, Deployed, Limbered]
};

pub const RESPONSES: [Response; 5] = {
    use Response::*;
    [Stand, Fire, Square, Meet, Evade]
};

pub const QUESTIONS: [&str; 9] = [
    "initiative",
    "orders",
    "commanders",
    "support-charge",
    "response",
    "fire-target",
    "blow-target",
    "sweep-on",
    "house-rule",
];

/// A question taken apart.
#[derive(Default)]
pub struct Asked {
    pub kind: &'static str,
    pub unit: Option<UnitId>,
    pub other: Option<UnitId>,
    pub rule: Option<u16>,
}

impl From<Question> for Asked {
    fn from(question: Question) -> Self {
        let plain = |kind| Self { kind, ..Self::default() };
        let about = |kind, unit, other| Self { kind, unit: Some(unit), other, rule: None };
        match question {
            Question::Initiative => plain("initiative"),
            Question::Orders => plain("orders"),
            Question::Commanders => plain("commanders"),
            Question::SupportCharge(unit, mover) => about("support-charge", unit, Some(mover)),
            Question::Response(unit, charger) => about("response", unit, Some(charger)),
            Question::FireTarget(unit) => about("fire-target", unit, None),
            Question::BlowTarget(unit) => about("blow-target", unit, None),
            Question::SweepOn(unit) => about("sweep-on", unit, None),
            Question::HouseRule(unit, rule) => {
                Self { rule: Some(rule), ..about("house-rule", unit, None) }
            }
            _ => unimplemented!("{question:?} has no form in Python"),
        }
    }
}

/// Where `commander` is among those of `view`.
pub fn place_of(commander: CommanderId, view: &View<'_>) -> usize {
    view.commanders().take_while(|it| it.id() != commander).count()
}

pub fn question<'py>(
    py: Python<'py>,
    question: Question,
    view: &View<'_>,
) -> PyResult<Object<'py>> {
    let Asked { kind, unit, other, rule } = question.into();
    let [unit, other] = [unit, other].map(|it| it.map(|it| view.unit(it).name()));
    make(py, "Question", (kind, unit, other, rule.and_then(|it| view.house_rule(it))))
}

pub fn answer<'py>(py: Python<'py>, answer: &Answer, view: &View<'_>) -> PyResult<Object<'py>> {
    let (name, place) =
        (|&it: &UnitId| view.unit(it).name(), |&it: &CommanderId| place_of(it, view));
    match answer {
        Answer::Pass => make(py, "Pass", ()),
        Answer::Initiative(unit, only) => {
            make(py, "Initiative", (name(unit), step(py, only, view)?))
        }
        Answer::Order(commander, moves) => {
            let moves = moves.iter().map(|(unit, steps)| {
                let steps =
                    steps.iter().map(|it| step(py, it, view)).collect::<PyResult<Vec<_>>>()?;
                Ok((name(unit), PyTuple::new(py, steps)?))
            });
            let moves = PyTuple::new(py, moves.collect::<PyResult<Vec<_>>>()?)?;
            make(py, "Order", (place(commander), moves))
        }
        Answer::Rally(commander, unit) => make(py, "Rally", (place(commander), name(unit))),
        Answer::MoveCommander(commander, [x, y]) => {
            make(py, "MoveCommander", (place(commander), (x, y)))
        }
        Answer::Try => make(py, "Try", ()),
        Answer::Respond(response) => make(py, "Respond", (response.to_string(),)),
        Answer::Target(unit) => make(py, "Target", (name(unit),)),
        _ => unimplemented!("{answer:?} has no form in Python"),
    }
}

fn step<'py>(py: Python<'py>, step: &Step, view: &View<'_>) -> PyResult<Object<'py>> {
    match *step {
        Step::Go(pose) => {
            let [at, facing] = [pose.at(), pose.forward()].map(<(f64, f64)>::from);
            make(py, "Go", (at, facing))
        }
        Step::Form(formation) => make(py, "Form", (formation.to_string(),)),
        Step::Charge(target) => make(py, "Charge", (view.unit(target).name(),)),
        _ => unimplemented!("{step:?} has no form in Python"),
    }
}

fn make<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> PyResult<Object<'py>> {
    py.import("sabretache._choices")?.call_method1(class, fields)
}

pub fn answer_from(object: &Object<'_>, view: &View<'_>) -> PyResult<Answer> {
    let unit = || unit_from(&object.getattr("unit")?, view);
    let commander = || {
        let place: i64 = object.getattr("commander")?.extract()?;
        let found = usize::try_from(place).ok().and_then(|it| view.commanders().nth(it));
        found.map(|it| it.id()).ok_or_else(|| bad_input(format!("there is no commander {place}")))
    };
    Ok(match &*object.get_type().name()?.to_cow()? {
        "Pass" => Answer::Pass,
        "Initiative" => Answer::Initiative(unit()?, step_from(&object.getattr("step")?, view)?),
        "Order" => {
            let moves: Vec<(Object<'_>, Vec<Object<'_>>)> = object.getattr("moves")?.extract()?;
            let moves = moves.iter().map(|(unit, steps)| {
                let steps = steps.iter().map(|it| step_from(it, view));
                Ok((unit_from(unit, view)?, steps.collect::<PyResult<_>>()?))
            });
            Answer::Order(commander()?, moves.collect::<PyResult<_>>()?)
        }
        "Rally" => Answer::Rally(commander()?, unit()?),
        "MoveCommander" => Answer::MoveCommander(commander()?, object.getattr("to")?.extract()?),
        "Try" => Answer::Try,
        "Respond" => Answer::Respond(word_from(object, "response", &RESPONSES)?),
        "Target" => Answer::Target(unit()?),
        _ => return Err(PyTypeError::new_err(format!("{object:?} is no answer, such as Pass()"))),
    })
}

fn step_from(object: &Object<'_>, view: &View<'_>) -> PyResult<Step> {
    Ok(match &*object.get_type().name()?.to_cow()? {
        "Go" => {
            let pose =
                Pose::along(object.getattr("at")?.extract()?, object.getattr("facing")?.extract()?);
            Step::Go(
                pose.ok_or_else(|| bad_input("a facing needs a direction, as (0, 1) is north"))?,
            )
        }
        "Form" => Step::Form(word_from(object, "formation", &FORMATIONS)?),
        "Charge" => Step::Charge(unit_from(&object.getattr("target")?, view)?),
        _ => return Err(PyTypeError::new_err(format!("{object:?} is no Go, Form or Charge"))),
    })
}

fn unit_from(name: &Object<'_>, view: &View<'_>) -> PyResult<UnitId> {
    embed::find_unit(view, name.extract()?).map_err(raise)
}

/// The one among `all` that this `field` of `object` names.
fn word_from<T: Copy + Display>(object: &Object<'_>, field: &str, all: &[T]) -> PyResult<T> {
    let word: String = object.getattr(field)?.extract()?;
    all.iter().copied().find(|it| it.to_string().eq_ignore_ascii_case(&word)).ok_or_else(|| {
        let known = Vec::from_iter(all.iter().map(|it| format!("`{it}`"))).join(", ");
        bad_input(format!("there is no {field} `{word}`; choose from {known}"))
    })
}
