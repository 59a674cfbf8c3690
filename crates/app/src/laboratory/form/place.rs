//! A place in a rules file, and the edits that can be made there.

use serde_json::Value;

use engine::input::edit::{Edit, PathStep};

#[derive(Clone)]
pub(super) struct Place<'a> {
    pub path: Vec<PathStep>,
    /// Null if nothing is there.
    pub value: &'a Value,
    /// How much of the path leads to what goes if this does, so that nothing is left empty.
    reach: usize,
}

impl<'a> Place<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { path: Vec::new(), value, reach: 0 }
    }

    pub fn key(&self, name: &str) -> Self {
        let is_alone = self.keys().len() == 1 && !self.path.is_empty();
        self.inner(PathStep::Key(name.into()), &self.value[name], is_alone)
    }

    /// Those of a table, in the order of the file.
    pub fn keys(&self) -> Vec<&'a str> {
        self.value.as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect()
    }

    /// Those of a list. Any other value is a list of one.
    pub fn items(&self) -> Vec<Self> {
        match self.value {
            Value::Null => Vec::new(),
            Value::Array(items) => (items.iter().enumerate())
                .map(|(index, item)| self.inner(PathStep::Index(index), item, items.len() == 1))
                .collect(),
            _ => vec![self.clone()],
        }
    }

    fn inner(&self, step: PathStep, value: &'a Value, is_alone: bool) -> Self {
        let path = Vec::from_iter(self.path.iter().cloned().chain([step]));
        Self { reach: if is_alone { self.reach } else { path.len() }, path, value }
    }

    pub fn is_given(&self) -> bool {
        !self.value.is_null()
    }

    pub fn set(&self, value: Value) -> Edit {
        Edit::Set { path: self.path.clone(), value }
    }

    pub fn add(&self, value: Value) -> Edit {
        Edit::Add { path: self.path.clone(), value, after: None }
    }

    /// Takes it out, and no more.
    pub fn unset(&self) -> Edit {
        Edit::Remove { path: self.path.clone() }
    }

    /// Takes it out, with whatever holds nothing else.
    pub fn remove(&self) -> Edit {
        Edit::Remove { path: self.path[..self.reach].to_vec() }
    }
}
