//! The seeded dice of one battle.

use rustc_hash::FxHashMap;
use strum::EnumCount;

use crate::battle::{Battle, Moment, Purpose, Roll};
use crate::dice::{Faces, Reading, Stream};
use crate::scenario::{Scenario, SideId};

/// The dice of one battle of one seed.
///
/// A roll is keyed by the turn, the unit's name, its purpose and how often that has come up in
/// the turn. So two battles under different rules keep sharing luck after they have parted.
/// The dice that a house rule calls for are keyed by its name too, and counted apart.
#[derive(Clone, Debug)]
pub struct SeededDice {
    /// A stream for each unit, and last the one for rolls that belong to none.
    units: Vec<Stream>,
    generals: Stream,
    turn: (u16, SideId),
    /// The rolls so far in this turn, for each stream and purpose.
    rolled: Vec<[u16; Purpose::COUNT]>,
    /// Likewise those that each house rule has called for.
    rolled_for_rules: FxHashMap<(u16, usize, Purpose), u16>,
    /// The questions so far in this turn, for each side.
    asked: [u32; 2],
}

impl SeededDice {
    /// The dice of battle number `battle` of `seed`.
    pub fn new(scenario: &Scenario, seed: u64, battle: u64) -> Self {
        let root = Stream::new(seed).branch(battle);
        let (dice, generals) = (root.branch(0), root.branch(1));
        let named = scenario.units.iter().map(|unit| dice.named(&unit.name));
        let units: Vec<_> = named.chain([root.branch(2)]).collect();
        let rolled = vec![[0; Purpose::COUNT]; units.len()];
        Self {
            units,
            generals,
            turn: (0, SideId::A),
            rolled,
            rolled_for_rules: FxHashMap::default(),
            asked: [0; 2],
        }
    }

    /// Other dice for the same scenario, which are made sooner than by [`Self::new`].
    pub fn branch(&self, key: u64) -> Self {
        let mut dice = self.clone();
        dice.units.iter_mut().chain([&mut dice.generals]).for_each(|it| *it = it.branch(key));
        dice
    }

    /// The faces of the next such roll.
    pub fn roll(&mut self, battle: &Battle, roll: &Roll, reading: &Reading) -> Faces {
        let turn = self.turn_key(battle);
        let unit = roll.unit.map_or(self.units.len() - 1, |unit| unit.index());
        let by = roll.own.map(|it| it.rule).or(battle.rule_in_hand());
        let count = match by {
            Some(rule) => self.rolled_for_rules.entry((rule, unit, roll.purpose)).or_default(),
            None => &mut self.rolled[unit][roll.purpose as usize],
        };
        // A re-roll is keyed apart, so that it does not put the later rolls out of step.
        *count = count.wrapping_add(roll.second_by.is_none().into());
        let stream =
            self.units[unit].branch(turn | (roll.purpose as u64) << 16 | u64::from(*count));
        let rules = by.into_iter().chain(roll.second_by);
        rules
            .fold(stream, |stream, rule| stream.named(&battle.rules().house_rule(rule).name))
            .roll(reading)
    }

    /// Chance for the general of `side` to answer his next question with. It is no part of the dice.
    pub fn policy_rng(&mut self, battle: &Battle, side: SideId) -> Stream {
        let turn = self.turn_key(battle);
        self.asked[side as usize] += 1;
        self.generals.branch(turn | u64::from(self.asked[side as usize]) << 1 | side as u64)
    }

    /// Moves on past `moment`, as if these dice had had their part in it.
    pub(crate) fn pass(&mut self, battle: &Battle, moment: &Moment) {
        match moment {
            Moment::Rolled(roll, _) => _ = self.roll(battle, roll, &roll.reading(battle.rules())),
            &Moment::Answered(question, _) => _ = self.policy_rng(battle, battle.asked(question)),
            Moment::Told(_) | Moment::Edited(_) => {}
        }
    }

    /// The high half of a key. The counts start again when the turn has changed.
    fn turn_key(&mut self, battle: &Battle) -> u64 {
        let turn = (battle.state().turn(), battle.state().active());
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.rolled.fill([0; Purpose::COUNT]);
            self.rolled_for_rules.clear();
            self.asked = [0; 2];
        }
        (u64::from(turn.0) << 1 | turn.1 as u64) << 32
    }
}
