//! A matchup as a table, as records for a spreadsheet, as JSON and as heat maps.

use std::ops::Range;

use serde_json::{Value, json};
use strum::VariantArray;

use super::figures::percent;
use super::html;
use super::odds::{joined, unit_interval};
use engine::battle::Response;
use engine::odds::matchup::{Chance, Clash, Matchup, Pair, Variant};

/// A matchup, with what was asked of it.
pub struct Grid<'a> {
    pub matchup: &'a Matchup,
    /// The conditions, but for what was varied.
    pub base: &'a Variant,
    /// The key that was varied, and its value in each variant.
    pub varied: Option<(&'a str, &'a [String])>,
}

impl Grid<'_> {
    /// What holds for every charge, in sentences.
    pub fn conditions(&self) -> Vec<String> {
        let key = self.varied.map(|(key, _)| key);
        let ground = match self.base.trench {
            _ if key == Some("trench") => "in a trench of each level".into(),
            0 => "in the open".into(),
            level => format!("in a trench of level {level}"),
        };
        let mut lines =
            vec![format!("One round, fresh troops, front to front, the defender {ground}.")];
        lines.push(match self.base.response {
            Some(Response::Stand) => "Each defender stands.".into(),
            Some(response) => format!("Each defender responds with `{response}`, or else stands."),
            None => "Each defender gives its best response.".into(),
        });
        if self.base.offence != 0 && key != Some("offence") {
            lines.push(format!("Both commanders have an offence of {}.", self.base.offence));
        }
        let changes = self.base.rules.changes().into_iter();
        lines.extend(changes.filter(|it| it.troop_type().is_none() || !it.standard.is_null()).map(
            |it| {
                let value = it.key.show(&it.value, self.base.rules.display_measure);
                format!("{} is {value}.", it.name())
            },
        ));
        lines
    }

    /// What a reader needs to know of the figures, in sentences.
    pub fn notes(&self) -> Vec<String> {
        let mut notes =
            vec!["A unit breaks if it ends retreating, routed or eliminated.".to_owned()];
        let mut runs = self.matchup.pairs.iter().flat_map(|pair| &pair.runs);
        if let Some((key, _)) = self.varied
            && runs.any(|(values, _)| values.len() > 1)
        {
            notes.push(format!("Values of {key} that are shown together give the same odds."));
        }
        let errors = self.matchup.clashes().filter_map(|clash| clash.error);
        notes.extend(errors.reduce(f64::max).map(|error| {
            let points = error * 100.0;
            format!("Some were sampled, and are within {points:.2} points 19 times in 20.")
        }));
        notes
    }

    /// Headings, and a row for each pair and each run of values that give it the same odds.
    pub fn table(&self) -> (Vec<&str>, Vec<Vec<String>>) {
        let (chances, key) = (self.telling_chances(), self.varied.map(|(key, _)| key));
        let has_response = self.base.response != Some(Response::Stand);
        let mut headings = vec!["attacker", "defender"];
        headings.extend(key.into_iter().chain(has_response.then_some("response")));
        headings.extend(chances.iter().map(|&chance| words(chance).0));

        let mut rows = Vec::new();
        for pair in &self.matchup.pairs {
            for (values, clash) in &pair.runs {
                let mut row = vec![pair.attacker.clone(), pair.defender.clone()];
                row.extend(self.label(values));
                if let Ok(clash) = clash {
                    row.extend(has_response.then(|| clash.response.to_string()));
                    row.extend(chances.iter().map(|&chance| percent(clash.chance(chance))));
                } else {
                    row[1] += " (cannot be charged by it)";
                }
                rows.push(row);
            }
        }
        (headings, rows)
    }

    /// Headings, and then a record for each pair and value. Names go through `as_text`.
    pub fn records(&self, as_text: fn(&str) -> String) -> Vec<Vec<String>> {
        let mut headings = vec!["attacker".to_owned(), "defender".to_owned()];
        headings.extend(self.varied.map(|(key, _)| as_text(key)));
        headings.extend(["allowed", "response", "exact"].map(String::from));
        headings.extend(Chance::VARIANTS.iter().map(|it| <&str>::from(it).to_owned()));
        let mut records = vec![headings];
        for (pair, value, _, clash) in self.cells() {
            let mut record = vec![as_text(&pair.attacker), as_text(&pair.defender)];
            let is_number = |value: &str| value.parse::<f64>().is_ok();
            record.extend(value.map(|it| if is_number(it) { it.to_owned() } else { as_text(it) }));
            record.push(clash.is_ok().to_string());
            if let Ok(clash) = clash {
                record.extend([clash.response.to_string(), clash.error.is_none().to_string()]);
                let chances = Chance::VARIANTS.iter().map(|&it| unit_interval(clash.chance(it)));
                record.extend(chances.map(|chance| format!("{chance:.12}")));
            }
            record.resize(records[0].len(), String::new());
            records.push(record);
        }
        records
    }

    /// The answer to `matchup --json`.
    pub fn json(&self) -> Value {
        let typed = |text: &str| serde_json::from_str(text).unwrap_or_else(|_| json!(text));
        let cells = self.cells().map(|(pair, value, run, clash)| {
            let names = json!({ "attacker": pair.attacker, "defender": pair.defender });
            let varied = value.zip(self.varied).map(|(value, (_, values))| {
                let ends = [run.start, run.end - 1].map(|index| typed(&values[index]));
                json!({ "value": typed(value), "same_odds": ends })
            });
            let odds = match clash {
                Ok(clash) => {
                    let chances = Chance::VARIANTS
                        .iter()
                        .map(|it| (<&str>::from(it), unit_interval(clash.chance(*it))));
                    let facts = json!({
                        "allowed": true,
                        "response": clash.response.to_string(),
                        "exact": clash.error.is_none(),
                        "error": clash.error.unwrap_or(0.0),
                    });
                    joined([facts, chances.collect()])
                }
                Err(reason) => json!({ "allowed": false, "reason": reason }),
            };
            joined([names].into_iter().chain(varied).chain([odds]))
        });
        json!({ "vary": self.varied.map(|(key, _)| key), "matchups": cells.collect::<Value>() })
    }

    /// A page with a heat map of each chance.
    pub fn html(&self) -> String {
        let columns: Vec<_> = match self.varied {
            Some((_, values)) => values.iter().collect(),
            None => self.base.defenders.iter().map(|it| &it.name).collect(),
        };
        let map = |chance| json!({ "title": words(chance).1, "rows": self.heat_rows(chance) });
        let (shock, melee): (Vec<_>, Vec<_>) = self
            .telling_chances()
            .into_iter()
            .partition(|it| matches!(it, Chance::Shock | Chance::Countered | Chance::TrenchLost));
        let part = |(title, chances): (&str, Vec<_>)| json!({ "title": title, "maps": chances.into_iter().map(map).collect::<Value>() });
        let values = json!({
            "conditions": self.conditions(),
            "notes": self.notes(),
            "key": self.varied.map(|(key, _)| key),
            "columns": columns,
            "parts": ([("Shock", shock), ("Melee", melee)].map(part)),
        });
        html::render("matchup.html", &values)
    }

    /// A row for each attacker or, if a key is varied, for each pair.
    fn heat_rows(&self, chance: Chance) -> Value {
        let cell = |pair: &Pair, (values, clash): &(Range<usize>, Result<Clash, String>)| {
            let (heat, text, tip) = match clash {
                Ok(clash) => {
                    let chance = clash.chance(chance);
                    (chance, percent(chance), format!("Response: {}", clash.response))
                }
                Err(reason) => (0.0, "–".into(), reason.clone()),
            };
            json!({
                "label": self.label(values).unwrap_or_else(|| pair.defender.clone()),
                "span": values.len(),
                "heat": (heat * 100.0).round() as u8,
                "text": text,
                "tip": tip,
            })
        };
        let pairs_in_row = if self.varied.is_some() { 1 } else { self.base.defenders.len().max(1) };
        let row = |pairs: &[Pair]| {
            let Pair { attacker, defender, .. } = &pairs[0];
            let name =
                self.varied.map_or(attacker.clone(), |_| format!("{attacker} on {defender}"));
            let cells = pairs.iter().flat_map(|pair| pair.runs.iter().map(|it| cell(pair, it)));
            json!({ "name": name, "cells": cells.collect::<Value>() })
        };
        self.matchup.pairs.chunks(pairs_in_row).map(row).collect()
    }

    /// Each pair at each value, with the run of values that give the same odds.
    fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        let runs =
            self.matchup.pairs.iter().flat_map(|pair| pair.runs.iter().map(move |it| (pair, it)));
        runs.flat_map(move |(pair, (run, clash))| {
            let value = move |index: usize| self.varied.map(|(_, values)| values[index].as_str());
            run.clone().map(move |index| (pair, value(index), run, clash))
        })
    }

    /// The chances worth showing: contact only if it can fail, a trench only if it can fall.
    fn telling_chances(&self) -> Vec<Chance> {
        let any = |chance, test: fn(f64) -> bool| {
            self.matchup.clashes().any(|it| test(it.chance(chance)))
        };
        let is_telling = |&chance: &Chance| match chance {
            Chance::Contact => any(chance, |it| it < 1.0 - 1e-9),
            Chance::TrenchLost => any(chance, |it| it > 0.0),
            _ => true,
        };
        Chance::VARIANTS.iter().copied().filter(is_telling).collect()
    }

    /// A run of the varied key's values, as in "20" or "19 to 25".
    fn label(&self, run: &Range<usize>) -> Option<String> {
        Some(match &self.varied?.1[run.clone()] {
            [first, _, .., last] => format!("{first} to {last}"),
            few => few.join(", "),
        })
    }
}

type Cell<'a> = (&'a Pair, Option<&'a str>, &'a Range<usize>, &'a Result<Clash, String>);

/// The heading of a column, and the title of a heat map.
fn words(chance: Chance) -> (&'static str, &'static str) {
    match chance {
        Chance::Contact => ("contact", "The charge goes in"),
        Chance::Shock => ("shock", "The attacker passes its shock test"),
        Chance::Countered => ("countered", "It passes, but is countercharged"),
        Chance::TrenchLost => ("trench lost", "The trench loses a level"),
        Chance::Win => ("win", "The attacker wins the round"),
        Chance::Draw => ("draw", "The round is drawn"),
        Chance::Lose => ("lose", "The attacker loses the round"),
        Chance::DefenderBreaks => ("def. breaks", "The defender breaks"),
        Chance::AttackerBreaks => ("att. breaks", "The attacker breaks"),
    }
}
