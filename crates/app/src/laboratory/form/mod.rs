//! A rules file as a form of menus, in which each house rule reads as a sentence.
//!
//! It is made from the declarations of the language's keys, so a new word is in it at once.

mod offers;
mod phrase;
mod piece;
mod place;
mod sentence;

use serde::Serialize;
use serde_json::{Value, json};

use self::offers::Offers;
use self::piece::{MenuItem, MenuRole, Piece};
use self::place::Place;
use engine::input::edit::Edit;
use engine::input::{Header, Key, Measure};
use engine::rules::house::{Body, Effect};
use engine::rules::{FileKeys, HouseRule};
use engine::scenario::Scenario;

/// What each kind of rule is for, and the keys that a new one starts with.
const KINDS: [(&str, &[Key]); 4] = [
    ("When something happens, troops test or react", &[Body::when]),
    ("A roll gets a bonus, a penalty or a re-roll", &[Body::roll, Body::modifier]),
    ("Troops may not, may or must do something", &[Body::forbid]),
    ("Some troops have other ratings or numbers", &[Body::set]),
];

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct RuleForm {
    /// That of its first house rule.
    name: Option<String>,
    rules: Vec<RuleCard>,
    /// A line for each figure that is changed for all troops.
    figures: Vec<Piece>,
    /// The ways to begin another rule, and the menu of the other figures.
    kinds: Vec<MenuItem>,
    other_figures: Piece,
    /// Whether the file says nothing at all.
    empty: bool,
    /// Whether there is a menu in which something must be chosen.
    unfinished: bool,
    /// The file's other keys, which only its text shows.
    unshown: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct RuleCard {
    name: Vec<Piece>,
    lines: Vec<Vec<Piece>>,
    removal: Edit,
}

/// The form of a rules file that is to be tried on `scenario`, if `text` is TOML.
pub(super) fn of(text: &str, scenario: &Scenario) -> Option<RuleForm> {
    let document = json!(text.parse::<toml::Table>().ok()?);
    let file = Place::root(&document);
    let measure =
        document[Header::measure.name].as_str().and_then(Measure::named).unwrap_or_default();
    let offers =
        Offers { scenario, figures: json!(scenario.rules), measure, markers: markers(&document) };
    let list = file.key(FileKeys::house_rule.name);
    let card = |rule: &Place| {
        let name = rule.key(HouseRule::name.name);
        RuleCard {
            name: offers.value(&HouseRule::name, HouseRule::name.kind, &name),
            lines: sentence::lines(&offers, rule),
            removal: rule.remove(),
        }
    };
    let rules = Vec::from_iter(list.items().iter().filter(|it| it.value.is_object()).map(card));

    let (mut figures, mut others) = (Vec::new(), Vec::new());
    let mut shown = vec![
        Header::format.name.into(),
        Header::measure.name.into(),
        FileKeys::house_rule.name.into(),
    ];
    for section in scenario.rules.sections() {
        let Ok([name]) = <[String; 1]>::try_from(section.path) else { continue };
        let (table, title) = (file.key(&name), name.replace('_', " "));
        let keys = || section.values.iter().map(|(key, _)| *key);
        for (key, place) in
            keys().map(|key| (key, table.key(key.name))).filter(|it| it.1.is_given())
        {
            let pieces = Piece::words(&format!("In {title},"))
                .into_iter()
                .chain(offers.reading(key, &place))
                .chain(Piece::words(&format!("({})", key.doc)));
            let label = format!("{name}.{}", key.name);
            figures.push(Piece::Phrase {
                label,
                pieces: pieces.collect(),
                removal: Some(vec![place.remove()]),
            });
        }
        let items = offers.additions(keys(), &table).into_iter();
        others.extend(items.map(|it| MenuItem {
            text: format!("{} ({})", it.text, it.doc),
            group: Some(title.clone()),
            ..it
        }));
        shown.push(name);
    }
    let label = "Change one of the game's own numbers";
    let unshown =
        Vec::from_iter(file.keys().into_iter().map(String::from).filter(|it| !shown.contains(it)));
    let first = list.items().first().and_then(|it| it.value[HouseRule::name.name].as_str());
    Some(RuleForm {
        name: first.map(Into::into),
        empty: rules.is_empty() && figures.is_empty() && unshown.is_empty(),
        unfinished: rules.iter().flat_map(|it| &it.lines).flatten().any(Piece::is_unfinished),
        rules,
        figures,
        kinds: kinds(&offers, &list),
        other_figures: Piece::menu(
            MenuRole::Optional,
            label,
            "One of the game's own numbers changes",
            others,
        ),
        unshown,
    })
}

/// The ways of adding a rule to the `list`.
fn kinds(offers: &Offers<'_>, list: &Place<'_>) -> Vec<MenuItem> {
    // A rule takes the place of any in force that has its name.
    let is_free = |name: &String| {
        list.items().iter().all(|it| it.value[HouseRule::name.name] != *name)
            && offers.scenario.rules.house_rules.iter().all(|it| it.name != *name)
    };
    let mut names =
        ["My rule".to_owned()].into_iter().chain((2..).map(|it| format!("My rule {it}")));
    let name = (HouseRule::name.name, json!(names.find(is_free)));
    let item = |(purpose, keys): (&str, &[Key])| {
        let keys = keys.iter().map(|key| (key.name, offers.start(key)));
        MenuItem::new(purpose, vec![list.add([name.clone()].into_iter().chain(keys).collect())])
    };
    KINDS.map(item).into()
}

/// The name of each marker that is given at any depth of `value`.
fn markers(value: &Value) -> Vec<&str> {
    let inner = value.as_array().into_iter().flatten();
    let inner = inner.chain(value.as_object().into_iter().flat_map(|it| it.values()));
    let mut all = Vec::from_iter(
        value[Effect::mark.name].as_str().into_iter().chain(inner.flat_map(markers)),
    );
    all.sort_unstable();
    all.dedup();
    all
}

#[cfg(test)]
mod tests;
