//! The plan for the army: what each brigade is to do in this turn. It is rebuilt from the state.

use smallvec::SmallVec;

use super::field::Field;
use crate::generals::stance;
use crate::generals::worth::worth;
use engine::battle::Battle;
use engine::geometry::{Bounds, Cm, EPSILON, Point, best};
use engine::planner::centre_of;
use engine::rules::{Arm, Morale};
use engine::scenario::{BrigadeId, SideId, Stance, UnitId};

/// A part that a brigade can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// Go for the best mark: an enemy brigade or an objective.
    Attack,
    /// Keep the ground where it was drawn up.
    Hold,
    /// Stay where it is and give ground if pressed, while the battle is won elsewhere.
    Refuse,
    /// Keep by the foot that is nearest, ready to charge whoever comes at it.
    Cover,
    /// Get out of the fight.
    Withdraw,
}

/// A brigade's script, made particular.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub script: Script,
    /// The step that would bring the brigade to its goal.
    shift: Point,
    /// The way that it is to face.
    pub front: Point,
/// The middle of its units.
pub centre: Point,
    /// What a move nearer to its goal is worth to a unit.
    pub pull: f64,
    /// What its units make of danger, where 1 is usual.
    pub caution: f64,
}

impl Task {
    /// Where `unit` is to go.
    pub fn goal(&self, battle: &Battle, unit: UnitId) -> Point {
        match self.script {
            Script::Hold => battle.scenario()[unit].pose.at,
            _ => battle[unit].footprint.centre() + self.shift,
        }
    }
}

/// A brigade and what is about it.
pub(super) struct Planner<'a> {
    field: &'a Field<'a>,
    battle: &'a Battle,
    brigade: BrigadeId,
    side: SideId,
    centre: Point,
    /// The way that it was drawn up to face.
    ahead: Point,
    /// The enemy brigades that are near, or else the nearest, each with its centre.
    enemies: SmallVec<[(BrigadeId, Point); 8]>,
}

impl<'a> Planner<'a> {
    /// `None` if the brigade has nobody on the table.
    pub fn new(field: &'a Field<'a>, brigade: BrigadeId) -> Option<Self> {
        let (battle, scenario) = (&*field.battle, field.battle.scenario());
        let (side, centre) =
            (scenario[brigade].side, centre_of(battle, scenario.units_in(brigade))?);
        let enemies = battle.widening(4.0, |reach| {
            let near = battle.standing_near(side.enemy(), centre, reach);
            let mut brigades: SmallVec<[_; 8]> = near.map(|(it, _)| scenario[it].brigade).collect();
            brigades.dedup();
            (!brigades.is_empty()).then_some(brigades)
        });
        let placed = |it| Some((it, centre_of(battle, scenario.units_in(it))?));
        let enemies = enemies.into_iter().flatten().filter_map(placed).collect();
        let ahead = stance::front_of(scenario, brigade);
        Some(Self { field, battle, brigade, side, centre, ahead, enemies })
    }

    /// The script that the state of the battle calls for.
    pub fn script(&self) -> Script {
        let (battle, weights) = (self.battle, self.field.weights);
        if battle.state().is_broken(self.brigade) {
            return Script::Withdraw;
        }
        let is_horse =
            self.units().all(|it| battle.arm(it) != Arm::Infantry && battle.arm(it) != Arm::Tank);
        match battle.scenario()[self.brigade].stance {
            Stance::Hold if !self.must_counterattack() => Script::Hold,
            Stance::Reserve if !self.is_needed() => Script::Hold,
            _ if self.urgency() < weights.no_time_to_refuse
                && self.balance(self.centre) < weights.refuse_below =>
            {
                if is_horse && self.foot_to_cover().is_some() {
                    Script::Cover
                } else {
                    Script::Refuse
                }
            }
            _ => Script::Attack,
        }
    }

