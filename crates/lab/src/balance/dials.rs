//! The ways in which a scenario may be changed, and how large each change feels.

use std::cmp::Reverse;
use std::fmt::Display;
use std::sync::Arc;

use engine::battle::Battle;
use engine::input::writing;
use engine::scenario::keys::CommanderKeys;
use engine::scenario::{BrigadeId, CommanderId, Scenario, SideId, UnitId};

/// The size of one notch of each of the usual dials.
const TURN: f64 = 1.0;
const ARRIVAL: f64 = 1.0;
const BREAK_POINT: f64 = 1.0;
const ONE_STAFF: f64 = 0.6;
const ALL_STAFF: f64 = 1.5;
const UNIT: f64 = 1.5;

/// How many of a side's brigades, and of its troop types, have dials: the largest.
const MOST_OF_A_KIND: usize = 3;

/// A path, and its value as it would be typed.
pub type Setting = (String, String);

/// Something that can be changed further and further in one direction.
#[derive(Clone, Debug)]
pub struct Dial {
    /// Alternatives are offered only if they differ in this.
    pub kind: String,
    /// The side that it helps, if that is known.
    pub favours: Option<SideId>,
    /// From the smallest change on.
    pub notches: Vec<Notch>,
}

#[derive(Clone, Debug)]
pub struct Notch {
    pub settings: Vec<Setting>,
    /// How much of a change it is, where one turn more is 1.
    pub size: f64,
}

impl Dial {
    /// One whose `notches` are each a `step` larger than the one before.
    pub fn new(
        kind: &str,
        favours: Option<SideId>,
        step: f64,
        notches: impl IntoIterator<Item = Vec<Setting>>,
    ) -> Self {
        let notches = (1..)
            .zip(notches)
            .map(|(count, settings)| Notch { settings, size: step * f64::from(count) });
        Self { kind: kind.into(), favours, notches: notches.collect() }
    }

    /// Those of a designer who has named none: turns, arrivals, staff, break points and units.
    pub fn usual(scenario: &Arc<Scenario>) -> Vec<Self> {
        let turns = i32::from(scenario.turns);
        let length = |way| {
            let lengths = (1..=4).map(move |by| turns + way * by);
            lengths.take_while(|it| 2 * it >= turns).map(|it| one("turns", it))
        };
        let mut dials = Vec::from([1, -1].map(|way| Self::new("turns", None, TURN, length(way))));
        for side in SideId::BOTH {
            let mut brigades = Vec::from_iter(scenario.brigades_of(side));
            brigades
                .sort_by_key(|&it| (!scenario[it].is_late(), Reverse(scenario[it].units.len())));
            brigades.truncate(MOST_OF_A_KIND);
            for way in [1, -1] {
                let army = Army { scenario, side, way };
                dials.extend(brigades.iter().map(|&it| army.arrival(it)));
                dials.push(army.staff(&Vec::from_iter(scenario.commanders_of(side)), ALL_STAFF));
                dials.extend(
                    brigades.iter().map(|&it| army.staff(&[scenario[it].commander], ONE_STAFF)),
                );
                dials.push(army.break_point());
                dials.extend(army.troop_types().iter().map(|units| army.units(units)));
            }
        }
        dials.retain(|it| !it.notches.is_empty());
        dials
    }

    /// Whether the two change any key in common, so that only one can be turned.
    pub(super) fn meets(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|it| it.notches.last().map_or(&[][..], |it| &it.settings));
        ours.iter().any(|(path, _)| theirs.iter().any(|(other, _)| other == path))
    }
}

fn one(path: impl Into<String>, value: impl Display) -> Vec<Setting> {
    vec![(path.into(), value.to_string())]
}

/// A side that is to be made stronger, if `way` is 1, or else weaker.
#[derive(Clone, Copy)]
struct Army<'a> {
    scenario: &'a Arc<Scenario>,
    side: SideId,
    way: i32,
}

