//! Random edits to random files, in which every part is written in a style of its own.
//!
//! Each part has an id such as `<7>`, which is in all its values and all its comments.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::SplitMix64;
use serde_json::{Value as Json, json};

use super::{add, edited, remove, set};
use crate::dice::Stream;

struct Author {
    rng: SplitMix64,
    parts: usize,
}

impl Author {
    fn id(&mut self) -> String {
        self.parts += 1;
        format!("<{}>", self.parts)
    }

    fn maybe(&mut self, text: String) -> String {
        if self.rng.random() { text } else { String::new() }
    }

    fn above(&mut self, id: &str) -> String {
        self.maybe(format!("# above {id}\n"))
    }

    fn beside(&mut self, id: &str) -> String {
        self.maybe(format!("  # beside {id}"))
    }

    fn keys(&mut self, id: &str) -> Vec<String> {
        let at = *["['ID', 2.0]", "[ 'ID',2, ]", "[\n 'ID', # inside ID\n 2\n]"]
            .choose(&mut self.rng)
            .unwrap();
        let keys = ["name = 'ID'", "led.by=\"ID\"", &format!("\"at\" = {at}"), "led . on = 'ID'"];
        let keys = keys.map(|key| key.replace("ID", id));
        keys[..self.rng.random_range(3..=4)].to_vec()
    }

    /// `keys` on lines of their own.
    fn lines(&mut self, id: &str, keys: &[String], [before, after]: [&str; 2]) -> String {
        let line = |key| format!("{before}{key}{after}{}\n", self.maybe(format!(" # inside {id}")));
        keys.iter().map(line).collect()
    }

    /// A part in braces, with the `lists` that are within it.
    fn braces(&mut self, id: &str, lists: &[&str]) -> String {
        let mut keys = self.keys(id);
        if let [key, lists @ ..] = lists {
            keys.push(format!("{key} = {}", self.array(lists)));
        }
        if self.rng.random_ratio(1, 4) {
            format!("{{\n{}}}", self.lines(id, &keys, ["\t", ","]))
        } else {
            format!("{{ {} }}", keys.join(", "))
        }
    }

    fn array(&mut self, lists: &[&str]) -> String {
        let (count, style) = (self.rng.random_range(0..4), self.rng.random_range(0..4));
        let item = |index| {
            let (id, is_last) = (self.id(), index + 1 == count);
            let (above, table, beside) =
                (self.above(&id), self.braces(&id, lists), self.beside(&id));
            match style {
                0 => format!("{table}{}", if is_last { "" } else { ", " }),
                1 => format!("\n{above}  {table}{}{beside}", if is_last { "" } else { "," }),
                2 => format!("\n{above}  {table},{beside}"),
                _ => format!("\n{} {table}{beside}", if index == 0 { "" } else { "," }),
            }
        };
        format!(
            "[{}{}]",
            (0..count).map(item).collect::<String>(),
            if style > 0 { "\n" } else { "" }
        )
    }

    /// The list at `path`, below the keys of a table that has a heading.
    fn list(&mut self, path: &str, lists: &[&str]) -> String {
        let (key, id) = (path.rsplit('.').next().unwrap(), self.id());
        match self.rng.random_range(0..8) {
            0 => {
                let (above, table) = (self.above(&id), self.braces(&id, lists));
                format!("{above}{key} = {table}{}\n", self.beside(&id))
            }
            1 if lists.is_empty() => {
                let keys = self.keys(&id);
                self.lines(&id, &keys, [&format!("{key}."), ""])
            }
            2 => self.section(&format!("[{path}]"), path, lists),
            3..6 => format!("{key} = {}\n", self.array(lists)),
            _ => (0..self.rng.random_range(0..4))
                .map(|_| self.section(&format!("[[{path}]]"), path, lists))
                .collect(),
        }
    }

    fn section(&mut self, heading: &str, path: &str, lists: &[&str]) -> String {
        let id = self.id();
        let gap = *["", "\n", "\n# ---- banner\n", "\n# banner\n\n"].choose(&mut self.rng).unwrap();
        let (above, beside, keys) = (self.above(&id), self.beside(&id), self.keys(&id));
        let lines = self.lines(&id, &keys, ["  ", ""]);
        let within = match lists {
            [key, lists @ ..] => self.list(&format!("{path}.{key}"), lists),
            [] => self.maybe(format!("# inside {id}\n\n")),
        };
        format!("{gap}{above}{heading}{beside}\n{lines}{within}")
    }

