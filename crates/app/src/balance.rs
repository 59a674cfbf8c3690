//! A scenario that is to be balanced: its dials, and its text once they are set.

use std::sync::Arc;

use crate::report::changes::{self, Change};
use engine::input::{Problems, Source};
use engine::rules::Layers;
use engine::scenario::Scenario;
use lab::balance::{Dial, Setting};

/// A scenario's text, under the rules and settings that it was given.
pub struct Subject {
    pub source: Source,
    pub layers: Layers,
    /// What those load to.
    pub scenario: Arc<Scenario>,
}

/// The file of a scenario with some settings.
pub enum Rewritten {
    /// Its own text with those lines changed. It is to be played under the same rules files.
    Edited(String),
    /// All of it written anew with its rules, since the settings could not be put in its own text.
    Whole(String),
}

impl Subject {
    /// The scenario with `settings` too.
    ///
    /// # Errors
    ///
    /// If it is not sound with them.
    pub fn with(&self, settings: &[Setting]) -> Result<Arc<Scenario>, Problems> {
        Ok(Scenario::load(&self.source, &self.layers_with(settings)?)?.value)
    }

    fn layers_with(&self, settings: &[Setting]) -> Result<Layers, Problems> {
        settings.iter().try_fold(self.layers.clone(), |layers, (path, value)| {
            let setting = Source::setting(&format!("{path}={value}"))?;
            Ok(layers.with(Source { name: "--vary".into(), ..setting }))
        })
    }

    /// The dials that take `path` through `values`, each leading away from the value that it has.
    ///
    /// # Errors
    ///
    /// If the scenario is not sound with one of them.
    pub fn dials(&self, path: &str, values: &[String]) -> Result<Vec<Dial>, Problems> {
        let setting = |value: &String| vec![(path.to_owned(), value.clone())];
        let (mut others, mut present) = (Vec::new(), None);
        for value in values {
            let (changed, number) = (self.with(&setting(value))?, value.parse::<f64>().ok());
            if changed == self.scenario {
                present = number;
            } else {
                present = present.or_else(|| self.changes(&changed).iter().find_map(|it| it.was));
                others.push((number, value));
            }
        }
        let dial = |values: &[(_, &String)]| {
            Dial::new(path, None, 1.0, values.iter().map(|it| setting(it.1)))
        };
        if others.iter().any(|(number, _)| number.is_none()) {
            return Ok(others.chunks(1).map(dial).collect());
        }
        others.sort_by(|one, other| one.0.unwrap_or(0.0).total_cmp(&other.0.unwrap_or(0.0)));
        let (mut lower, higher): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|it| it.0 < present);
        lower.reverse();
        Ok(vec![dial(&lower), dial(&higher)])
    }

    /// What `settings` come to, as clauses.
    pub fn describe(&self, settings: &[Setting]) -> Vec<String> {
        let changes =
            |settings| self.with(settings).map(|it| self.changes(&it)).unwrap_or_default();
        let unsaid = settings.chunks(1).filter(|it| changes(it).is_empty());
        let unsaid = unsaid.flatten().map(|(path, value)| format!("{path} is {value}"));
        changes(settings).into_iter().map(|it| it.words).chain(unsaid).collect()
    }

    fn changes(&self, changed: &Scenario) -> Vec<Change> {
        let rules = changed.rules.changes_from(&self.scenario.rules).into_iter().map(|it| {
            let [old, new] =
                it.key.show_apart([&it.standard, &it.value], changed.rules.display_measure);
            Change {
                words: format!("{} is {new}, not {old}", it.name()),
                was: it.standard.as_f64(),
            }
        });
        changes::between(&self.scenario, changed).into_iter().chain(rules).collect()
    }

    /// The file with `settings`, and those that it was given. `place` makes a source of a text as
    /// it would be where it is to be saved.
    ///
    /// # Errors
    ///
    /// If it is not sound with them.
    pub fn rewritten(
        &self,
        settings: &[Setting],
        place: impl Fn(&str) -> Source,
    ) -> Result<Rewritten, Problems> {
        let wanted = self.with(settings)?;
        let (source, layers) = Scenario::edited(&self.source, &self.layers_with(settings)?)?;
        let (rules, files) = layers.split(|key| !key.is_empty());
        let edited = rules.iter().try_fold(source, |it, rule| Scenario::with_own_rule(&it, rule));
        let is_true = |it: &Source| {
            Scenario::load(&place(&it.text), &files).is_ok_and(|it| it.value == wanted)
        };
        Ok(edited
            .filter(is_true)
            .map_or_else(|| Rewritten::Whole(wanted.to_toml()), |it| Rewritten::Edited(it.text)))
    }
}
