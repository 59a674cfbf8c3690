//! Giving things that share a name each one of its own.

use std::collections::HashMap;

use engine::input::{MAX_NAME, fold};

/// The names that are taken, with the last number that was added to each.
#[derive(Default)]
pub struct Names(HashMap<String, usize>);

impl Names {
    /// `name` or, if that is taken in any spelling, `name 2`, `name 3` and so on.
    pub fn unique(&mut self, name: &str) -> String {
        let name: String = name.chars().take(MAX_NAME - 10).collect();
        let name = name.trim();
        let mut number = self.0.get(&fold(name)).copied().unwrap_or(1);
        let mut unique = name.to_owned();
        while self.0.contains_key(&fold(&unique)) {
            number += 1;
            unique = format!("{name} {number}");
        }
        self.0.insert(fold(&unique), 1);
        self.0.insert(fold(name), number);
        unique
    }
}
