//! The plan for the army: what each brigade is to do in this turn. It is rebuilt from the state.

use smallvec::SmallVec;

use super::field::Field;
use crate::generals::stance;
use crate::generals::worth::worth;
use engine::battle::Battle;
use engine::geometry::{Bounds, Cm, Point, Pose, best};
use engine::planner::centre_of;
use engine::rules::{Arm, Morale};
use engine::scenario::{BrigadeId, SideId, Stance, UnitId};

/// The troops within this many moves of infantry count in the balance at a place.
const SECTOR: f64 = 4.5;

/// A part that a brigade can play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Script {
    /// Go for the best mark: an enemy brigade or an objective.
    Attack,
    /// Keep the ground where it was drawn up, as a garrison, a second line or a reserve.
    Hold,
    /// Stay where it is and give ground if pressed, while the battle is won elsewhere.
    Refuse,
    /// Keep on the wing of the foot whose middle this is, ready to charge whoever comes at it.
    Cover(Point),
    /// Keep out of the fight.
    Withdraw,
}

/// A brigade's script, made particular.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub script: Script,
    /// The middle of its units, and the step that would bring that to its goal.
    pub centre: Point,
    shift: Point,
    /// The way that it is to face.
    pub front: Point,
    /// What a move nearer to its goal is worth to a unit, and how much more before the fight is joined.
    pub pull: f64,
    pub marching_pull: f64,
    /// What it costs a unit to be a move out beyond the brigade's wing.
    pub cohesion: f64,
    /// What its units make of danger, where 1 is usual.
    pub caution: f64,
    /// What is added to a charge, once others of its horse have gone in.
    pub elan: f64,
}

impl Task {
    /// One that asks nothing of a unit at `pose`.
    pub fn idle(Pose { at, forward }: Pose) -> Self {
        Self {
            script: Script::Refuse,
            centre: at,
            shift: Point::ZERO,
            front: forward,
            pull: 0.0,
            marching_pull: 0.0,
            cohesion: 0.0,
            caution: 1.0,
            elan: 0.0,
        }
    }

    /// Where `unit` is to go.
    pub fn goal(&self, battle: &Battle, unit: UnitId) -> Point {
        match self.script {
            Script::Hold => battle.scenario()[unit].pose.at,
            _ => battle[unit].footprint.centre() + self.shift,
        }
    }
}

impl Field<'_> {
    /// `None` if the brigade has nobody on the table.
    pub fn task(&self, brigade: BrigadeId) -> Option<Task> {
        let sector = Sector::new(self, brigade)?;
        Some(sector.task(sector.script()))
    }
}

/// A brigade and what is about it.
struct Sector<'a> {
    field: &'a Field<'a>,
    battle: &'a Battle,
    brigade: BrigadeId,
    side: SideId,
    centre: Point,
    /// The way that it was drawn up to face.
    ahead: Point,
    /// The enemy brigades that are near, or else the nearest, each with its middle.
    enemies: SmallVec<[(BrigadeId, Point); 8]>,
    /// From about 0 to 1, as night comes on with the battle yet to be won.
    urgency: f64,
}

impl<'a> Sector<'a> {
    fn new(field: &'a Field<'a>, brigade: BrigadeId) -> Option<Self> {
        let (battle, scenario, weights) = (&*field.battle, field.battle.scenario(), field.weights);
        let (side, centre) =
            (scenario[brigade].side, centre_of(battle, scenario.units_in(brigade))?);
        let enemies = battle.widening(SECTOR, |reach| {
            let near = battle.standing_near(side.enemy(), centre, reach);
            let mut brigades: SmallVec<[_; 16]> =
                near.map(|(it, _)| scenario[it].brigade).collect();
            brigades.dedup();
            (!brigades.is_empty()).then_some(brigades)
        });
        let placed = |it| Some((it, centre_of(battle, scenario.units_in(it))?));
        let enemies = enemies.into_iter().flatten().filter_map(placed).collect();
        let urgency = match [side, side.enemy()].map(|it| stance::is_behind(battle, it)) {
            [true, false] => (weights.early_urgency + stance::progress(battle)).min(1.0),
            [true, true] => stance::progress(battle),
            [false, _] => weights.urgency_when_ahead * stance::progress(battle),
        };
        let ahead = stance::front_of(scenario, brigade);
        Some(Self { field, battle, brigade, side, centre, ahead, enemies, urgency })
    }

