//! The troops that names on the command line stand for: types, AGE models and rosters.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Error, Result};
use crate::disk;
use app::import::Names;
use app::import::age::Models;
use app::import::roster::{Roster, Troop};
use engine::input::{Loaded, Log, fold, suggest};
use engine::odds::matchup::Contender;
use engine::rules::{Arm, Rules};

/// The rosters among the names, by name, as read under one set of rules.
pub(super) type Rosters<'a> = BTreeMap<&'a str, Roster>;

/// Where one contender's figures are to be found, under whatever rules.
pub(super) enum Pick<'a> {
    Type(String),
    Troop { roster: &'a str, index: usize, name: String },
}

/// Reads each of `names` that is a roster.
pub(super) fn rosters<'a>(
    names: impl Iterator<Item = &'a str>,
    rules: &Rules,
) -> Result<Loaded<Rosters<'a>>> {
    let (log, mut rosters, mut files) = (Log::default(), Rosters::new(), Vec::new());
    for name in names.filter(|name| disk::is_roster(Path::new(name))) {
        if let Some(loaded) = log.take(disk::load_roster(Path::new(name), rules)) {
            rosters.insert(name, loaded.value);
            files.extend(loaded.files);
        }
    }
    Ok(Loaded { files, ..log.finish(Some(rosters))? })
}

/// Every type whose arm `is_wanted`.
pub(super) fn all(rules: &Rules, is_wanted: impl Fn(Arm) -> bool) -> Vec<Pick<'static>> {
    let mut types: Vec<_> = rules.types.iter().filter(|(_, it)| is_wanted(it.arm)).collect();
    types.sort_by_key(|(_, profile)| profile.arm);
    types.into_iter().map(|(name, _)| Pick::Type(name.clone())).collect()
}

/// The troops that `names` stand for. Units with the same name and figures count as one.
pub(super) fn named<'a>(
    names: &'a [String],
    models: &Models,
    rosters: &Rosters<'_>,
) -> Result<Vec<Pick<'a>>> {
    let (mut picks, mut taken) = (Vec::new(), Names::default());
    for name in names {
        let (path, before) = (Path::new(name), picks.len());
        if let Some(Roster { troops, .. }) = rosters.get(name.as_str()) {
            for (index, troop) in troops.iter().enumerate() {
                let is_twin = |it: &Troop| it.name == troop.name && it.profile == troop.profile;
                if !troops[..index].iter().any(is_twin) {
                    let unique = taken.unique(&troop.name);
                    picks.push(Pick::Troop { roster: name, index, name: unique });
                }
            }
        } else if disk::holds_models(path) {
            let found = models.types.iter().filter(|it| it.found_by.iter().any(|by| by == path));
            picks.extend(found.map(|it| Pick::Type(it.key.clone())));
        } else {
            picks.push(Pick::Type(name.clone()));
        }
        if picks.len() == before {
            let help = "leaders and ships do not charge; `sabretache check` says what is in it";
            return Err(Error::usage(format!("`{name}` holds no troops"), help));
        }
    }
    Ok(picks)
}

impl Pick<'_> {
    /// Its figures under `rules`, which are those that `rosters` were read under.
    pub fn contender(&self, rules: &Rules, rosters: &Rosters<'_>) -> Result<Contender> {
        let (name, profile) = match self {
            Self::Troop { roster, index, name } => {
                let troop = rosters[roster].troops.get(*index);
                let changed = || Error::failed(format!("`{roster}` changed while it was in use"));
                (name, &troop.ok_or_else(changed)?.profile)
            }
            Self::Type(name) => rules.types.get_key_value(&fold(name)).ok_or_else(|| {
                let help = suggest(name, rules.types.keys());
                Error::usage(format!("there is no troop type `{name}`"), help)
            })?,
        };
        Ok(Contender { name: name.clone(), profile: *profile })
    }
}
