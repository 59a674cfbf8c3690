//! The battle as the marshal sees it for one question. Each part is worked out when first wanted.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use smallvec::SmallVec;

use super::estimate::Softness;
use super::piece::Piece;
use super::posture::Posture;
use super::{Care, Marshal, Weights};
use engine::battle::{Battle, Placed, what_if};
use engine::geometry::Cm;
use engine::rules::Phase;
use engine::rules::house::SetTable;
use engine::scenario::{Arena, BrigadeId, UnitId};

pub(super) struct Field<'a> {
    /// With the units that he has [settled](Self::settle) where they mean to be.
    pub battle: Cow<'a, Battle>,
    pub arena: &'a Arena,
    pub weights: &'a Weights,
    pub care: Care,
    /// One move of infantry, his yardstick.
    pub pace: Cm,
    /// Whether a unit fires from where its orders take it, before the enemy can move.
    pub fires_after_moving: bool,
    has_initiative: bool,
    pieces: Vec<OnceCell<Box<Piece>>>,
    slack: RefCell<SmallVec<[(BrigadeId, f64); 8]>>,
}

impl<'a> Field<'a> {
    pub fn new(battle: &'a Battle, Marshal { weights, care }: Marshal<'a>) -> Self {
        let (scenario, phases) = (battle.scenario(), &battle.rules().turn.phases);
        let mut later = phases.iter().skip_while(|&&it| it != Phase::Orders);
        Self {
            battle: Cow::Borrowed(battle),
            arena: scenario.arena(),
            weights,
            care,
            pace: battle.rules().movement.infantry,
            fires_after_moving: later.any(|&it| it == Phase::Fire),
            has_initiative: phases.contains(&Phase::Initiative),
            pieces: scenario.units.iter().map(|_| OnceCell::new()).collect(),
            slack: RefCell::default(),
        }
    }

    /// From now on a unit is taken to stand as `placed`.
    pub fn settle(&mut self, placed: &Placed) {
        what_if::place(self.battle.to_mut(), placed);
        self.pieces[placed.unit.index()].take();
    }

    /// `unit` where it stands.
    #[inline]
    pub fn piece(&self, unit: UnitId) -> &Piece {
        self.pieces[unit.index()].get_or_init(|| self.size_up(unit).into())
    }

    /// `piece`, were it to stand as `placed`.
    #[inline]
    pub fn moved(&self, piece: &Piece, placed: Placed) -> Piece {
        let (battle, Placed { unit, formation, .. }) = (&*self.battle, placed);
        let mut moved =
            Piece { placed, posture: piece.posture.placed(battle, self.arena, &placed), ..*piece };
        if moved.posture != piece.posture {
            moved.softness = Softness::of(self.arena, moved.posture);
        }
        if formation != piece.placed.formation {
            moved.one_move = battle.move_length(unit, formation);
            moved.ranges = battle.may_fire_from(&placed).is_ok().then(|| battle.fire_limits(unit));
            moved.may_charge = battle.may_charge(unit, formation).is_ok();
        }
        moved
    }

    /// The weight of units that `brigade` can still lose.
    pub fn slack(&self, brigade: BrigadeId) -> f64 {
        let mut known = self.slack.borrow_mut();
        let slack = known.iter().find(|it| it.0 == brigade).map(|it| it.1);
        slack.unwrap_or_else(|| {
            let slack = self.battle.slack(brigade);
            known.push((brigade, slack));
            slack
        })
    }

    fn size_up(&self, unit: UnitId) -> Piece {
        let (battle, placed) = (&*self.battle, self.battle.placed(unit));
        let (is_fit, posture) =
            (battle.is_fit_to_act(unit).is_ok(), Posture::of(battle, self.arena, unit));
        let steps = || self.step_chances(battle.commander_of(unit), unit);
        let initiative_range = battle.figures(SetTable::Command, unit).command.initiative_range;
        Piece {
            placed,
            posture,
            softness: Softness::of(self.arena, posture),
            stake: self.stake(unit),
            one_move: battle.one_move(unit),
            ranges: battle.may_fire(unit).is_ok().then(|| battle.fire_limits(unit)),
            may_charge: battle.may_charge(unit, placed.formation).is_ok(),
            steps: is_fit.then(steps).unwrap_or_default(),
            initiative_range: if is_fit && self.has_initiative {
                initiative_range
            } else {
                f64::NEG_INFINITY
            },
        }
    }

    /// A unit matters more the nearer its loss would bring its brigade to breaking.
    pub fn stake(&self, unit: UnitId) -> f64 {
        let (battle, weights) = (&*self.battle, self.weights);
        let weight = battle.weight(unit);
        if battle.is_of_broken_brigade(unit) {
            weights.broken_stake
        } else if weight == 0.0 {
            weights.uncounted_stake
        } else {
            let spare = f64::from((self.slack(battle.scenario()[unit].brigade) / weight) as u16);
            weight.midpoint(1.0) * (1.0 + weights.brink * (1.0 / (1.0 + spare) - 0.4))
        }
    }
}
