//! Troops against troops with no scenario: each attacker charges each defender on an empty table.

use std::ops::Range;
use std::sync::Arc;

use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::{Budget, charge, responses};
use crate::battle::{Battle, Response};
use crate::geometry::{Point, Polygon, Pose};
use crate::parallel;
use crate::rules::{MAX_TABLE, Morale, Profile, Rules, Size, TerrainKind};
use crate::scenario::{
    Brigade, BrigadeId, Colour, Commander, CommanderId, Edge, PerSide, Scenario, Side, SideId,
    Stance, Terrain, Unit, UnitId,
};

/// The charges of every attacker on every defender, in each of some variants.
#[derive(Clone, Debug)]
pub struct Matchup {
    /// The first attacker against each defender, then the second, and so on.
    pub pairs: Vec<Pair>,
}

/// One set of conditions for a matchup. All of its variants have the same troops, by name.
#[derive(Clone, Debug)]
pub struct Variant {
    pub rules: Rules,
    pub attackers: Vec<Contender>,
    pub defenders: Vec<Contender>,
    /// The level of the defender's trench, or 0 for open ground.
    pub trench: u8,
    /// The offence of both commanders.
    pub offence: i32,
    /// What defenders do if they may, and otherwise they stand. With `None` each does its best.
    pub response: Option<Response>,
}

/// Troops of one kind, wherever their figures came from.
#[derive(Clone, Debug)]
pub struct Contender {
    pub name: String,
    /// Their figures.
    pub profile: Profile,
}

/// One attacker against one defender.
#[derive(Clone, Debug)]
pub struct Pair {
    pub attacker: String,
    pub defender: String,
    /// Each run of variants that give the same odds, with those odds or why there is no charge.
    pub runs: Vec<(Range<usize>, Result<Clash, String>)>,
}

/// The odds of one charge.
#[derive(Clone, Debug)]
pub struct Clash {
    pub response: Response,
    /// `None` if the odds are exact, and otherwise how far out any chance may be, 19 times in 20.
    pub error: Option<f64>,
    chances: [f64; Chance::COUNT],
}

/// Something that a charge may come to. Its name in snake case is its key in JSON and CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Chance {
    Contact,
    Shock,
    Countered,
    TrenchLost,
    Win,
    Draw,
    Lose,
    DefenderBreaks,
    AttackerBreaks,
}

impl Matchup {
    /// Works out every charge, on all the threads of the present pool.
    pub fn new(variants: &[Variant]) -> Self {
        let Some(first) = variants.first() else { return Self { pairs: Vec::new() } };
        let pair = |index: usize| {
            let (attacker, defender) =
                (index / first.defenders.len(), index % first.defenders.len());
            let clashes = parallel::map(variants, |variant| variant.clash(attacker, defender));
            Pair {
                attacker: first.attackers[attacker].name.clone(),
                defender: first.defenders[defender].name.clone(),
                runs: runs(&clashes),
            }
        };
        let count = first.attackers.len() * first.defenders.len();
        Self { pairs: parallel::map(0..count, pair) }
    }

    /// The odds of every charge that can be made.
    pub fn clashes(&self) -> impl Iterator<Item = &Clash> {
        self.pairs.iter().flat_map(|pair| &pair.runs).flat_map(|(_, clash)| clash)
    }
}

fn runs(clashes: &[Result<Clash, String>]) -> Vec<(Range<usize>, Result<Clash, String>)> {
    let alike = clashes.chunk_by(|one, other| match (one, other) {
        (Ok(one), Ok(other)) => one.is_like(other),
        _ => one.as_ref().err() == other.as_ref().err(),
    });
    let with_range = |end: &mut usize, run: &[Result<Clash, String>]| {
        *end += run.len();
        Some((*end - run.len()..*end, run[0].clone()))
    };
    alike.scan(0, with_range).collect()
}

impl Clash {
    /// The chance that the charge comes to this.
    pub fn chance(&self, chance: Chance) -> f64 {
        self.chances[chance as usize]
    }

    fn is_like(&self, other: &Self) -> bool {
        self.response == other.response
            && self
                .chances
                .iter()
                .zip(other.chances)
                .all(|(one, other)| (one - other).abs() < 1e-12)
    }
}

