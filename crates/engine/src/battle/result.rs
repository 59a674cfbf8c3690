//! Who has won a round of melee, and what follows.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::house::Situation;
use super::melee::Fighter;
use super::troops::Flags;
use super::turn::Beat;
use super::{Battle, Cause, Check, Event, Factor, Gait, Modifier, Placed, Table};
use crate::geometry::{Exact, Quarter};
use crate::rules::house::{Action, Bar, SetTable, When};
use crate::rules::{Arm, Formation, Melee, Morale, TerrainKind, Trait};
use crate::scenario::{PerSide, SideId, Terrain, UnitId};

impl Battle {
    pub(super) fn result<T: Table>(&mut self, table: &mut T, round: UnitId) -> Result<(), T::Stop> {
        let fighters = self.fighters_in(round);
        let mut scores = PerSide([0; 2]);
        for side in SideId::BOTH {
            let score = self.amend_score(table, self.score(&fighters, side), &fighters, side)?;
            for &Modifier { factor, value } in &score.modifiers {
                table.tell(self, Event::ScoreModified { side, factor, value });
            }
            scores[side] = score.total();
        }
        let winner = match scores[SideId::A].cmp(&scores[SideId::B]) {
            Ordering::Greater => Some(SideId::A),
            Ordering::Less => Some(SideId::B),
            Ordering::Equal => None,
        };
        for &Fighter { unit, casualties, cohesion_lost, .. } in &fighters {
            self.take_casualties(unit, casualties, Cause::Melee, |it| it.main_opponent(unit));
            self.lose_cohesion(unit, cohesion_lost);
            self.update_fighter(unit, |it| (it.casualties, it.cohesion_lost) = (0, 0));
        }
        let units = PerSide::from_fn(|side| {
            let first = fighters.iter().find(|fighter| self.side(fighter.unit) == side);
            first.map_or(round, |fighter| fighter.unit)
        });
        table.tell(self, Event::RoundFought { units, scores, winner });
        fighters.iter().for_each(|it| self.shake_if_spent(table, it.unit, Cause::Melee));

        if self.hooks.has_any() {
            self.note_result(&fighters, scores);
        }
        self.call_verdicts(&fighters, scores);
        self.next(Beat::EndRound(round, winner));
        self.next_each(fighters, |battle, Fighter { unit, .. }| {
            let side = battle.side(unit);
            let must_test = winner.map_or(battle[unit].morale != Morale::Steady, |won| won != side);
            must_test.then(|| {
                let enemies = battle.fighters_in(round).into_iter().map(|fighter| fighter.unit);
                let cause = enemies
                    .filter(|&enemy| battle.side(enemy) != side)
                    .min_by_key(|&enemy| battle.nearness(&battle[unit].footprint, enemy));
                Beat::TestForMelee(unit, Exact(battle.way_back(unit, cause)))
            })
        });
        Ok(())
    }

    /// Has the house rules for winning, losing and drawing act once the round is wholly over.
    fn call_verdicts(&mut self, fighters: &[Fighter], scores: PerSide<i32>) {
        for &Fighter { unit, .. } in fighters.iter().rev() {
            let scores = [self.side(unit), self.side(unit).enemy()].map(|side| scores[side]);
            let when = match scores[0].cmp(&scores[1]) {
                Ordering::Greater => When::RoundWon,
                Ordering::Less => When::RoundLost,
                Ordering::Equal => When::RoundDrawn,
            };
            self.schedule(when, |it| Situation {
                round: Some((it.round_of(unit), scores)),
                ..it.between(unit, it.main_opponent(unit))
            });
        }
    }

    /// The casualties that `side` caused, with its bonuses. Each is the best that any of its units has.
    fn score(&self, fighters: &[Fighter], side: SideId) -> Check {
        let theirs = fighters.iter().filter(|fighter| self.side(fighter.unit) != side);
        let own = fighters
            .iter()
            .filter(|it| it.in_contact && self.side(it.unit) == side)
            .map(|it| it.unit);
        let best = |bonus: fn(&Melee) -> i32, has_it: &dyn Fn(UnitId) -> bool| {
            own.clone()
                .filter(|&unit| has_it(unit))
                .map(|unit| bonus(self.melee_rules(unit)))
                .max()
                .unwrap_or(0)
        };

        let mut score = Check::new(theirs.map(|fighter| fighter.casualties).sum());
        self.add_support(&mut score, own.clone().map(|unit| self.placed(unit)));
        let repels_horse = |unit: UnitId| {
            self[unit].formation == Formation::Square
                && self.opponents(unit).any(|enemy| self.arm(enemy) == Arm::Cavalry)
        };
        score
            .add(Factor::SquareAgainstCavalry, best(|it| it.square_against_cavalry, &repels_horse));
        let holds_building = |unit: UnitId| {
            let (troops, is_building) =
                (&self[unit], |it: &Terrain| it.kind == TerrainKind::Building);
            !troops.is_charging()
                && self.ground_at(troops.footprint.centre(), is_building).is_some()
        };
        score.add(
            Factor::Terrain(TerrainKind::Building.into()),
            best(|it| it.building, &holds_building),
        );
        let is_heavy =
            |unit: UnitId| self[unit].is_charging() && self.profile(unit).has(Trait::Heavy);
        score.add(Factor::Heavy, best(|it| it.heavy, &is_heavy));
        score
    }

