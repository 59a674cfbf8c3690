//! How one scenario differs from another, in plain words.

use engine::input::{counted, joined, values_of};
use engine::rules::Profile;
use engine::scenario::{BrigadeId, Commander, Scenario, SideId};

/// One way in which they differ.
pub struct Change {
    /// A clause with no capital of its own, such as "the game lasts 9 turns, not 8".
    pub words: String,
    /// The figure before the change, if it is one.
    pub was: Option<f64>,
}

impl Change {
    /// "`lead` `new`, not `old`", if the two differ.
    fn of<T: PartialEq + Copy + Into<f64>>(
        [old, new]: [T; 2],
        words: impl FnOnce(T) -> String,
    ) -> Option<Self> {
        (old != new).then(|| Self {
            words: format!("{}, not {}", words(new), old.into()),
            was: Some(old.into()),
        })
    }

    fn said(words: String) -> Self {
        Self { words, was: None }
    }
}

/// The differences in the armies and in the terms of the battle. Things go together by their names.
/// It does not look at the rules, the ground or where units stand.
pub fn between(before: &Scenario, after: &Scenario) -> Vec<Change> {
    let mut changes = Vec::new();
    changes.extend(Change::of([before.turns, after.turns], |it| {
        format!("the game lasts {}", counted(it, "turn"))
    }));
    for new in &after.objectives {
        let old = before.objectives.iter().filter(|it| it.name == new.name);
        changes.extend(old.filter_map(|old| {
            Change::of([old.worth, new.worth], |it| format!("{} is worth {it}", new.name))
        }));
    }
    for side in SideId::BOTH.into_iter().filter(|&it| before.side_name(it) == after.side_name(it)) {
        let army = Army { before, after, side };
        if before.sides[side].break_point != after.sides[side].break_point {
            let points = [before, after].map(|it| it.break_point(side));
            let change =
                Change::of(points, |it| format!("the {} army breaks at {it}% lost", army.name()));
            changes.extend(change.map(|it| Change { words: it.words + "%", ..it }));
        }
        changes.extend(after.brigades_of(side).flat_map(|it| army.brigade(it)));
        changes.extend(army.commanders());
        changes.extend(army.units());
    }
    changes
}

#[derive(Clone, Copy)]
struct Army<'a> {
    before: &'a Scenario,
    after: &'a Scenario,
    side: SideId,
}

impl<'a> Army<'a> {
    fn name(self) -> &'a str {
        self.after.side_name(self.side)
    }

    /// The name of one of its brigades or commanders, with its own unless that is plain.
    fn own(self, name: &str) -> String {
        if name.contains(self.name()) { name.into() } else { format!("{name} ({})", self.name()) }
    }

    fn brigade(self, id: BrigadeId) -> Vec<Change> {
        let new = &self.after[id];
        let mut olds = self.before.brigades_of(self.side).map(|it| &self.before[it]);
        let Some(old) = olds.find(|it| it.name == new.name) else { return Vec::new() };
        let [was, is] =
            [old, new].map(|it| if it.is_late() { it.arrival() } else { "at the start".into() });
        let arrival = (was != is).then(|| Change {
            words: format!("{} arrives {is}, not {was}", self.own(&new.name)),
            was: (old.arrives != new.arrives).then_some(old.arrives.into()),
        });
        let stance = (old.stance != new.stance).then(|| {
            Change::said(format!(
                "{} has the stance {}, not {}",
                self.own(&new.name),
                new.stance,
                old.stance
            ))
        });
        arrival.into_iter().chain(stance).collect()
    }

    fn commanders(self) -> Vec<Change> {
        let post = |scenario: &'a Scenario, it: &Commander| it.brigade.map(|id| &scenario[id].name);
        let pairs = self.after.commanders_of(self.side).filter_map(|id| {
            let (new, mut olds) =
                (&self.after[id], self.before.commanders_of(self.side).map(|it| &self.before[it]));
            Some([olds.find(|old| post(self.before, old) == post(self.after, new))?, new])
        });
        let pairs = Vec::from_iter(pairs);
        let mut steps = pairs.iter().map(|[old, new]| new.staff - old.staff);
        let common = steps
            .next()
            .filter(|&first| first != 0 && pairs.len() > 1 && steps.all(|it| it == first));
        let all = common.map(|by| {
            let way = if by > 0 { "higher" } else { "lower" };
            Change::said(format!(
                "every {} commander's staff rating is {} {way}",
                self.name(),
                by.abs()
            ))
        });
        let each = pairs.iter().flat_map(|[old, new]| {
            let rated = |what, ratings| {
                Change::of(ratings, |it| format!("{} has {what} {it}", self.own(&new.name)))
            };
            [
                rated("staff", [old.staff, new.staff]).filter(|_| common.is_none()),
                rated("offence", [old.offence, new.offence]),
            ]
        });
        all.into_iter().chain(each.flatten()).collect()
    }

    fn units(self) -> Vec<Change> {
        let of = |scenario: &'a Scenario| scenario.units_of(self.side).map(move |it| &scenario[it]);
        let mut changes = Vec::new();
        for (verb, these, those) in
            [("does without", self.before, self.after), ("gains", self.after, self.before)]
        {
            let only = of(these).filter(|unit| of(those).all(|it| it.name != unit.name));
            let names = Vec::from_iter(
                only.map(|it| format!("{} ({})", it.name, it.troop_type.replace('-', " "))),
            );
            let words = format!("the {} army {verb} {}", self.name(), joined(&names, "and"));
            changes.extend((!names.is_empty()).then_some(Change { words, was: Some(1.0) }));
        }
        for new in of(self.after) {
            let Some(old) = of(self.before).find(|it| it.name == new.name) else { continue };
            if old.troop_type != new.troop_type {
                changes.push(Change::said(format!(
                    "{} is {}, not {}",
                    new.name, new.troop_type, old.troop_type
                )));
            } else if self.before.rules.types[&old.troop_type]
                == self.after.rules.types[&new.troop_type]
            {
                let [was, is] = [old, new].map(|it| values_of(&it.profile));
                for key in Profile::KEYS.iter().filter(|key| was[key.name] != is[key.name]) {
                    let [old, now] = key.show_apart(
                        [&was[key.name], &is[key.name]],
                        self.after.rules.display_measure,
                    );
                    let words = format!("{} has {} {now}, not {old}", new.name, key.name);
                    changes.push(Change { words, was: was[key.name].as_f64() });
                }
            }
        }
        changes
    }
}
