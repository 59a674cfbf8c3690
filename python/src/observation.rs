//! A view as numbers from −1 to 1. `docs/pettingzoo.md` gives their order, which trained agents
//! depend on.

use crate::choices::{Asked, FORMATIONS, QUESTIONS};
use sabretache::{Arm, Morale, SideId, Unit, View};

const ARMS: [Arm; 4] = [Arm::Infantry, Arm::Cavalry, Arm::Artillery, Arm::Tank];

const MORALES: [Morale; 5] =
    [Morale::Steady, Morale::Shaken, Morale::Retreating, Morale::Routed, Morale::Eliminated];

const PER_UNIT: usize = 12 + ARMS.len() + FORMATIONS.len() + MORALES.len();

const PER_COMMANDER: usize = 3;

/// The units and the commanders of whichever side has more. Both sides have room for so many.
pub fn widths(view: &View<'_>) -> (usize, usize) {
    let most = |count: &dyn Fn(SideId) -> usize| count(SideId::A).max(count(SideId::B));
    (
        most(&|side| view.units().filter(|it| it.side() == side).count()),
        most(&|side| view.commanders().filter(|it| it.side() == side).count()),
    )
}

pub fn of(view: &View<'_>) -> Vec<f32> {
    let (ours, (units, commanders)) = (view.side(), widths(view));
    let (sides, asked) =
        ([ours, ours.enemy()], view.question().map(Asked::from).unwrap_or_default());
    let mut features = Features { values: Vec::new(), table: view.table() };

    features.flags([ours == SideId::A, view.moving() == ours]);
    features.share(view.turn().into(), view.last_turn().into());
    features.flags(QUESTIONS.map(|it| it == asked.kind));
    for side in sides {
        let end = features.values.len() + units * PER_UNIT;
        view.units().filter(|it| it.side() == side).for_each(|it| features.unit(it, &asked));
        features.values.resize(end, 0.0);
    }
    for side in sides {
        let end = features.values.len() + commanders * PER_COMMANDER;
        for commander in view.commanders().filter(|it| it.side() == side) {
            features.flags([commander.at().is_some()]);
            features.place(commander.at().unwrap_or_default());
        }
        features.values.resize(end, 0.0);
    }
    for (at, holder) in view.objectives() {
        features.place(at);
        features.flags(sides.map(|it| holder == Some(it)));
    }
    let rules = (0..u16::MAX).take_while(|&it| view.house_rule(it).is_some());
    features.flags(rules.map(|it| asked.rule == Some(it)));
    features.values
}

struct Features {
    values: Vec<f32>,
    table: [f64; 2],
}

impl Features {
    fn unit(&mut self, unit: Unit<'_>, asked: &Asked) {
        self.flags([unit.is_standing()]);
        self.place(unit.pose().at());
        self.values.extend(unit.pose().forward().map(|it| it as f32));
        self.share(unit.casualties().into(), unit.stamina().into());
        self.share(unit.cohesion().into(), unit.full_cohesion().into());
        self.flags([unit.is_disordered(), unit.is_in_melee(), unit.has_acted()]);
        self.flags([asked.unit, asked.other].map(|it| it == Some(unit.id())));
        self.flags(ARMS.map(|it| it == unit.arm()));
        self.flags(FORMATIONS.map(|it| it == unit.formation()));
        self.flags(MORALES.map(|it| it == unit.morale()));
    }

    fn flags(&mut self, flags: impl IntoIterator<Item = bool>) {
        self.values.extend(flags.into_iter().map(f32::from));
    }

    fn place(&mut self, [x, y]: [f64; 2]) {
        self.share(x, self.table[0]);
        self.share(y, self.table[1]);
    }

    fn share(&mut self, part: f64, whole: f64) {
        self.values.push((part / whole.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) as f32);
    }
}
