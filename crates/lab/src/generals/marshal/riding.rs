//! Where the commanders ride.

use smallvec::SmallVec;

use super::field::Field;
use crate::generals::worth::worth;
use engine::battle::Answer;
use engine::geometry::{Point, best};
use engine::planner::centre_of;
use engine::rules::Morale;
use engine::scenario::{CommanderId, UnitId};

impl Field<'_> {
    /// He makes for the place from which he can reach the most of those who may need him.
    pub fn ride(&self, commander: CommanderId) -> Option<Answer> {
        let (battle, scenario, weights) = (&*self.battle, self.battle.scenario(), self.weights);
        let (from, rules) = (battle.state().commander_at(commander)?, battle.rules());
        let (side, range) = (scenario[commander].side, rules.command.rally_range);
        let is_general = scenario[commander].brigade.is_none();
        let near = battle.standing_near(side, from, rules.movement.commander + range);
        let his = near.filter(|(unit, _)| is_general || battle.commander_of(*unit) == commander);
        let needs: SmallVec<[(UnitId, f64); 16]> =
            his.map(|(unit, _)| (unit, self.need(unit, is_general))).collect();
        let rear = scenario.sides[side].edge.outward() * range / 3.0;
        let middle = centre_of(battle, scenario.units_under(commander))? + rear;
        let neediest = best(&needs, |it| it.1).map(|it| battle[it.0].footprint.centre());
        let beside = neediest.map(|at| at + (middle - at).clamp_length_max(0.8 * range));
        let fighting = centre_of(
            battle,
            needs.iter().filter(|it| it.1 > weights.need_of_orders).map(|it| it.0),
        )
        .map(|it| it + rear);
        let posts =
            [Some(middle), beside, fighting, neediest.map(|it| it + rear), Some(middle + rear)]
                .into_iter()
                .flatten();
        let posts = posts.map(|post| {
            from + (post.clamp(Point::ZERO, scenario.table) - from)
                .clamp_length_max(rules.movement.commander)
        });
        let value = |&at: &Point| {
            let reached =
                needs.iter().filter(|it| battle[it.0].footprint.distance_to_point(at) < range);
            let (most, all) =
                reached.fold((0.0_f64, 0.0), |(most, all), it| (most.max(it.1), all + it.1));
            most + weights.further_needs * all - 0.001 * at.distance(middle) / self.pace
        };
        let to = best(posts.filter(|&it| battle.may_ride(commander, it).is_ok()), value)?;
        (value(&to) > value(&from) + 0.0002).then_some(Answer::MoveCommander(commander, to))
    }

    /// How much `unit` may want a commander near it in its next turn.
    fn need(&self, unit: UnitId, of_general: bool) -> f64 {
        let (battle, weights) = (&*self.battle, self.weights);
        let is_in_fight = battle.is_enemy_within(unit, &battle[unit].footprint, 1.5 * self.pace);
        let wear =
            if battle[unit].morale == Morale::Retreating { 0.3 } else { 1.0 - worth(battle, unit) };
        let rally = wear + if is_in_fight { weights.need_in_fight } else { 0.0 };
        let orders = if of_general { 0.0 } else { weights.need_of_orders };
        (rally + orders)
            * if battle.is_of_broken_brigade(unit) { weights.broken_stake } else { 1.0 }
    }
}
