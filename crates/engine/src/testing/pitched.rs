//! Random battles such as a club might set up, for measuring and tuning the generals.

use std::fmt::Write;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::SplitMix64;

use crate::dice::Stream;
use crate::geometry::{Point, Pose};

const FOOT: &[&str] = &[
    "line-infantry",
    "line-infantry",
    "line-infantry",
    "line-infantry",
    "light-infantry",
    "veteran-infantry",
    "militia",
];
const HORSE: &[&str] = &["light-cavalry", "light-cavalry", "lancers", "dragoons", "cuirassiers"];

/// The ground that a brigade is given, from flank to flank.
const FRONTAGE: f64 = 56.0;

/// The file of a battle between two armies that are drawn up facing each other, always the same for
/// one seed. The armies have the same brigades in another order, each with its own draw of troops.
/// In one battle of three Red holds the ground, and Blue has a brigade more.
pub fn pitched_battle(seed: u64) -> String {
    let mut rng = Stream::new(seed).named("pitched").generator();
    let foot = (0..rng.random_range(2..=3)).map(|_| (FOOT, rng.random_range(3..=5)));
    let mut brigades = Vec::from_iter(foot);
    brigades.extend((0..rng.random_range(0..=2)).map(|_| (HORSE, rng.random_range(2..=3))));
    let table = Point::new(FRONTAGE * brigades.len() as f64 + 30.0, rng.random_range(120.0..160.0));
    let is_defence = rng.random_ratio(1, 3);

    let turns = rng.random_range(8..=12);
    let mut text = format!("name = 'Pitched {seed}'\ntable = {}\nturns = {turns}\n", table.ceil());
    if is_defence {
        text += "holder = 'Red'\n";
    }
    for _ in 0..rng.random_range(2..=8) {
        text += &terrain(&mut rng, table);
    }
    let objectives = rng.random_range(1..=3);
    for place in 0..objectives {
        let x = table.x * (f64::from(place) + rng.random_range(0.3..0.7)) / f64::from(objectives);
        let y = if is_defence { table.y - 44.0 } else { table.y / 2.0 };
        writeln!(text, "[[objective]]\nname = 'Objective {place}'\nat = [{x}, {y}]").unwrap();
    }
    for (side, edge) in [("Blue", "south"), ("Red", "north")] {
        let is_blue = side == "Blue";
        let place =
            |x: f64, y: f64| if is_blue { Point::new(x, y) } else { table - Point::new(x, y) };
        let mut army = Army { rng: &mut rng, side, place: &place, units: 0 };
        let general = army.commander("general", table.x / 2.0);
        writeln!(text, "[[side]]\nname = '{side}'\nedge = '{edge}'\ngeneral = {general}").unwrap();
        brigades.shuffle(army.rng);
        let stance = if is_defence && !is_blue { "hold" } else { "attack" };
        for (index, &(types, units)) in brigades.iter().enumerate() {
            let middle = 15.0 + FRONTAGE * (index as f64 + 0.5);
            text += &army.brigade(types, units, Point::new(middle, 32.0), stance);
        }
        if is_defence && is_blue {
            text += &army.brigade(FOOT, 3, Point::new(table.x / 2.0, 9.0), "reserve");
        }
    }
    text
}

/// A piece between the two armies' first positions.
fn terrain(rng: &mut SplitMix64, table: Point) -> String {
    let kinds = ["hill", "hill", "woods", "woods", "rough", "hedge", "hedge", "building"];
    let kind = *kinds.choose(rng).expect("there are kinds");
    let half = match kind {
        "hedge" => Point::new(rng.random_range(8.0..20.0), 1.5),
        "building" => Point::splat(4.0),
        _ => Point::new(rng.random_range(7.0..18.0), rng.random_range(6.0..11.0)),
    };
    let at = Point::new(rng.random_range(0.0..table.x), rng.random_range(50.0..table.y - 50.0));
    let pose = Pose::from_bearing(at, rng.random_range(-15.0..15.0));
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let outline = corners.map(|it| pose.world(half * Point::from(it)).to_string()).join(", ");
    format!("[[terrain]]\nkind = '{kind}'\noutline = [{outline}]\n")
}

/// Writes one side's troops, whose places are given as Blue would have them.
struct Army<'a> {
    rng: &'a mut SplitMix64,
    side: &'a str,
    place: &'a dyn Fn(f64, f64) -> Point,
    units: u32,
}

impl Army<'_> {
    /// Up to three units in front and the rest in column behind. Foot may have a battery.
    fn brigade(&mut self, types: &[&str], units: u32, middle: Point, stance: &str) -> String {
        let name = format!("brigade {}", self.units);
        let commander = self.commander(&format!("{name} commander"), middle.x);
        let mut text = format!(
            "[[side.brigade]]\nname = '{} {name}'\ncommander = {commander}\nstance = '{stance}'\n",
            self.side
        );
        for place in 0..units {
            let troop_type = *types.choose(self.rng).expect("there are types");
            let is_column = types == FOOT && (place >= 3 || self.rng.random_ratio(1, 5));
            let offset =
                Point::new(f64::from(place % 3) * 14.0 - 18.0, f64::from(place / 3) * -11.0);
            text += &self.unit(troop_type, middle + offset);
            text += if is_column { "formation = 'column'\n" } else { "" };
        }
        if types == FOOT && self.rng.random() {
            text += &self.unit("foot-artillery", middle + Point::new(22.0, 0.0));
        }
        text
    }

    fn unit(&mut self, troop_type: &str, at: Point) -> String {
        self.units += 1;
        let traits = if self.rng.random_ratio(1, 8) { "['opportunist']" } else { "[]" };
        format!(
            "[[side.brigade.unit]]\nname = '{} {}'\ntype = '{troop_type}'\nat = {}\ntraits = {traits}\n",
            self.side,
            self.units,
            (self.place)(at.x, at.y),
        )
    }

    fn commander(&mut self, name: &str, x: f64) -> String {
        let (staff, offence) = (self.rng.random_range(7..=9), self.rng.random_range(0..=2));
        let at = (self.place)(x, 16.0);
        format!(
            "{{ name = '{} {name}', staff = {staff}, offence = {offence}, at = {at} }}",
            self.side
        )
    }
}