    /// The one that the state of the battle calls for, within the stance that the scenario gives.
    fn script(&self) -> Script {
        let (battle, weights) = (self.battle, self.field.weights);
        match stance::of(battle, self.brigade) {
            _ if battle.state().is_broken(self.brigade) => return Script::Withdraw,
            Stance::Hold if !self.must_counterattack() => return Script::Hold,
            Stance::Reserve if !self.is_needed() => return Script::Hold,
            _ if self.urgency > weights.no_time_to_refuse => return Script::Attack,
            _ => {}
        }
        let balance = self.balance(self.centre);
        match (balance < weights.cover_below).then(|| self.foot_to_cover()).flatten() {
            Some(foot) => Script::Cover(foot),
            None if balance < weights.refuse_below => Script::Refuse,
            None => Script::Attack,
        }
    }

    fn task(&self, script: Script) -> Task {
        let (weights, pace) = (self.field.weights, self.field.pace);
        let still = Task {
            script,
            pull: weights.refusing_pull,
            cohesion: weights.straying,
            caution: weights.refusing_caution,
            elan: weights.together
                * f64::from(self.units().any(|it| {
                    self.battle.arm(it) == Arm::Cavalry && self.battle[it].is_charging()
                })),
            ..Task::idle(Pose { at: self.centre, forward: self.front() })
        };
        match script {
            Script::Attack => self.attack(still).unwrap_or(still),
            Script::Hold => Task {
                pull: weights.holding_pull,
                cohesion: 0.0,
                caution: weights.holding_caution,
                ..still
            },
            Script::Cover(foot) => {
                let wing = self.ahead.perp() * (self.centre - foot).dot(self.ahead.perp()).signum();
                let post = foot + (2.0 * wing - 0.5 * self.ahead) * pace;
                Task { shift: post - self.centre, pull: weights.pull, ..still }
            }
            Script::Refuse | Script::Withdraw => still,
        }
    }

    /// It presses harder the later it is, and the stronger its side is there.
    fn attack(&self, still: Task) -> Option<Task> {
        let (weights, (at, shift)) = (self.field.weights, self.mark()?);
        let balance = self.balance(at.midpoint(self.centre));
        let is_about_turn = shift.dot(still.front) < 0.0 && shift.length() > 2.0 * self.field.pace;
        Some(Task {
            shift,
            front: if is_about_turn { shift.normalize() } else { still.front },
            pull: weights.pull
                * (1.0 + weights.haste * self.urgency + weights.boldness * balance).max(0.1),
            marching_pull: weights.marching_pull * (0.6 + 0.7 * self.urgency),
            caution: (1.0 - weights.daring * balance - weights.desperation * self.urgency).max(0.2),
            ..still
        })
    }

    fn units(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        self.battle.scenario().units_in(self.brigade)
    }

    /// The way that it was drawn up to face, unless the enemy is well to one side of that.
    fn front(&self) -> Point {
        let nearest = best(
            self.enemies.iter().filter(|it| !self.battle.state().is_broken(it.0)),
            |(_, at)| -self.remoteness(self.centre, *at),
        );
        let way = nearest.and_then(|(_, at)| (*at - self.centre).try_normalize());
        way.filter(|it| it.dot(self.ahead) < 0.35).unwrap_or(self.ahead)
    }

    /// What it had best attack, and the step to there. A brigade that is weak or about to break draws
    /// all those near it, which is how the army comes to have a main attack.
    fn mark(&self) -> Option<(Point, Point)> {
        let (battle, weights, pace) = (self.battle, self.field.weights, self.field.pace);
        let troops = self.enemies.iter().map(|&(brigade, at)| {
            let lure = if battle.state().is_broken(brigade) {
                -weights.beaten_mark
            } else {
                weights.weak_mark * self.balance(at)
                    + weights.brittle_mark / (1.0 + self.field.slack(brigade).max(0.0))
            };
            // An enemy who is roughly opposite is made for by going straight ahead.
            let (way, lane) = (at - self.centre, weights.lane.abs() * pace);
            let aside = if way.dot(self.ahead) > pace {
                way.dot(self.ahead.perp()).clamp(-lane, lane)
            } else {
                0.0
            };
            (at, way - self.ahead.perp() * aside, lure)
        });
        let ground = self.objective().map(|at| {
            let steady = self.units().filter(|&it| {
                battle[it].morale == Morale::Steady && battle.arm(it) != Arm::Artillery
            });
            let leader =
                best(steady.map(|it| battle[it].footprint.centre()), |it| -it.distance(at));
            let lure = weights.objective_mark
                + weights.objective_mark_at_dusk * stance::progress(battle).powi(2);
            (at, at - leader.unwrap_or(self.centre), lure)
        });
        let mark = best(troops.chain(ground), |&(at, _, lure)| {
            lure - self.remoteness(self.centre, at) / pace
        });
        mark.map(|(at, shift, _)| (at, shift))
    }

