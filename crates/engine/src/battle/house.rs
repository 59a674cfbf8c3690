//! House rules at work: each is one more modifier in a check, or a second roll.

use super::melee::Fighter;
use super::{Battle, Check, Event, Factor, Modifier, Purpose, Roll, Table};
use crate::dice::Verdict;
use crate::input::is_same_word;
use crate::rules::{Aspect, Condition, Effect, Filter, HouseRule, Morale, Near, Who};
use crate::scenario::{SideId, UnitId};

impl Purpose {
    /// What house rules call this roll's check, and its number of dice.
    pub fn aspects(self) -> (&'static [Aspect], Option<Aspect>) {
        match self {
            Self::Order | Self::Rally => (&[Aspect::Command], None),
            Self::Support => (&[Aspect::Command, Aspect::Support], None),
            Self::Fire => (&[Aspect::FireHit], Some(Aspect::FireDice)),
            Self::Blows => (&[Aspect::MeleeHit], Some(Aspect::MeleeDice)),
            Self::FireSave | Self::MeleeSave => (&[Aspect::Save], None),
            Self::Shock => (&[Aspect::Shock], None),
            Self::Countercharge => (&[Aspect::Countercharge], None),
            Self::BreakAfterFire | Self::BreakOfGuns | Self::BreakAfterMelee => {
                (&[Aspect::Break], None)
            }
            Self::Recovery | Self::BreakingPoint => (&[Aspect::Reactivity], None),
            Self::FirstTurn
            | Self::Blunder
            | Self::BlunderMoves
            | Self::Square
            | Self::Trench
            | Self::Fraction => (&[], None),
        }
    }
}

impl Roll {
    /// Brings in the house rule at `index`, whose conditions are taken to hold, if it is for this roll.
    pub fn amend(&mut self, index: u16, rule: &HouseRule) {
        let (of_check, of_dice) = self.purpose.aspects();
        match rule.effect {
            Effect::Modifier(value) if of_dice == Some(rule.roll) => {
                self.dice.add(Factor::House(index), value)
            }
            _ if !of_check.contains(&rule.roll) => {}
            Effect::Modifier(value) => self.check.add(Factor::House(index), value),
            Effect::Reroll(_) => self.rerolls.push(index),
        }
    }

    /// The second roll that the house rule at `index` allows.
    pub fn again(&self, index: u16) -> Self {
        Self { second_by: Some(index), rerolls: Vec::new(), ..self.clone() }
    }
}

impl Battle {
    /// `roll` with the house rules that apply to it.
    #[inline]
    pub(super) fn amended(&self, mut roll: Roll) -> Roll {
        for (index, rule) in (0..).zip(&self.rules().house_rules) {
            let (of_check, of_dice) = roll.purpose.aspects();
            if (of_check.contains(&rule.roll) || of_dice == Some(rule.roll))
                && roll.unit.is_some_and(|unit| self.applies(index, unit, roll.enemy))
            {
                roll.amend(index, rule);
            }
        }
        roll
    }

    /// Adds the house rules for the result to the `score` of `side`, each at most once.
    pub(super) fn amend_score<T: Table>(
        &mut self,
        table: &mut T,
        score: &mut Check,
        fighters: &[Fighter],
        side: SideId,
    ) {
        for index in 0..self.rules().house_rules.len() as u16 {
            let rule = &self.rules().house_rules[usize::from(index)];
            let is_met = |&unit: &UnitId| {
                self.side(unit) == side
                    && self.opponents(unit).any(|it| self.applies(index, unit, Some(it)))
            };
            if let (Aspect::Result, Effect::Modifier(value)) = (rule.roll, rule.effect)
                && value != 0
                && let Some(unit) = fighters.iter().map(|fighter| fighter.unit).find(is_met)
            {
                score.add(Factor::House(index), value);
                self.invoke(table, unit, index);
            }
        }
    }

