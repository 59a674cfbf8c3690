//! Random scenarios and house rules for property tests.

mod house_rules;
mod pitched;

use std::fmt::Write;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::SplitMix64;
use strum::VariantArray;

use crate::dice::Stream;
use crate::geometry::{Footprint, Point, Polygon, Pose, Quarter};
use crate::input::{Origin, Source};
use crate::rules::{Formation, Layers, Morale, Profile, Rules, Size, TerrainKind, Trait};
use crate::scenario::{Edge, Scenario, Stance};

pub use house_rules::RuleWriter;
pub use pitched::pitched_battle;

/// The seeds of a property test: `usual` of them, unless `SABRETACHE_SEEDS` asks for a longer search.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SABRETACHE_SEEDS").map_or(usual, |seeds| seeds.parse().expect("a number"))
}

/// A valid scenario, always the same for one seed, which is as awkward as a user's might be.
pub fn random_scenario(seed: u64) -> Arc<Scenario> {
    let text = random_scenario_text(seed);
    Scenario::from_toml(&text).unwrap_or_else(|problems| panic!("{problems}\n{text}"))
}

/// The same under [random house rules](RuleWriter), which it has from 1 to 12 of.
pub fn random_house_scenario(seed: u64) -> Arc<Scenario> {
    let rules = RuleWriter::new(seed).rules(1 + seed as usize % 12);
    under(&random_scenario_text(seed), &rules)
}

/// The `scenario` in some text, with a file of `rules` on top.
pub fn under(scenario: &str, rules: &str) -> Arc<Scenario> {
    let source = |text| Source::new("test", text, Origin::Text).expect("it is small");
    let loaded = Scenario::load(&source(scenario), &Layers::default().with(source(rules)));
    loaded.unwrap_or_else(|problems| panic!("{problems}\n{scenario}\n{rules}")).value
}

/// The file of [`random_scenario`], to look at when a test fails.
pub fn random_scenario_text(seed: u64) -> String {
    let mut rng = Stream::new(seed).generator();
    let switches = SWITCHES.iter().filter(|_| rng.random_ratio(1, 6));
    let switches: String = switches.map(|line| format!("{line}\n")).collect();
    let rules = Rules::from_toml(&switches).expect("the switches are sound");
    let longest = *[50, 90, 90, 140, 300].choose(&mut rng).unwrap();
    let table = Point::from([(); 2].map(|()| f64::from(rng.random_range(40..=longest))));
    let mut author = Author { rng, rules, table, ground: Vec::new(), taken: Vec::new(), names: 0 };
    author.scenario(seed) + "[rules]\n" + &switches
}

/// Changes to the rules, any of which may be made together.
const SWITCHES: &[&str] = &[
    "extends = '28mm'",
    "support_charge.enabled = false",
    "support_charge.opportunist_infantry_bonus = false",
    "shock.every_round = true",
    "shock.reach = 0",
    "shock.trench_removal_percent = 100",
    "breaking_point.sources = 'all'",
    "breaking_point.pass_on_equal = false",
    "breaking_point.radius = 60",
    "cohesion.enabled = false",
    "movement.keep_off = 0",
    "movement.halt_short = 0",
    "command.blunder = 9",
    "victory.brigade_percent = 100",
    "victory.army_percent = 100",
    "house_rule = [
        { name = 'a', roll = 'save', reroll = 1, unit.unhurt = true },
        { name = 'b', roll = 'melee-hit', reroll = 2, once = true },
        { name = 'c', roll = 'break', reroll = 1, enemy.arm = 'cavalry' },
        { name = 'd', roll = 'reactivity', reroll = 1, once = true, unit.side = 'Red' },
        { name = 'e', roll = 'reactivity', modifier = -1, near = { who = 'enemy', within = 9 } },
        { name = 'f', roll = 'fire-dice', modifier = 1, once = true },
        { name = 'g', roll = 'result', modifier = 1, unit.charging = true },
        { name = 'h', roll = 'command', reroll = 1, unit.arm = 'cavalry' },
    ]",
];