    pub fn task(&self, script: Script) -> Task {
        let (weights, pace) = (self.field.weights, self.field.pace);
        let still = Task {
            script,
            shift: Point::ZERO, centre: self.centre,
            front: self.front(),
            pull: weights.refusing_pull,
            caution: 1.0,
        };
        match script {
            Script::Attack => {
                let Some((shift, balance)) = self.mark() else { return still };
                let pull = weights.pull
                    * (1.0 + weights.haste * self.urgency() + weights.boldness * balance).max(0.1);
                let front = if shift.normalize_or_zero().dot(still.front) < 0.0
                    && shift.length() > 2.0 * pace
                {
                    shift.normalize()
                } else {
                    still.front
                };
                Task {
                    shift,
                    front,
                    pull,
                    caution: (1.0
                        - weights.daring * balance
                        - weights.desperation * self.urgency())
                    .max(0.2),
                    ..still
                }
            }
            Script::Hold => {
                Task { pull: weights.holding_pull, caution: weights.holding_caution, ..still }
            }
            Script::Refuse => Task { caution: weights.refusing_caution, ..still },
            Script::Cover => {
                let shift = self.foot_to_cover().map_or(Point::ZERO, |foot| {
                    let hand =
                        self.ahead.perp() * (self.centre - foot).dot(self.ahead.perp()).signum();
                    foot + hand * 2.0 * pace - self.ahead * 0.5 * pace - self.centre
                });
                Task { shift, pull: weights.pull, caution: weights.refusing_caution, ..still }
            }
            Script::Withdraw => still,
        }
    }

    fn units(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        self.battle.scenario().units_in(self.brigade)
    }

    /// The way that it was drawn up to face, unless the enemy is well to one side of that.
    fn front(&self) -> Point {
        let nearest = best(self.enemies.iter(), |(_, at)| -self.remoteness(*at));
        let way = nearest.and_then(|(_, at)| (*at - self.centre).try_normalize());
        way.filter(|it| it.dot(self.ahead) < 0.5).unwrap_or(self.ahead)
    }

    /// The step to what it had best attack, and the balance there.
    fn mark(&self) -> Option<(Point, f64)> {
        let (battle, weights, pace) = (self.battle, self.field.weights, self.field.pace);
        let troops = self.enemies.iter().map(|&(brigade, at)| {
            let lure = if battle.state().is_broken(brigade) {
                -weights.beaten_mark
            } else {
                weights.weak_mark * self.balance(at)
                    + weights.brittle_mark / (1.0 + self.field.slack(brigade).max(0.0))
            };
            // An enemy who is roughly opposite is made for by going straight ahead.
            let aside = (at - self.centre)
                .dot(self.ahead.perp())
                .clamp(-weights.lane * pace, weights.lane * pace);
            let is_ahead = (at - self.centre).dot(self.ahead) > pace;
            (at, at - self.centre - self.ahead.perp() * if is_ahead { aside } else { 0.0 }, lure)
        });
        let lure = weights.objective_mark
            + weights.objective_mark_at_dusk * stance::progress(battle).powi(2);
        let ground = self.objective().map(|at| {
            let steady = self.units().filter(|&it| {
                battle[it].morale == Morale::Steady && battle.arm(it) != Arm::Artillery
            });
            let leader =
                best(steady.map(|it| battle[it].footprint.centre()), |it| -it.distance(at));
            (at, at - leader.unwrap_or(self.centre), lure)
        });
        let (at, shift, _) =
            best(troops.chain(ground), |&(at, _, lure)| lure - self.remoteness(at) / pace)?;
        Some((shift, self.balance(at.midpoint(self.centre))))
    }