    /// Makes a roll under house rules: notes those that count in it, and takes any re-rolls.
    pub(super) fn roll_by_house_rules<T: Table>(
        &mut self,
        table: &mut T,
        roll: &Roll,
        unit: UnitId,
    ) -> Result<Verdict, T::Stop> {
        let mut verdict = self.throw(table, roll)?;
        if roll.is_pool() && roll.dice.base == 0 && roll.dice.modifiers.is_empty() {
            return Ok(verdict);
        }
        for Modifier { factor, .. } in roll.dice.modifiers.iter().chain(&roll.check.modifiers) {
            if let Factor::House(index) = *factor {
                self.invoke(table, unit, index);
            }
        }
        // No die is rolled a third time, however many rules offer it.
        let mut failed = match verdict {
            Verdict::Successes { count, .. } => roll.dice.total() as u8 - count,
            Verdict::Fail | Verdict::GivesGround | Verdict::Routs => 1,
            _ => 0,
        };
        for &index in &roll.rerolls {
            let Effect::Reroll(most) = self.rules().house_rules[usize::from(index)].effect else {
                continue;
            };
            let dice = failed.min(most);
            if dice == 0 {
                break;
            }
            failed -= dice;
            let again = roll.again(index);
            let again = if roll.is_pool() { again.of(Check::new(dice.into())) } else { again };
            verdict = match (verdict, self.throw(table, &again)?) {
                (
                    Verdict::Successes { count, six },
                    Verdict::Successes { count: more, six: also },
                ) => Verdict::Successes { count: count + more, six: six || also },
                (_, second) => second,
            };
            self.invoke(table, unit, index);
        }
        Ok(verdict)
    }

    /// The most looks at a unit that it takes to find which house rules apply to a roll of `unit`.
    pub fn house_rule_looks(&self, unit: UnitId) -> usize {
        let near =
            |near: &Near| self.others_in(unit, self[unit].footprint.reach(near.within)).count();
        self.rules()
            .house_rules
            .iter()
            .map(|rule| 1 + rule.near.iter().map(near).sum::<usize>())
            .sum()
    }

    fn invoke<T: Table>(&mut self, table: &mut T, unit: UnitId, rule: u16) {
        if self.rules().house_rules[usize::from(rule)].once
            && let Err(place) = self.state.spent.binary_search(&(unit, rule))
        {
            self.state.spent.insert(place, (unit, rule));
        }
        table.tell(self, Event::HouseRuleApplied { unit, rule });
    }

    fn applies(&self, index: u16, unit: UnitId, enemy: Option<UnitId>) -> bool {
        let rule = &self.rules().house_rules[usize::from(index)];
        self.meets(unit, &rule.unit)
            && (rule.enemy.0.is_empty()
                || enemy.is_some_and(|enemy| self.meets(enemy, &rule.enemy)))
            && (rule.scenario.is_empty()
                || self.scenario.tags.iter().any(|tag| is_among(tag, &rule.scenario)))
            && self.state.spent.binary_search(&(unit, index)).is_err()
            && rule.near.iter().all(|near| {
                self.others_in(unit, self[unit].footprint.reach(near.within)).any(
                    |(other, troops)| {
                        (self.side(other) == self.side(unit)) == (near.who == Who::Friend)
                            && self.meets(other, &near.filter)
                            && self[unit].footprint.is_within(&troops.footprint, near.within)
                    },
                )
            })
    }

    fn meets(&self, id: UnitId, filter: &Filter) -> bool {
        let (unit, troops) = (&self.scenario[id], &self[id]);
        let side = &self.scenario.sides[unit.side];
        filter.0.iter().all(|condition| match condition {
            Condition::Side(names) => is_among(&side.name, names),
            Condition::Name(names) => is_among(&unit.name, names),
            Condition::Type(names) => is_among(&unit.troop_type, names),
            Condition::Tag(tags) => {
                let mut own =
                    unit.tags.iter().chain(&self.scenario[unit.brigade].tags).chain(&side.tags);
                own.any(|tag| is_among(tag, tags))
            }
            Condition::Arm(arms) => arms.contains(&unit.profile.arm),
            Condition::Formation(formations) => formations.contains(&troops.formation),
            Condition::Morale(rungs) => {
                rungs.contains(&troops.morale)
                    || (troops.morale == Morale::Retreating && rungs.contains(&Morale::Shaken))
            }
            Condition::Trait(traits) => traits.iter().any(|&it| unit.profile.has(it)),
            Condition::Terrain(kinds) => self
                .terrain_at(troops.footprint.centre())
                .any(|(_, piece)| kinds.contains(&piece.kind)),
            Condition::Charging(is) => troops.is_charging() == *is,
            Condition::Disordered(is) => troops.is_disordered() == *is,
            Condition::Flanked(is) => self.is_flanked(id) == *is,
            Condition::Unhurt(is) => (troops.casualties == 0) == *is,
            Condition::Not(excluded) => !self.meets(id, excluded),
        })
    }
}

fn is_among(word: &str, words: &[String]) -> bool {
    words.iter().any(|other| is_same_word(word, other))
}