impl Variant {
    fn clash(&self, attacker: usize, defender: usize) -> Result<Clash, String> {
        let scenario =
            Arc::new(self.field(PerSide([&self.attackers[attacker], &self.defenders[defender]])));
        let (battle, unit, target) = (Battle::new(&scenario), UnitId(0), UnitId(1));
        let answer = match self.response {
            Some(wanted) => {
                let may = battle.may_respond(target, unit, wanted).is_ok();
                let response = if may { wanted } else { Response::Stand };
                charge(&battle, unit, target, response, Budget::THOROUGH).map(|it| (response, it))
            }
            None => responses(&battle, unit, target, Budget::THOROUGH).map(|mut it| it.remove(0)),
        };
        let (response, odds) = answer.map_err(|refusal| refusal.explain(&scenario))?;
        let chance = |index: usize| match Chance::VARIANTS[index] {
            Chance::Contact => odds.contact,
            Chance::Shock => odds.shock,
            Chance::Countered => odds.countered,
            Chance::TrenchLost => odds.trench_lost,
            Chance::Win => odds.win,
            Chance::Draw => odds.draw,
            Chance::Lose => odds.lose,
            Chance::DefenderBreaks => odds.units[&target].fate.broken(),
            Chance::AttackerBreaks => odds.units[&unit].fate.broken(),
        };
        let chances = std::array::from_fn(|index| chance(index).min(1.0));
        Ok(Clash { response, error: odds.error, chances })
    }

    /// The two fresh, in their usual formations, face to face and half the attacker's move apart.
    fn field(&self, troops: PerSide<&Contender>) -> Scenario {
        let (rules, table) = (&self.rules, Point::splat(MAX_TABLE));
        let [mut attacker, defender] = SideId::BOTH.map(|it| troops[it].at(table / 2.0, it));
        let [ours, theirs] =
            [&attacker, &defender].map(|it| it.footprint(rules, it.pose, it.formation));
        let one_move = rules.movement.allowance(&attacker.profile, attacker.formation);
        attacker.pose.at.y -= (ours.depth() + one_move + theirs.depth()) / 2.0;

        let trench = (self.trench > 0).then(|| Terrain {
            name: None,
            ground: TerrainKind::Trench.into(),
            kind: TerrainKind::Trench,
            level: self.trench,
            outline: Polygon::new(theirs.corners().to_vec()),
        });
        let units = vec![attacker, defender];
        let range = |unit: &Unit| unit.brigade.0..unit.brigade.0 + 1;
        let side = |unit: &Unit, edge| Side {
            name: unit.name.clone(),
            briefing: String::new(),
            colour: Colour::USUAL[unit.side],
            break_point: None,
            edge,
            general: None,
            tags: Vec::new(),
            units: range(unit),
        };
        let brigade = |unit: &Unit| Brigade {
            name: unit.name.clone(),
            side: unit.side,
            commander: CommanderId(unit.brigade.0),
            stance: Stance::Attack,
            later: None,
            arrives: 1,
            arrival_roll: Vec::new(),
            tags: Vec::new(),
            units: range(unit),
        };
        let commander = |unit: &Unit| Commander {
            name: unit.name.clone(),
            side: unit.side,
            brigade: Some(unit.brigade),
            staff: rules.command.highest_rating,
            offence: self.offence,
            tags: Vec::new(),
            at: unit.pose.at,
        };
        Scenario {
            name: "Matchup".into(),
            briefing: String::new(),
            table,
            turns: 1,
            tags: Vec::new(),
            first: Some(SideId::A),
            holder: None,
            rules: rules.clone(),
            terrain: trench.into_iter().collect(),
            objectives: Vec::new(),
            sides: PerSide([side(&units[0], Edge::South), side(&units[1], Edge::North)]),
            brigades: units.iter().map(brigade).collect(),
            commanders: units.iter().map(commander).collect(),
            units,
            labels: Default::default(),
            rule_index: Default::default(),
            arena: Default::default(),
            measured: Default::default(),
        }
    }
}

impl Contender {
    /// The only unit of `side`, facing north if that is the first side and otherwise south.
    fn at(&self, at: Point, side: SideId) -> Unit {
        let bearing = if side == SideId::A { 0.0 } else { 180.0 };
        Unit {
            name: self.name.clone(),
            troop_type: self.name.clone(),
            side,
            brigade: BrigadeId(side as u16),
            profile: self.profile,
            size: Size::Standard,
            men: 1,
            tags: Vec::new(),
            pose: Pose::from_bearing(at, bearing),
            bearing,
            formation: self.profile.arm.formations()[0],
            morale: Morale::Steady,
            casualties: 0,
            disordered: false,
            cohesion_lost: 0,
        }
    }
}
