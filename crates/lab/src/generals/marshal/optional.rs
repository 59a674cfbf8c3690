//! Whether to use a house rule that is optional. He cannot tell what one does, so he tries it.

use crate::generals::Asked;
use crate::generals::playout::Playout;
use engine::battle::Answer;
use engine::rules::HouseRule;
use engine::scenario::UnitId;

/// The pairs of playouts that are made before any conclusion.
const FEWEST: u64 = 3;

/// Whether its gist is a charge out of turn, which he weighs as he does a support charge.
pub(super) fn is_charge(rule: &HouseRule) -> bool {
    rule.as_trigger().is_some_and(|it| it.charges() && it.wait_for.is_none())
}

/// Whether this turn goes as well for `unit` with the rule that it is offered as without, in at
/// `most` so many pairs of playouts.
pub(super) fn does_no_harm(asked: &Asked<'_>, unit: UnitId, most: u64) -> bool {
    let Some(playout) = (most > 0).then(|| Playout::new(asked, unit, 1)).flatten() else {
        return true;
    };
    let (mut sum, mut squares) = (0.0, 0.0);
    for trial in 1..=most {
        let gain = playout.run(&Answer::Try, trial) - playout.run(&Answer::Pass, trial);
        (sum, squares) = (sum + gain, squares + gain * gain);
        // It is plain if the pairs are all alike, or lean well to one side.
        if trial >= FEWEST && sum * sum >= 2.5 * squares {
            break;
        }
    }
    sum >= 0.0
}
