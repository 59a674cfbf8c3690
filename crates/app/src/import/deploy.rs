//! Drawing up two armies on an open table that is large enough for them.
//!
//! Each brigade is a block of ranks. Blocks stand in lines, with horse on the wings or behind.

use std::collections::VecDeque;

use super::army::{Army, Brigade};
use crate::import::roster::Troop;
use engine::geometry::{Cm, Point};
use engine::rules::{Arm, Rules};

/// The smallest table, in moves of infantry: 180 by 120 cm under the standard rules.
const LEAST_TABLE: Point = Point::new(10.0, 20.0 / 3.0);

/// The ground between the armies' front lines, in moves of infantry.
const NO_MANS_LAND: f64 = 3.0;

/// About how many times wider than deep a large army stands.
const BREADTH: f64 = 7.0;

/// Where everybody starts. The first army has the south edge.
pub(super) struct Deployment {
    pub table: Point,
    pub turns: u32,
    pub armies: [ArmyLayout; 2],
}

/// Where one army stands.
pub(super) struct ArmyLayout {
    /// In the order of the army's brigades.
    pub blocks: Vec<Block>,
    pub general: Point,
    /// Its width and depth.
    extent: Point,
}

/// Where one brigade stands. Until it is on the table, x runs along the front and y back from it.
pub(super) struct Block {
    /// In the order of the brigade's troops.
    pub units: Vec<Point>,
    pub commander: Point,
    extent: Point,
}

impl Deployment {
    pub fn new(armies: &[Army<'_>; 2], rules: &Rules) -> Self {
        let step = rules.movement.infantry;
        let mut armies = armies.each_ref().map(|army| ArmyLayout::new(army, rules));
        let largest = armies[0].extent.max(armies[1].extent);
        let needed =
            Point::new(largest.x + 2.0 * step, 2.0 * largest.y + (NO_MANS_LAND + 2.0) * step);
        // The small allowance keeps 120 from becoming 130 by a rounding error.
        let table = (needed.max(LEAST_TABLE * step) / 10.0 - 1e-6).ceil() * 10.0;
        for (army, way) in armies.iter_mut().zip([1.0, -1.0]) {
            let places = army.blocks.iter_mut().flat_map(Block::places).chain([&mut army.general]);
            for at in places {
                let offset = Point::new(at.x, -at.y - NO_MANS_LAND / 2.0 * step) * way;
                *at = ((table / 2.0 + offset) * 10.0).round() / 10.0;
            }
        }
        // The rear lines need time to come up.
        let turns = 8 + ((largest.y / step) as u32).min(22);
        Self { table, turns, armies }
    }
}

impl ArmyLayout {
    fn new(army: &Army<'_>, rules: &Rules) -> Self {
        let step = rules.movement.infantry;
        let mut blocks: Vec<_> = army.brigades.iter().map(|it| Block::new(it, rules)).collect();
        let area: f64 = blocks.iter().map(|block| block.extent.element_product()).sum();
        let frontage = (area * BREADTH).sqrt().max((LEAST_TABLE.x - 2.0) * step);

        let is_mounted = |at: &usize| {
            let troops = &army.brigades[*at].troops;
            2 * troops.iter().filter(|it| it.profile.arm == Arm::Cavalry).count() > troops.len()
        };
        let mut order: Vec<_> = (0..blocks.len()).collect();
        order.sort_by_cached_key(|at| (is_mounted(at), !is_battery(&army.brigades[*at].troops)));

        let mut order = order.into_iter().peekable();
        let mut extent = Point::ZERO;
        while order.peek().is_some() {
            // Each line grows from its middle, so that what comes last is on its wings.
            let (mut line, mut width) = (VecDeque::new(), 0.0);
            while let Some(at) =
                order.next_if(|&at| line.is_empty() || width + blocks[at].extent.x <= frontage)
            {
                width += blocks[at].extent.x;
                if line.len() % 2 == 0 { line.push_front(at) } else { line.push_back(at) }
            }
            let (mut corner, mut depth) = (Point::new(-width / 2.0, extent.y), 0.0);
            for at in line {
                blocks[at].places().for_each(|place| *place += corner);
                corner.x += blocks[at].extent.x;
                depth = blocks[at].extent.y.max(depth);
            }
            extent = Point::new(extent.x.max(width), extent.y + depth);
        }
        Self { blocks, general: Point::new(0.0, extent.y), extent }
    }
}

impl Block {
    /// Ranks of three or more, near enough to support each other, with any guns in front.
    fn new(brigade: &Brigade<'_>, rules: &Rules) -> Self {
        let gap: Cm = (rules.movement.infantry / 9.0).max(0.5);
        let size = |troop: &Troop| {
            let Troop { profile, formation, size, .. } = troop;
            let formation = formation.unwrap_or(profile.arm.formations()[0]);
            Point::from(rules.movement.dimensions(profile.arm, formation, *size))
        };
        let troops = &brigade.troops;
        let mut order: Vec<_> = (0..troops.len()).collect();
        order.sort_by_key(|&at| troops[at].profile.arm != Arm::Artillery);
        let widest = troops.len().isqrt().max(if is_battery(troops) { 6 } else { 3 });
        let files = troops.len().div_ceil(troops.len().div_ceil(widest));

        let width_of = |rank: &[usize]| rank.iter().map(|&at| size(troops[at]).x + gap).sum::<Cm>();
        let width = order.chunks(files).map(width_of).fold(0.0, Cm::max) + 2.0 * gap;
        let (mut units, mut depth) = (vec![Point::ZERO; troops.len()], 0.0);
        let mut first_interval = None;
        for rank in order.chunks(files) {
            let mut corner = Point::new((width - width_of(rank) + gap) / 2.0, depth);
            for &at in rank {
                units[at] = corner + size(troops[at]) / 2.0;
                corner.x += size(troops[at]).x + gap;
            }
            depth += rank.iter().map(|&at| size(troops[at]).y).fold(0.0, Cm::max) + 3.0 * gap;
            first_interval.get_or_insert(depth - 1.5 * gap);
        }
        let commander = Point::new(width / 2.0, first_interval.unwrap_or_default());
        Self { units, commander, extent: Point::new(width, depth + 2.0 * gap) }
    }

    fn places(&mut self) -> impl Iterator<Item = &mut Point> {
        self.units.iter_mut().chain([&mut self.commander])
    }
}

fn is_battery(troops: &[&Troop]) -> bool {
    troops.iter().all(|troop| troop.profile.arm == Arm::Artillery)
}
