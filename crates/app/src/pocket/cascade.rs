//! The breaking point, at a real table: the players say who is near, and this keeps the queue.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::dialogue::{Dialogue, Halt};
use super::form::{Facts, Form};
use super::words::{lengths_of_moves, moves};
use engine::battle::{Purpose, Roll, heeds, reactivity_check};
use engine::input::counted;
use engine::rules::{Morale, Rules, Sources};

/// A unit as the players entered it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entered {
    name: String,
    facts: Facts,
}

/// A breaking point under way.
#[derive(Debug, Default, Serialize)]
pub(super) struct Cascade {
    units: Vec<Unit>,
    /// Those yet to test for the present source.
    testing: VecDeque<usize>,
    /// The routs that have yet to be tested for.
    sources: VecDeque<usize>,
}

#[derive(Debug, Serialize)]
struct Unit {
    name: String,
    reactivity: i32,
    morale: Morale,
    /// Whether it has routed or been eliminated.
    broken: bool,
    /// Its facts as it now stands, to carry over to the next breaking point.
    facts: Facts,
    #[serde(skip)]
    is_battery: bool,
    /// Its morale when it was last told to move, or else at the start.
    #[serde(skip)]
    settled: Morale,
    #[serde(skip)]
    test: Roll,
}

const RUNGS: [Morale; 3] = [Morale::Steady, Morale::Shaken, Morale::Retreating];

pub(super) fn reminder(rules: &Rules) -> String {
    format!(
        "After all the melees of the phase. Each rout makes the friends within {} of it test, \
         unless their reactivity is higher than its own. A failure is one rung down: steady, \
         shaken, retreating, routed. Nobody moves until the tests are over.",
        rules.show_length(rules.breaking_point.radius)
    )
}

impl Cascade {
    pub fn rule(
        &mut self,
        entered: &[Entered],
        form: &mut Form<'_>,
        talk: &mut Dialogue<'_>,
        rules: &Rules,
    ) -> Result<(), Halt> {
        // The form is that of the unit being entered.
        Unit::read("", form, rules)?;
        for Entered { name, facts } in entered {
            self.units.push(Unit::read(name, &mut Form::new(facts), rules)?);
        }
        let note = match rules.breaking_point.sources {
            Sources::New => "Or was eliminated, since the last breaking point.",
            Sources::All => "Or was eliminated. Count every routed unit still on the table, too.",
        };
        let mut routs = talk.pick("Who has routed?", note, self.standing(), true)?;
        while !routs.is_empty() {
            for unit in routs {
                self.units[unit].set_morale(Morale::Routed);
                self.units[unit].settled = self.units[unit].morale;
                self.sources.push_back(unit);
            }
            while let Some(source) = self.sources.pop_front() {
                self.spread(source, talk, rules)?;
            }
            routs = self.settle(talk, rules)?;
        }
        let broken = counted(entered.len() - self.standing().len(), "unit");
        talk.tell("The breaking point is over", format!("{broken} broke in all."));
        Ok(())
    }

    fn spread(
        &mut self,
        source: usize,
        talk: &mut Dialogue<'_>,
        rules: &Rules,
    ) -> Result<(), Halt> {
        let Unit { name, reactivity, .. } = &self.units[source];
        let (name, example) = (name.clone(), *reactivity);
        let title =
            format!("Who is within {} of {name}?", rules.show_length(rules.breaking_point.radius));
        let note = format!(
            "Its friends, edge to edge from where it broke. Those of reactivity {example} or less \
             will test."
        );
        let near = talk.pick(&title, &note, self.standing(), true)?;
        let (testing, aloof): (Vec<_>, Vec<_>) =
            near.into_iter().partition(|&unit| heeds(self.units[unit].reactivity, example));
        let headline = match testing[..] {
            [] => format!("Nobody tests for {name}"),
            _ => format!("{} must test for {name}", self.names(&testing)),
        };
        let spared = format!("Of higher reactivity, and so unmoved: {}.", self.names(&aloof));
        talk.tell(headline, if aloof.is_empty() { "" } else { &spared });

        self.testing = testing.into();
        while let Some(index) = self.testing.pop_front() {
            let unit = &mut self.units[index];
            unit.waver(&name, talk, rules)?;
            self.sources.extend(unit.broken.then_some(index));
        }
        Ok(())
    }

    /// Says who moves, and gives those that break as they fall back.
    fn settle(&mut self, talk: &mut Dialogue<'_>, rules: &Rules) -> Result<Vec<usize>, Halt> {
        let [retreating, routed] = [Morale::Retreating, Morale::Routed].map(|rung| {
            let has_fallen =
                |&it: &usize| self.units[it].morale == rung && self.units[it].settled != rung;
            (0..self.units.len()).filter(has_fallen).collect::<Vec<_>>()
        });
        self.units.iter_mut().for_each(|unit| unit.settled = unit.morale);
        if !routed.is_empty() {
            let way = format!("Towards their own edge: {}.", lengths_of_moves(1.0, rules));
            talk.tell(format!("Flee one move: {}", self.names(&routed)), way);
        }
        if retreating.is_empty() {
            return Ok(Vec::new());
        }
        let share = rules.break_test.retreat_share;
        let headline = format!("Fall back {}: {}", moves(share), self.names(&retreating));
        let lengths = lengths_of_moves(share, rules);
        talk.tell(headline, format!("Directly away from the nearest enemy: {lengths}."));
        let note = "One that an enemy or impassable ground stops short routs, and one that leaves \
                    the table is eliminated.";
        talk.pick("Did any break in falling back?", note, retreating, false)
    }

    /// The units that have not broken.
    fn standing(&self) -> Vec<usize> {
        (0..self.units.len()).filter(|&unit| !self.units[unit].broken).collect()
    }

    fn names(&self, units: &[usize]) -> String {
        let names: Vec<_> = units.iter().map(|&unit| self.units[unit].name.as_str()).collect();
        names.join(", ")
    }
}

impl Unit {
    fn read(name: &str, form: &mut Form<'_>, rules: &Rules) -> Result<Self, Halt> {
        let reactivity = form.number("reactivity", "Reactivity", 3, 1..=6, 0..=10)?;
        let morale = form.choice("morale", "Morale", RUNGS.map(|rung| (rung, rung)))?;
        let is_battery = form.switch("battery", "artillery")?;
        let test = Roll::unattached(Purpose::BreakingPoint, reactivity_check(rules, reactivity));
        let (name, facts, test) = (name.to_owned(), form.facts.clone(), form.amend(test, rules)?);
        Ok(Self {
            name,
            reactivity,
            morale,
            broken: false,
            facts,
            is_battery,
            settled: morale,
            test,
        })
    }

    fn waver(&mut self, source: &str, talk: &mut Dialogue<'_>, rules: &Rules) -> Result<(), Halt> {
        let passed = talk.passes(&format!("{} tests for {source}", self.name), &self.test)?;
        for key in talk.spent.drain(..) {
            self.facts.remove(&key);
        }
        self.test = Self::read("", &mut Form::new(&self.facts), rules)?.test;
        if !passed {
            self.set_morale(self.morale.one_rung_down());
            talk.append(&format!(", and is {}", self.morale));
        }
        Ok(())
    }

    fn set_morale(&mut self, morale: Morale) {
        self.broken = morale >= Morale::Routed;
        self.morale = if self.broken && self.is_battery { Morale::Eliminated } else { morale };
        if let Some(rung) = RUNGS.iter().position(|&rung| rung == morale) {
            self.facts.insert("morale".to_owned(), rung as i32);
        }
    }
}