    /// The nearest objective for its worth that is yet to be taken, unless another brigade is
    /// better placed for it.
    fn objective(&self) -> Option<Point> {
        let (battle, scenario) = (self.battle, self.battle.scenario());
        let all = scenario.objectives.iter().zip(battle.state().objectives());
        let wanted = all.filter(|&(_, &holder)| holder != Some(self.side)).map(|(it, _)| it);
        let at = best(wanted, |it| -self.remoteness(self.centre, it.at) / f64::from(it.worth))?.at;
        let own = self.remoteness(self.centre, at) - self.field.pace;
        let mut friends = battle.standing_in(self.side, Bounds::around([at]).grown(own.max(0.0)));
        let is_left_to_another = friends.any(|(unit, troops)| {
            let brigade = scenario[unit].brigade;
            brigade != self.brigade
                && troops.morale == Morale::Steady
                && stance::of(battle, brigade) == Stance::Attack
                && !battle.state().is_broken(brigade)
                && self.remoteness(troops.footprint.centre(), at) < own
        });
        // Late in the day everyone goes for what is left.
        (!is_left_to_another || stance::progress(battle) > 0.7).then_some(at)
    }

    /// Ground to one side counts as further off, which keeps brigades from crossing each other.
    fn remoteness(&self, from: Point, to: Point) -> Cm {
        to.distance(from) + self.field.weights.crossing * (to - from).perp_dot(self.ahead).abs()
    }

    /// From -1 if only the enemy has troops about `at`, to 1 if only its own side has.
    fn balance(&self, at: Point) -> f64 {
        let (battle, reach) = (self.battle, SECTOR * self.field.pace);
        let strength = |side| {
            let near = battle.standing_in(side, Bounds::around([at]).grown(reach));
            let each = near.filter(|&(unit, _)| !battle.is_of_broken_brigade(unit)).map(
                |(unit, troops)| {
                    let nearness = 1.5
                        * (1.0 - troops.footprint.centre().distance_squared(at) / (reach * reach));
                    nearness.clamp(0.0, 1.0) * worth(battle, unit)
                },
            );
            each.sum::<f64>()
        };
        let [own, theirs] = [self.side, self.side.enemy()].map(strength);
        (own - theirs) / (own + theirs + 1.0)
    }

    fn must_counterattack(&self) -> bool {
        let (battle, weights) = (self.battle, self.field.weights);
        let is_late = stance::progress(battle) > weights.counterattack_after
            && stance::is_behind(battle, self.side);
        (is_late || (self.is_pressed() && self.balance(self.centre) > weights.counterattack_above))
            && !stance::is_garrison(battle, self.brigade)
    }

    fn is_pressed(&self) -> bool {
        let range = self.field.weights.pressed_within * self.field.pace;
        self.enemies.iter().any(|(_, at)| at.distance(self.centre) < range)
    }

    /// Reserves go in one after another, as the day wears on or the losses mount.
    fn is_needed(&self) -> bool {
        let (battle, weights) = (self.battle, self.field.weights);
        let due = weights.first_reserve
            + weights.last_reserve * stance::depth_in_reserve(battle, self.brigade);
        self.is_pressed() || stance::progress(battle) > due || {
            let (lost, all) = battle.army_losses(self.side);
            stance::progress(battle) + weights.reserve_for_losses * f64::from(lost) / f64::from(all)
                > due
        }
    }

    /// If it has only horse and guns, the middle of the nearest brigade of its own side's foot.
    fn foot_to_cover(&self) -> Option<Point> {
        let (battle, scenario) = (self.battle, self.battle.scenario());
        self.units()
            .all(|it| matches!(battle.arm(it), Arm::Cavalry | Arm::Artillery))
            .then_some(())?;
        let near = battle.standing_near(self.side, self.centre, SECTOR * self.field.pace);
        let foot = near.filter(|&(unit, _)| {
            battle.arm(unit) == Arm::Infantry && !battle.is_of_broken_brigade(unit)
        });
        let (unit, _) = best(foot, |(_, it)| -it.footprint.centre().distance(self.centre))?;
        centre_of(battle, scenario.units_in(scenario[unit].brigade))
    }
}
