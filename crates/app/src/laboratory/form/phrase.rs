//! Any key and its value, as words and controls.

use serde_json::{Value, json};

use super::offers::{Offers, Template, name_of, takes_figures};
use super::piece::{Blank, MenuItem, MenuRole, Piece};
use super::place::Place;
use engine::input::edit::Edit;
use engine::input::{Key, Kind, Part, is_same_word};
use engine::rules::house::describe::in_a_menu;

impl Offers<'_> {
    /// What `key` says of the value at `place`, with a way to take it out unless it is required.
    pub fn phrase(&self, key: &Key, place: &Place) -> Piece {
        let removal = key.required.is_none().then(|| vec![place.remove()]);
        Piece::Phrase { label: name_of(key), pieces: self.reading(key, place), removal }
    }

    /// The same with no such way.
    pub fn reading(&self, key: &Key, place: &Place) -> Vec<Piece> {
        let template = Template::of(key);
        let value = match (template.readings, place.value.as_bool()) {
            (Some([on, off]), Some(is_on)) => {
                let items = [(on, true), (off, false)]
                    .map(|(text, value)| MenuItem::new(text, vec![place.set(value.into())]));
                let text = if is_on { on } else { off };
                vec![Piece::menu(MenuRole::Chosen, &name_of(key), text, items.into())]
            }
            (None, Some(is_on)) if !template.has_value => {
                Vec::from_iter(Piece::words(if is_on { "" } else { "(switched off)" }))
            }
            _ => self.value(key, key.kind, place),
        };
        Piece::words(&template.before)
            .into_iter()
            .chain(value)
            .chain(Piece::words(&template.after))
            .collect()
    }

    /// The controls of a value of `kind`, which is that of `key` or a part of it.
    pub fn value(&self, key: &Key, kind: Kind, place: &Place) -> Vec<Piece> {
        match (kind, place.value) {
            (Kind::AnyOf(_), _) => self.list(key, kind.item(), "or", place),
            (Kind::List(_) | Kind::Words(..) | Kind::Tables(_), _) => {
                self.list(key, kind.item(), "and", place)
            }
            (Kind::Table(part), Value::Object(_) | Value::Null) => self.table(key, part(), place),
            (Kind::ByName(kind), Value::Object(_)) => self.by_name(key, *kind, place),
            (Kind::Either(_, table), Value::Object(_)) => self.value(key, *table, place),
            (_, Value::Array(_)) => {
                place.items().iter().map(|it| self.plain(key, kind, it)).collect()
            }
            (Kind::Length(..), Value::Number(_)) => {
                let measure = Piece::words(&self.measure.to_string());
                [self.plain(key, kind, place)].into_iter().chain(measure).collect()
            }
            _ => vec![self.plain(key, kind, place)],
        }
    }

    fn list(&self, key: &Key, kind: Kind, conjunction: &str, place: &Place) -> Vec<Piece> {
        if !place.is_given() {
            return self.value(key, kind, place);
        }
        let (items, mut pieces) = (place.items(), Vec::new());
        for item in &items {
            pieces.extend(Piece::words(if pieces.is_empty() { "" } else { conjunction }));
            let own = self.value(key, kind, item);
            match items.len() {
                1 => pieces.extend(own),
                _ => pieces.push(Piece::Phrase {
                    label: name_of(key),
                    pieces: own,
                    removal: Some(vec![item.remove()]),
                }),
            }
        }
        let group = Some(format!("{conjunction} also"));
        let also = |it: MenuItem| MenuItem {
            text: format!("{conjunction} {}", it.text),
            group: group.clone(),
            ..it
        };
        let mut more =
            Vec::from_iter(self.choices(key, kind, |it| place.add(it)).into_iter().map(also));
        if more.is_empty() {
            let edits = vec![place.add(self.start_of(key, kind))];
            more.push(MenuItem::new(format!("{conjunction}, apart from that…"), edits));
        }
        // They go at the end of the item's own menu, if there is only that.
        if let Some(Piece::Menu(menu)) = pieces.last_mut() {
            menu.items.extend(more);
        } else {
            let (label, text) = (format!("Add to {}", name_of(key)), format!("{conjunction}…"));
            pieces.push(Piece::menu(MenuRole::Optional, &label, &text, more));
        }
        pieces
    }

    /// A table, which need not be there yet.
    fn table(&self, key: &Key, part: Part, place: &Place) -> Vec<Piece> {
        let given = part.keys().map(|key| (key, place.key(key.name))).filter(|it| it.1.is_given());
        let mut pieces = Vec::from_iter(given.map(|(key, place)| self.phrase(key, &place)));
        let (role, text) = match pieces.is_empty() {
            true => (MenuRole::Wanted, "choose…"),
            false => (MenuRole::Optional, "and…"),
        };
        let label = format!("Add to {}", name_of(key));
        pieces.push(Piece::menu(role, &label, text, self.additions_to(part, place)));
        pieces
    }

    /// A table under names of the writer's choosing: kinds of terrain, or else markers.
    fn by_name(&self, key: &Key, kind: Kind, place: &Place) -> Vec<Piece> {
        let entry = |name: &str| {
            let place = place.key(name);
            let pieces = Piece::words(name).into_iter().chain(self.value(key, kind, &place));
            Piece::Phrase {
                label: name.into(),
                pieces: pieces.collect(),
                removal: Some(vec![place.remove()]),
            }
        };
        let mut pieces = Vec::from_iter(place.keys().into_iter().map(entry));
        let names = self.names_under(key).into_iter().filter(|it| !place.key(it).is_given());
        let items = names.map(|it| MenuItem {
            doc: key.doc,
            ..MenuItem::new(&it, vec![place.key(&it).set(self.start_of(key, kind))])
        });
        let role = if pieces.is_empty() { MenuRole::Wanted } else { MenuRole::Optional };
        pieces.push(Piece::menu(
            role,
            &format!("Add to {}", name_of(key)),
            "which…",
            items.collect(),
        ));
        pieces
    }

    fn plain(&self, key: &Key, kind: Kind, place: &Place) -> Piece {
        let text = place.value.as_str().map_or_else(|| place.value.to_string(), str::to_owned);
        let (label, words) = (name_of(key), self.words(key, kind));
        if words.is_empty() {
            let (figure, offered) = (takes_figures(kind), self.suggestions(key, kind));
            return Piece::Blank(Blank {
                label,
                doc: key.doc,
                path: place.path.clone(),
                text,
                figure,
                offered,
            });
        }
        let chosen = words.iter().find(|word| is_same_word(word, &text));
        let text = chosen.map_or(text.clone(), |word| in_a_menu(key, word));
        Piece::menu(MenuRole::Chosen, &label, &text, self.choices(key, kind, |it| place.set(it)))
    }

    /// An item for each word of `kind`, and one for the table that may stand in place of a word.
    pub fn choices(&self, key: &Key, kind: Kind, edit: impl Fn(Value) -> Edit) -> Vec<MenuItem> {
        let words = self.words(key, kind).into_iter();
        let words = words.map(|it| MenuItem::new(in_a_menu(key, &it), vec![edit(json!(it))]));
        let table = matches!(kind, Kind::Either(..));
        words
            .chain(
                table.then(|| MenuItem::new("roll dice of their own", vec![edit(self.start(key))])),
            )
            .collect()
    }
}