    /// The nearest objective that is yet to be taken, unless another brigade is better placed for it.
    fn objective(&self) -> Option<Point> {
        let (battle, scenario) = (self.battle, self.battle.scenario());
        let all = scenario.objectives.iter().zip(battle.state().objectives());
        let wanted = all.filter(|&(_, &holder)| holder != Some(self.side)).map(|(it, _)| it.at);
        let at = best(wanted, |&at| -self.remoteness(at))?;
        let own = self.remoteness(at);
        let mut rivals = battle.standing_in(self.side, Bounds::around([at]).grown(own));
        let is_left_to_another = stance::progress(battle) < 0.7
            && rivals.any(|(unit, troops)| {
                let brigade = scenario[unit].brigade;
                brigade != self.brigade
                    && troops.morale == Morale::Steady
                    && scenario[brigade].stance == Stance::Attack
                    && !battle.state().is_broken(brigade)
                    && self.remoteness(at + self.centre - troops.footprint.centre())
                        + self.field.pace
                        < own - EPSILON
            });
        (!is_left_to_another).then_some(at)
    }

    /// Ground to one side counts as further off, which keeps brigades from crossing each other.
    fn remoteness(&self, at: Point) -> Cm {
        at.distance(self.centre)
            + self.field.weights.crossing * (at - self.centre).perp_dot(self.ahead).abs()
    }

    /// From -1 if only the enemy has troops about `at`, to 1 if only its own side has.
    fn balance(&self, at: Point) -> f64 {
        let reach = 4.5 * self.field.pace;
        let strength = |side| {
            let near = self.battle.standing_in(side, Bounds::around([at]).grown(reach));
            let each = near.filter(|&(unit, _)| !self.battle.is_of_broken_brigade(unit)).map(
                |(unit, troops)| {
                    let nearness = (2.0 - 2.0 * troops.footprint.centre().distance(at) / reach)
                        .clamp(0.0, 1.0);
                    nearness * worth(self.battle, unit)
                },
            );
            each.sum::<f64>()
        };
        let [own, theirs] = [self.side, self.side.enemy()].map(strength);
        (own - theirs) / (own + theirs + 1.0)
    }

    /// From 0 to 1, as night comes on with the battle yet to be won.
    fn urgency(&self) -> f64 {
        (self.field.weights.early_urgency + stance::progress(self.battle)) * if stance::is_behind(self.battle, self.side) {
                1.0
            } else {
                self.field.weights.urgency_when_ahead
            }
    }

    fn must_counterattack(&self) -> bool {
        let (battle, weights) = (self.battle, self.field.weights);
        !stance::is_garrison(battle, self.brigade)
            && ((stance::is_behind(battle, self.side)
                && stance::progress(battle) > weights.counterattack_after)
                || (self.is_pressed() && self.balance(self.centre) > weights.counterattack_above))
    }

    fn is_pressed(&self) -> bool {
        self.enemies.iter().any(|(_, at)| {
            at.distance(self.centre) < self.field.weights.pressed_within * self.field.pace
        })
    }

    /// Reserves go in one after another, as the day wears on or the losses mount.
    fn is_needed(&self) -> bool {
        let (battle, weights) = (self.battle, self.field.weights);
        let depth = stance::depth_in_reserve(battle.scenario(), self.brigade);
        let (lost, all) = battle.army_losses(self.side);
        self.is_pressed()
            || stance::progress(battle)
                + weights.reserve_for_losses * f64::from(lost) / f64::from(all)
                > weights.first_reserve + weights.last_reserve * depth
    }

    /// The middle of the nearest brigade of its own side's foot.
    fn foot_to_cover(&self) -> Option<Point> {
        let (battle, scenario) = (self.battle, self.battle.scenario());
        let near = battle.standing_near(self.side, self.centre, 5.0 * self.field.pace);
        let foot = near.filter(|&(unit, _)| {
            battle.arm(unit) == Arm::Infantry && !battle.is_of_broken_brigade(unit)
        });
        let (unit, _) = best(foot, |(_, it)| -it.footprint.centre().distance(self.centre))?;
        centre_of(battle, scenario.units_in(scenario[unit].brigade))
    }
}