impl Army<'_> {
    fn dial(self, kind: &str, step: f64, notches: impl IntoIterator<Item = Vec<Setting>>) -> Dial {
        Dial::new(
            kind,
            Some(if self.way > 0 { self.side } else { self.side.enemy() }),
            step,
            notches,
        )
    }

    fn arrival(self, id: BrigadeId) -> Dial {
        let (scenario, brigade) = (self.scenario, &self.scenario[id]);
        // Somebody must be on the table, and there must be time for the rest to matter.
        let is_needed =
            scenario.brigades_of(self.side).all(|it| it == id || scenario[it].is_late());
        let latest =
            if is_needed { brigade.arrives } else { (scenario.turns * 2 / 3).max(brigade.arrives) };
        let turns = (1..).map(|by| i32::from(brigade.arrives) - self.way * by);
        let turns = turns.take_while(|turn| (1..=latest.into()).contains(turn));
        self.dial("arrivals", ARRIVAL, turns.map(|turn| one(self.brigade(id) + ".arrives", turn)))
    }

    fn staff(self, commanders: &[CommanderId], step: f64) -> Dial {
        let rules = &self.scenario.rules.command;
        let rated = |id: CommanderId, by: i32| {
            let staff = self.scenario[id].staff + self.way * by;
            let is_sound = (rules.lowest_rating..=rules.highest_rating).contains(&staff)
                && CommanderKeys::staff.whole_range().contains(&staff);
            is_sound.then(|| (self.commander(id) + ".staff", staff.to_string()))
        };
        // One who is at the limit stays there.
        let furthest = |id, by| (1..=by).rev().find_map(|by| rated(id, by));
        let steps = (1..=2).filter(|&by| commanders.iter().any(|&id| rated(id, by).is_some()));
        self.dial(
            "staff",
            step,
            steps.map(|by| commanders.iter().filter_map(|&id| furthest(id, by)).collect()),
        )
    }

    /// Each notch lets the army lose one more unit, or one fewer, or a twentieth if that is more.
    fn break_point(self) -> Dial {
        let (_, units) = Battle::new(self.scenario).army_losses(self.side);
        let fatal = |percent: i32| (percent * units + 99) / 100;
        let own = self.scenario.break_point(self.side);
        let rounded =
            (1..).map(|by| own / 5 * 5 + self.way * 5 * by).take_while(|it| (20..=80).contains(it));
        let mut last = fatal(own);
        let telling = rounded.filter(|&it| std::mem::replace(&mut last, fatal(it)) != fatal(it));
        self.dial(
            "break points",
            BREAK_POINT,
            telling.map(|it| one(self.path("side", self.name()) + ".break_point", it)),
        )
    }

    /// The units of each of its commonest types, taking its brigades in turn from their last units.
    fn troop_types(self) -> Vec<Vec<UnitId>> {
        let scenario = self.scenario;
        let mut units = Vec::from_iter(scenario.units_of(self.side));
        units.sort_by_key(|&it| {
            (&scenario[it].troop_type, scenario[scenario[it].brigade].units.end - it.0)
        });
        let types =
            units.chunk_by(|&one, &other| scenario[one].troop_type == scenario[other].troop_type);
        let mut types = Vec::from_iter(types.map(<[_]>::to_vec));
        types.sort_by_key(|units| Reverse(units.len()));
        types.truncate(MOST_OF_A_KIND);
        types
    }

    /// More of some `units`, or fewer, by up to a third of the army.
    fn units(self, units: &[UnitId]) -> Dial {
        let most = (self.scenario.sides[self.side].units.len() / 3).clamp(1, 12);
        let notch = |change: usize| {
            let counts = units.iter().take(change).enumerate().map(|(place, &unit)| {
                let count =
                    if self.way > 0 { 1 + (change - place).div_ceil(units.len()) } else { 0 };
                (self.path("unit", &self.scenario[unit].name) + ".count", count.to_string())
            });
            counts.collect()
        };
        self.dial(
            "units",
            UNIT,
            (1..=if self.way > 0 { most } else { most.min(units.len()) }).map(notch),
        )
    }

    fn name(&self) -> &str {
        self.scenario.side_name(self.side)
    }

    fn brigade(self, id: BrigadeId) -> String {
        let name = &self.scenario[id].name;
        let is_shared =
            self.scenario.brigades.iter().any(|it| it.name == *name && it.side != self.side);
        let path = self.path("brigade", name);
        if is_shared { format!("{}.{path}", self.path("side", self.name())) } else { path }
    }

    fn commander(self, id: CommanderId) -> String {
        let own = &self.scenario[id];
        match own.brigade {
            _ if self.scenario.commanders.iter().filter(|it| it.name == own.name).count() == 1 => {
                self.path("commander", &own.name)
            }
            Some(brigade) => self.brigade(brigade) + ".commander",
            None => self.path("side", self.name()) + ".general",
        }
    }

    /// A name needs quotes only if it holds what would end it.
    fn path(self, part: &str, name: &str) -> String {
        format!(
            "{part}.{}",
            if name.contains(['=', '"']) { writing::key(name) } else { name.into() }
        )
    }
}