/// Writes a scenario, minding what it has put on the table so far.
struct Author {
    rng: SplitMix64,
    rules: Rules,
    table: Point,
    ground: Vec<(TerrainKind, Polygon)>,
    /// The ground that units cover, each with the edge of its side.
    taken: Vec<(Edge, Footprint)>,
    names: u32,
}

impl Author {
    fn scenario(&mut self, seed: u64) -> String {
        let turns = self.rng.random_range(1..=6);
        let mut text = format!("name = 'Random {seed}'\ntable = {}\nturns = {turns}\n", self.table);
        for key in ["first", "holder"] {
            if self.rng.random() {
                writeln!(text, "{key} = '{}'", self.pick(&["Blue", "Red"])).unwrap();
            }
        }
        text += &self.some(0, 8, Self::terrain);
        text += &self.some(0, 3, |it| {
            format!("[[objective]]\nname = '{}'\nat = {}\n", it.name("Objective"), it.point())
        });
        let edges: Vec<_> = Edge::VARIANTS.sample(&mut self.rng, 2).copied().collect();
        for (name, edge) in ["Blue", "Red"].into_iter().zip(edges) {
            writeln!(text, "[[side]]\nname = '{name}'\nedge = '{edge}'").unwrap();
            text += &self.some(0, 1, |it| format!("general = {}\n", it.commander()));
            text += &self.some(1, 3, |it| it.brigade(edge));
        }
        text
    }

    /// A strip at any angle, or a blot that need not be convex.
    fn terrain(&mut self) -> String {
        let (kind, pose) = (self.pick(TerrainKind::VARIANTS), self.pose());
        let size = self.table.min_element() * self.rng.random_range(0.05..0.25);
        let points = if self.rng.random() {
            Footprint::new(pose, 4.0 * size, self.rng.random_range(1.0..6.0)).corners().to_vec()
        } else {
            let corners = self.rng.random_range(3..8);
            let spoke = |corner| Pose::from_bearing(pose.at, f64::from(360 * corner / corners));
            let reach =
                |spoke: Pose| spoke.at + spoke.forward * size * self.rng.random_range(0.3..1.0);
            (0..corners).map(spoke).map(reach).collect()
        };
        let outline = points.iter().map(Point::to_string).collect::<Vec<_>>().join(", ");
        self.ground.push((kind, Polygon::new(points)));
        let mut text = format!("[[terrain]]\nkind = '{kind}'\noutline = [{outline}]\n");
        if kind == TerrainKind::Trench {
            writeln!(text, "level = {}", self.rng.random_range(1..=8)).unwrap();
        }
        text
    }

    /// A brigade. On a full table it tries until it has one that arrives late.
    fn brigade(&mut self, edge: Edge) -> String {
        let arrives = if self.rng.random_ratio(1, 5) { self.rng.random_range(2..=4) } else { 1 };
        let units = self.some(1, 5, |it| it.unit(edge, arrives > 1).unwrap_or_default());
        if units.is_empty() {
            return self.brigade(edge);
        }
        format!(
            "[[side.brigade]]\nname = '{}'\ncommander = {}\nstance = '{}'\narrives = {arrives}\n{units}",
            self.name("Brigade"),
            self.commander(),
            self.pick(Stance::VARIANTS),
        )
    }

    fn commander(&mut self) -> String {
        let (staff, offence) = (self.rng.random_range(6..=11), self.rng.random_range(-1..=3));
        let (name, at) = (self.name("Commander"), self.point());
        format!("{{ name = '{name}', staff = {staff}, offence = {offence}, at = {at} }}")
    }