    /// An edit to `file`, which is made there too, and the part that it is about.
    fn edit(&mut self, file: &mut Json) -> (Json, Json) {
        let new = json!({ "name": self.id(), "at": [1, 2], "led": { "by": "me" } });
        let brigades = file["brigade"].as_array_mut().unwrap();
        if brigades.is_empty() || self.rng.random_ratio(1, 8) {
            brigades.push(new.clone());
            return (add(json!(["brigade"]), new), Json::Null);
        }
        let [from, to] = [(); 2].map(|()| self.rng.random_range(0..brigades.len()));
        if self.rng.random_ratio(1, 8) {
            return (remove(json!(["brigade", from])), brigades.remove(from));
        }
        let units = brigades[from]["unit"].as_array_mut().unwrap();
        if units.is_empty() || self.rng.random_ratio(1, 6) {
            units.push(new.clone());
            return (add(json!(["brigade", from, "unit"]), new), Json::Null);
        }
        let index = self.rng.random_range(0..units.len());
        let (unit, old) = (units[index].clone(), &mut units[index]);
        let path = |keys: &[&str]| {
            let steps = [json!("brigade"), json!(from), json!("unit"), json!(index)];
            Json::from_iter(steps.into_iter().chain(keys.iter().map(|key| json!(key))))
        };
        let edit = match self.rng.random_range(0..7) {
            0 => {
                old["at"][1] = json!(7.5);
                set(path(&["at"]), old["at"].clone())
            }
            1 => {
                old["led"]["staff"] = json!(9);
                set(path(&["led", "staff"]), json!(9))
            }
            2 => {
                old["led"].as_object_mut().unwrap().shift_remove("by");
                remove(path(&["led", "by"]))
            }
            3 => {
                old["at"].as_array_mut().unwrap().insert(1, json!(3));
                json!({ "op": "add", "path": path(&["at"]), "value": 3, "after": 0 })
            }
            4 => {
                units.remove(index);
                remove(path(&[]))
            }
            _ => {
                units.remove(index);
                brigades[to]["unit"].as_array_mut().unwrap().push(unit.clone());
                json!({ "op": "move", "path": path(&[]), "to": ["brigade", to, "unit"] })
            }
        };
        (edit, unit)
    }
}

/// `table` with its `lists` as real lists, however they were written.
fn with_lists(mut table: Json, lists: &[&str]) -> Json {
    if let [key, lists @ ..] = lists {
        let items = match table[key].take() {
            Json::Null => Vec::new(),
            Json::Array(items) => items,
            lone => vec![lone],
        };
        table[key] = items.into_iter().map(|item| with_lists(item, lists)).collect();
    }
    table
}

fn meaning(text: &str) -> Json {
    with_lists(json!(text.parse::<toml::Table>().unwrap()), &["brigade", "unit"])
}

fn ids(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('<').map(|(at, _)| &text[at..=at + text[at..].find('>').unwrap()])
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments =
        Vec::from_iter(text.lines().filter_map(|line| Some(&line[line.find('#')?..])));
    comments.sort_unstable();
    comments
}

/// Each comment above or beside a part is next to that part, whose first value is its name.
fn check_comments_are_in_place(text: &str) -> Result<(), String> {
    let mut code = String::new();
    let mut expected = Vec::new();
    for line in text.lines() {
        let (before, comment) = line.split_once('#').unwrap_or((line, ""));
        code += before;
        let mut depth = 0;
        let opens_last_table = |&(_, brace): &(usize, &str)| {
            depth += if brace == "}" { 1 } else { -1 };
            depth == 0
        };
        let start = match comment.split_whitespace().next() {
            Some("beside") if before.contains('}') => {
                code.rmatch_indices(['{', '}']).find(opens_last_table).unwrap().0
            }
            Some("above" | "beside") => code.len(),
            _ => continue,
        };
        expected.push((start, comment));
    }
    let is_misplaced =
        |(start, comment): &&(usize, &str)| ids(&code[*start..]).next() != ids(comment).next();
    expected.iter().find(is_misplaced).map_or(Ok(()), |(_, it)| Err(format!("misplaced: {it}")))
}

/// The text of the parts other than `about` is in `new` as it was in `old`, and in the same order.
fn check_the_rest_is_untouched(old: &str, mut new: &str, about: &[&str]) -> Result<(), String> {
    let pieces = old.split(['\n', '#', '{', '}']).map(|it| it.trim_matches([' ', ',', ']']));
    for piece in pieces.filter(|it| ids(it).next().is_some_and(|id| !about.contains(&id))) {
        let at = new.find(piece).ok_or_else(|| format!("lost or moved: {piece}"))?;
        new = &new[at + piece.len()..];
    }
    Ok(())
}

fn check(old: &str, edit: &Json, about: &str, expected: Json) -> Result<String, String> {
    let new = edited(old, json!([edit])).ok_or("refused")?;
    let with_new = |complaint: String| format!("{complaint}\n{new}");
    if meaning(&new) != with_lists(expected, &["brigade", "unit"]) {
        return Err(with_new("wrong values".into()));
    }
    let mut about: Vec<_> = ids(about).collect();
    let may_go =
        |comment: &&str| edit["op"] == "remove" && ids(comment).any(|id| about.contains(&id));
    let [before, after] = [old, &new]
        .map(|text| Vec::from_iter(comments(text).into_iter().filter(|comment| !may_go(comment))));
    if before != after {
        return Err(with_new("the comments differ".into()));
    }
    // A lone unit in dotted keys must be rewritten when it gets a neighbour.
    let dotted = old.lines().filter(|line| line.starts_with("unit.name") && !new.contains(line));
    about.extend(dotted.flat_map(ids));
    check_the_rest_is_untouched(old, &new, &about).map_err(with_new)?;
    check_comments_are_in_place(&new).map_err(with_new)?;
    Ok(new)
}

#[test]
fn an_edit_changes_only_what_it_is_about_in_any_style() {
    for seed in crate::testing::seeds(1000) {
        let mut author = Author { rng: Stream::new(seed).generator(), parts: 0 };
        let mut text = format!("# banner\nturns = 8\n{}", author.list("brigade", &["unit"]));
        for _ in 0..4 {
            let mut expected = meaning(&text);
            let (edit, about) = author.edit(&mut expected);
            text = check(&text, &edit, &about.to_string(), expected)
                .unwrap_or_else(|complaint| panic!("seed {seed}: {edit} in\n{text}\n{complaint}"));
        }
    }
}
