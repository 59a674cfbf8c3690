//! One house rule as a sentence: what must be in it, in order, and then whatever else it has.

use super::offers::{Offers, Template, name_of};
use super::piece::{MenuItem, MenuRole, Piece};
use super::place::Place;
use engine::input::{Key, Kind};
use engine::rules::HouseRule;
use engine::rules::house::{Body, Circumstance, Condition};

const RULINGS: &[Key] = &[Body::forbid, Body::allow, Body::require];

/// What may follow a test.
const VERDICTS: [Key; 4] = [Body::fail, Body::pass, Body::blunder, Body::table];

/// A rule that is being put into lines.
struct Sentence<'a> {
    offers: &'a Offers<'a>,
    rule: &'a Place<'a>,
    lines: Vec<Vec<Piece>>,
    /// The keys that have their place already.
    placed: Vec<&'static str>,
}

/// The lines of the rule at `rule`, but for its name.
pub(super) fn lines(offers: &Offers<'_>, rule: &Place<'_>) -> Vec<Vec<Piece>> {
    let Some((leader, keys)) = HouseRule::keys_of_kind(|key| rule.key(key.name).is_given()) else {
        return vec![Vec::from_iter(Piece::words("Its text does not say what it does."))];
    };
    let mut sentence =
        Sentence { offers, rule, lines: Vec::new(), placed: vec![HouseRule::name.name] };
    match leader.name {
        name if name == Body::when.name => sentence.trigger(),
        name if name == Body::roll.name => {
            sentence.troops("For troops");
            sentence.one_of(&[Body::roll]);
            sentence.one_of(HouseRule::ADJUSTMENTS);
        }
        name if name == Body::set.name => {
            sentence.troops("For troops");
            sentence.one_of(&[Body::set]);
        }
        _ => {
            sentence.troops("Troops");
            sentence.one_of(RULINGS);
        }
    }
    sentence.finish(keys)
}

impl<'a> Sentence<'a> {
    fn take(&mut self, key: Key) -> Place<'a> {
        self.placed.push(key.name);
        self.rule.key(key.name)
    }

    fn troops(&mut self, opening: &str) {
        let (key, mut line) = (Circumstance::unit, Vec::from_iter(Piece::words(opening)));
        let place = self.take(key);
        if place.keys().is_empty() {
            let items = self.offers.additions(Condition::KEYS, &place);
            line.push(Piece::menu(MenuRole::Optional, "Which troops", "of any kind", items));
        } else {
            line.extend(self.offers.value(&key, key.kind, &place));
        }
        self.lines.push(line);
    }

    /// A line for the one of `keys` that the rule has. Its first words are a menu of the others.
    fn one_of(&mut self, keys: &[Key]) {
        let places = Vec::from_iter(keys.iter().map(|&key| (key, self.take(key))));
        let Some((key, place)) = places.iter().find(|(_, place)| place.is_given()) else {
            let items = self.offers.additions(keys, self.rule);
            return self.lines.push(vec![Piece::menu(
                MenuRole::Wanted,
                "What it does",
                "choose…",
                items,
            )]);
        };
        let mut line = self.offers.reading(key, place);
        if keys.len() > 1 {
            let swap = |(other, to): &(Key, Place)| {
                let is_alike = other.kind.shape() == key.kind.shape();
                let value = if is_alike { place.value.clone() } else { self.offers.start(other) };
                let edits = vec![place.unset(), to.set(value)];
                MenuItem { doc: other.doc, ..MenuItem::new(Template::of(other).with("…"), edits) }
            };
            let opening = line.extract_if(..1, |it| matches!(it, Piece::Words { .. })).next();
            let text = if let Some(Piece::Words { text }) = &opening { text } else { "they" };
            let items =
                places.iter().filter(|(other, _)| other.name != key.name).map(swap).collect();
            line.insert(0, Piece::menu(MenuRole::Chosen, "What it does", text, items));
        }
        self.lines.push(line);
    }

    fn trigger(&mut self) {
        self.troops("When troops");
        self.one_of(&[Body::when]);
        let (test, then) = (self.take(Body::test), self.rule.key(Body::then.name));
        if test.is_given() {
            self.test(&test, &then);
        } else {
            // What followed anyway now follows a failure.
            let fail = self.rule.key(Body::fail.name);
            let mut items = self.offers.choices(&Body::test, Body::test.kind, |it| test.set(it));
            for item in items.iter_mut().filter(|_| then.is_given()) {
                item.edits.extend([then.unset(), fail.set(then.value.clone())]);
            }
            self.lines.push(vec![Piece::menu(
                MenuRole::Optional,
                "The test",
                "with no test",
                items,
            )]);
            self.effects(Body::then, MenuRole::Wanted);
            self.placed.extend(
                VERDICTS.iter().map(|it| it.name).filter(|it| !self.rule.key(it).is_given()),
            );
        }
    }

    fn test(&mut self, test: &Place<'a>, then: &Place<'a>) {
        let verdicts = VERDICTS.map(|key| self.rule.key(key.name));
        let kept =
            verdicts[..2].iter().find(|it| it.is_given()).map(|it| then.set(it.value.clone()));
        let removal = [test].into_iter().chain(&verdicts).map(Place::unset).chain(kept);
        let pieces = self.offers.reading(&Body::test, test);
        let label = name_of(&Body::test);
        self.lines.push(vec![Piece::Phrase { label, pieces, removal: Some(removal.collect()) }]);
        let is_settled = verdicts.iter().any(Place::is_given);
        self.effects(Body::pass, MenuRole::Optional);
        self.effects(Body::fail, if is_settled { MenuRole::Optional } else { MenuRole::Wanted });
        self.placed.extend((!then.is_given()).then_some(Body::then.name));
    }

    /// A line for what follows under `key`, which has this `role` while nothing does.
    fn effects(&mut self, key: Key, role: MenuRole) {
        let place = self.take(key);
        let line = match key.kind.item() {
            Kind::Table(part) if !place.is_given() => {
                let Template { before, .. } = Template::of(&key);
                let text =
                    if role == MenuRole::Wanted { "what happens?" } else { "nothing happens" };
                let items = self.offers.additions_to(part(), &place);
                let menu = Piece::menu(role, before.trim_end_matches([',', ' ']), text, items);
                Piece::words(&before).into_iter().chain([menu]).collect()
            }
            _ => self.offers.reading(&key, &place),
        };
        self.lines.push(line);
    }

    /// Adds the rest of the `keys` that such a rule may have.
    fn finish(mut self, mut keys: Vec<&Key>) -> Vec<Vec<Piece>> {
        keys.retain(|key| !self.placed.contains(&key.name));
        // The conditions are what is most often wanted.
        keys.sort_by_key(|key| Body::KEYS.iter().any(|it| it.name == key.name));
        let given =
            keys.iter().map(|key| (key, self.rule.key(key.name))).filter(|it| it.1.is_given());
        self.lines.extend(given.map(|(key, place)| vec![self.offers.phrase(key, &place)]));
        let (label, items) = ("Add a condition or a limit", self.offers.additions(keys, self.rule));
        self.lines.push(vec![Piece::menu(
            MenuRole::Optional,
            label,
            "add a condition or a limit…",
            items,
        )]);
        self.lines
    }
}
