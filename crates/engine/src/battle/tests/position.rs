//! Setting up a tiny position.

use std::fmt::{Display, Write};

use crate::scenario::{PerSide, Scenario, SideId};
use crate::testing;

/// An empty table of 200 by 200. Blue moves first and faces north; Red faces south. Each has one
/// brigade, whose commander has a staff rating of 8 and stands with its first unit.
pub fn field() -> Position {
    Position { length: 1, ..Position::default() }
}

/// A scenario in the making.
#[derive(Clone, Default)]
pub struct Position {
    /// How many turns of either side are played.
    pub length: u32,
    top: String,
    units: PerSide<String>,
    /// The keys of each commander, besides his staff rating.
    commanders: PerSide<String>,
    later_brigades: PerSide<String>,
    /// More keys of each side.
    sides: PerSide<String>,
    ground: String,
    /// A rules file.
    rules: String,
    /// The keys of Blue's general, if it has one.
    general: Option<String>,
}

impl Position {
    /// Adds a unit, given as `Foot line-infantry 100 50`, then any more of its keys after a comma.
    pub fn blue(self, unit: &str) -> Self {
        self.unit(SideId::A, unit)
    }

    /// As [`Self::blue`].
    pub fn red(self, unit: &str) -> Self {
        self.unit(SideId::B, unit)
    }

    /// Sets the keys of a side's commander.
    pub fn commander(mut self, side: SideId, keys: &str) -> Self {
        self.commanders[side] = keys.to_owned();
        self
    }

    /// Adds a key to a side.
    pub fn side(mut self, side: SideId, line: &str) -> Self {
        writeln!(self.sides[side], "{line}").unwrap();
        self
    }

    /// Adds a brigade of one unit, which `arrives` on that turn; any more of its keys may follow.
    pub fn reinforce(mut self, side: SideId, arrives: impl Display, unit: &str) -> Self {
        let brigade =
            format!("{{ name = 'Reserve', arrives = {arrives}, unit = [{}] }}", toml(unit).0);
        self.later_brigades[side] = brigade;
        self
    }

    /// Adds a box of terrain, from its south-west corner to its north-east.
    pub fn terrain(self, kind: &str, bounds: [i32; 4]) -> Self {
        self.piece(&format!("kind = '{kind}'"), bounds)
    }

    /// As [`Self::terrain`].
    pub fn trench(self, level: u8, bounds: [i32; 4]) -> Self {
        self.piece(&format!("kind = 'trench'\nlevel = {level}"), bounds)
    }

    /// Adds a line to the top of the scenario's file, such as `rules.shock.reach = 0`.
    pub fn with(mut self, line: &str) -> Self {
        writeln!(self.top, "{line}").unwrap();
        self
    }

    /// Lays a rules file over the scenario's own rules.
    pub fn under(self, rules: &str) -> Self {
        Self { rules: rules.to_owned(), ..self }
    }

    /// Gives Blue a general, with these keys.
    pub fn general(self, keys: &str) -> Self {
        Self { general: Some(keys.to_owned()), ..self }
    }

    /// Plays this many turns, of each side in turn. The battle lasts two game turns.
    pub fn lasting(self, length: u32) -> Self {
        Self { length, ..self }
    }

    pub fn scenario(&self) -> std::sync::Arc<Scenario> {
        let mut text = format!(
            "name = 'Test'\ntable = [200, 200]\nturns = 2\nfirst = 'Blue'\n{}{}",
            self.top, self.ground
        );
        for (side, name, edge) in [(SideId::A, "Blue", "south"), (SideId::B, "Red", "north")] {
            let commander = format!("{{ staff = 8, {} }}", self.commanders[side]);
            let brigade =
                format!("name = '{name}', commander = {commander}, unit = [{}]", self.units[side]);
            let brigades = format!("[{{ {brigade} }}, {}]", self.later_brigades[side]);
            writeln!(text, "[[side]]\nname = '{name}'\nedge = '{edge}'\nbrigade = {brigades}")
                .unwrap();
            text += &self.sides[side];
            if let (SideId::A, Some(keys)) = (side, &self.general) {
                writeln!(text, "general = {{ {keys} }}").unwrap();
            }
        }
        testing::under(&text, &self.rules)
    }

    fn unit(mut self, side: SideId, unit: &str) -> Self {
        let (table, at) = toml(unit);
        write!(self.units[side], "{table}, ").unwrap();
        if self.commanders[side].is_empty() {
            self.commanders[side] = at;
        }
        self
    }

    fn piece(mut self, keys: &str, [west, south, east, north]: [i32; 4]) -> Self {
        let outline = [[west, south], [east, south], [east, north], [west, north]];
        writeln!(self.ground, "[[terrain]]\n{keys}\noutline = {outline:?}").unwrap();
        self
    }
}

/// A unit's table, and its `at` alone.
fn toml(unit: &str) -> (String, String) {
    let (head, keys) = unit.split_once(',').unwrap_or((unit, ""));
    let [name, troop_type, x, y] = head.split(' ').collect::<Vec<_>>()[..] else {
        panic!("`{head}` is not a name, a type and a place");
    };
    let at = format!("at = [{x}, {y}]");
    (format!("{{ name = '{name}', type = '{troop_type}', {at}, {keys} }}"), at)
}

/// The positions that house rules are most often tried on.
impl Position {
    /// Blue's Foot, with these keys, is at long musket range of Red's Line.
    pub fn firefight(self, keys: &str) -> Self {
        self.blue(&format!("Foot line-infantry 100 50, {keys}")).red("Line line-infantry 100 75")
    }

    /// The same, near enough to charge.
    pub fn face_to_face(self, keys: &str) -> Self {
        self.blue(&format!("Foot line-infantry 100 50, {keys}")).red("Line line-infantry 100 60")
    }

    /// Blue's Horse, with these keys, is one move from Red's Line.
    pub fn horse_at_foot(self, keys: &str) -> Self {
        self.blue(&format!("Horse light-cavalry 100 50, {keys}")).red("Line line-infantry 100 75")
    }

    /// Blue's Foot, with these keys, has no enemy near.
    pub fn alone(self, keys: &str) -> Self {
        self.blue(&format!("Foot line-infantry 100 50, {keys}")).red("Line line-infantry 10 190")
    }
}