    /// What its friends would add to the result of a unit that fought as `placed`.
    pub fn support_for(&self, placed: &Placed) -> i32 {
        let mut score = Check::new(0);
        self.add_support(&mut score, [*placed]);
        score.total()
    }

    fn add_support(&self, score: &mut Check, fighters: impl IntoIterator<Item = Placed>) {
        let mut support = [None; 4];
        for placed in fighters {
            for (_, quarter) in self.supports(placed) {
                support[quarter as usize] =
                    support[quarter as usize].max(Some(self.melee_rules(placed.unit).support));
            }
        }
        for (quarter, factor) in [
            (Quarter::Left, Factor::LeftSupport),
            (Quarter::Right, Factor::RightSupport),
            (Quarter::Rear, Factor::RearSupport),
        ] {
            score.add(factor, support[quarter as usize].unwrap_or(0));
        }
    }

    #[inline]
    fn melee_rules(&self, unit: UnitId) -> &Melee {
        &self.figures_in(SetTable::Melee, || self.between(unit, self.main_opponent(unit))).melee
    }

    /// Each friend that could support a unit that stands as `placed`, with its quarter.
    fn supports(&self, placed: Placed) -> impl Iterator<Item = (UnitId, Quarter)> {
        let Placed { unit, footprint, formation } = placed;
        let range = self.melee_rules(unit).support_range;
        let can_be_supported = formation != Formation::Square && !self.is_flanked(unit);
        let friends =
            self.friends_in(unit, footprint.reach(range)).filter(move |&(friend, troops)| {
                let situation = || self.between(friend, unit);
                let holds =
                    |is_so: bool, bar| is_so || self.excuses(Action::Support, bar, situation);
                can_be_supported
                    && holds(troops.morale == Morale::Steady, Bar::Morale)
                    && holds(!troops.is_disordered(), Bar::Disorder)
                    && holds(
                        matches!(
                            troops.formation,
                            Formation::Line | Formation::Column | Formation::Deployed
                        ),
                        Bar::Formation,
                    )
                    && !troops.is_in_melee()
                    && footprint.is_within(&troops.footprint, range)
                    && self.fighter(friend).is_none()
                    && self.permits(Action::Support, situation).is_ok()
            });
        friends
            .map(move |(friend, troops)| (friend, footprint.quarter_of(troops.footprint.centre())))
    }

    /// Keeps what house rules read of a round that has just been scored.
    fn note_result(&mut self, fighters: &[Fighter], scores: PerSide<i32>) {
        for &Fighter { unit, in_contact, .. } in fighters {
            let side = self.side(unit);
            if self.scenario.rule_index().reads_scores {
                self.state.ledger.scores.push((unit, [scores[side], scores[side.enemy()]]));
            }
            if in_contact && self.scenario.rule_index().reads_history {
                let friends = self
                    .supports(self.placed(unit))
                    .filter(|&(_, quarter)| quarter != Quarter::Front);
                Vec::from_iter(friends)
                    .into_iter()
                    .for_each(|(friend, _)| self.note(friend, Action::Support));
            }
        }
    }

    pub(super) fn end_round<T: Table>(
        &mut self,
        table: &mut T,
        round: UnitId,
        winner: Option<SideId>,
    ) {
        let fighters = self.fighters_in(round);
        if winner.is_none() {
            // Both sides' horse break off together, so the ways are taken before either moves.
            let units = fighters.iter().map(|fighter| fighter.unit);
            let horse =
                units.filter(|&unit| self.arm(unit) == Arm::Cavalry && self[unit].is_in_melee());
            let ways: SmallVec<[_; 4]> =
                horse.map(|unit| (unit, self.way_back(unit, None))).collect();
            for (unit, way) in ways {
                self.fall_back(table, unit, way, Gait::PullBack);
            }
        }
        for Fighter { unit, in_contact, breach, .. } in fighters {
            self.drop_excess(unit);
            self.state.ledger.scores.retain(|it| it.0 != unit);
            if self[unit].is_charging() {
                self.lose_cohesion(unit, self.cohesion_rules(unit).lost_by_charging);
                self.flag(unit, Flags::CHARGING, false);
            }
            let (won, fights_on) = (winner == Some(self.side(unit)), self[unit].is_in_melee());
            self.note_round(unit);
            self.flag(unit, Flags::FOUGHT, fights_on);
            self.flag(unit, Flags::WON, won && fights_on);
            let is_rampant = won
                && in_contact
                && (self.arm(unit) == Arm::Cavalry
                    || self.excuses(Action::SweepOn, Bar::Troops, || self.situation(unit)));
            let may_sweep =
                self.melee_rules(unit).sweep_on && !self[unit].flags.contains(Flags::SWEPT_ON);
            self.flag(unit, Flags::MAY_SWEEP_ON, is_rampant && may_sweep);
            if let Some(piece) = breach {
                self.lower_trench(table, piece);
            }
        }
    }
}