    fn unit(&mut self, edge: Edge, is_late: bool) -> Option<String> {
        let types: Vec<_> = self.rules.types.clone().into_iter().collect();
        let (troop_type, profile) = self.pick(&types);
        let formations = profile.arm.formations().iter().copied();
        let formations: Vec<_> = formations.filter(|&it| profile.can_form(it)).collect();
        let formation = if self.rng.random() { formations[0] } else { self.pick(&formations) };
        let size = self.pick(Size::VARIANTS);
        let (footprint, bearing) = (0..200).find_map(|_| {
            let (footprint, bearing) = self.place(edge, &profile, formation, size)?;
            let is_taken = self.taken.iter().any(|(_, other)| other.overlaps(&footprint));
            (is_late || !is_taken).then_some((footprint, bearing))
        })?;
        if !is_late {
            self.taken.push((edge, footprint));
        }

        let mut text = format!(
            "[[side.brigade.unit]]\nname = '{}'\ntype = '{troop_type}'\nat = {}\nfacing = {bearing}\n\
             formation = '{formation}'\nsize = '{size}'\n",
            self.name("Unit"),
            footprint.centre(),
        );
        text += &self.some(0, 1, |it| format!("traits = ['{}']\n", it.pick(Trait::VARIANTS)));
        if self.rng.random_ratio(1, 4) {
            text += &format!(
                "morale = '{}'\ncasualties = {}\ncohesion_lost = {}\ndisordered = {}\n",
                self.pick(&[Morale::Steady, Morale::Shaken, Morale::Retreating, Morale::Routed]),
                self.rng.random_range(0..=profile.stamina),
                self.rng.random_range(0..=profile.cohesion),
                self.rng.random::<bool>(),
            );
        }
        Some(text)
    }

    /// One try at a place and bearing for a unit: anywhere, or flush with a friend or an enemy.
    fn place(
        &mut self,
        edge: Edge,
        profile: &Profile,
        formation: Formation,
        size: Size,
    ) -> Option<(Footprint, f64)> {
        let [width, depth] = self.rules.movement.dimensions(profile.arm, formation, size);
        let mut pose = self.pose();
        if let Some(&(its_edge, other)) = self.taken.choose(&mut self.rng)
            && self.rng.random_ratio(1, 3)
        {
            let quarter =
                self.pick(&[Quarter::Front, Quarter::Left, Quarter::Right, Quarter::Rear]);
            let face = other.face(quarter).0;
            pose = if its_edge == edge {
                let out = if quarter.is_flank() { width } else { depth };
                Pose { at: face.at + face.forward * out / 2.0, ..other.pose }
            } else {
                let along = self.rng.random_range(-0.5..0.5) * width;
                Pose { at: face.world(Point::new(along, depth / 2.0)), forward: -face.forward }
            };
        }
        let bearing = pose.bearing();
        let footprint = Footprint::new(Pose::from_bearing(pose.at, bearing), width, depth);
        let is_closed = self.ground.iter().any(|(kind, outline)| {
            self.rules.terrain[*kind].closed_to.contains(&profile.arm) && outline.contains(pose.at)
        });
        (footprint.is_on(self.table) && !is_closed).then_some((footprint, bearing))
    }

    /// Half of them are square to the table, where ties and grazing lines are common.
    fn pose(&mut self) -> Pose {
        if self.rng.random() {
            Pose::from_bearing(self.point().floor(), self.pick(&[0.0, 90.0, 180.0, 270.0]))
        } else {
            Pose::from_bearing(self.point(), self.rng.random_range(0.0..360.0))
        }
    }

    fn point(&mut self) -> Point {
        self.table * Point::new(self.rng.random(), self.rng.random())
    }

    fn name(&mut self, what: &str) -> String {
        self.names += 1;
        format!("{what} {}", self.names)
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options.choose(&mut self.rng).expect("there are options").clone()
    }

    /// From `least` to `most` of what `write` writes.
    fn some(&mut self, least: u8, most: u8, write: impl Fn(&mut Self) -> String) -> String {
        (0..self.rng.random_range(least..=most)).map(|_| write(self)).collect()
    }
}
