use engine::battle::{self, Battle};
use engine::{planner, scenario};

use super::Facade;
use super::choice::Refusal;
use super::unit::UnitId;
use crate::{Answer, Commander, Game, Question, SideId, Unit};

/// What one side can see of a [`Game`]. It can also ask for [`Odds`](crate::Odds).
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) game: &'a engine::Game,
    pub(super) side: SideId,
}

impl<'a> View<'a> {
    /// Whose view it is.
    pub fn side(&self) -> SideId {
        self.side
    }

    /// What a side is called.
    pub fn side_name(&self, side: SideId) -> &'a str {
        self.battle().scenario().side_name(side.inner())
    }

    /// The game turn, from 1.
    pub fn turn(&self) -> u16 {
        self.battle().state().turn()
    }

    /// The game turn after which night falls.
    pub fn last_turn(&self) -> u16 {
        self.battle().scenario().turns
    }

    /// The side whose turn it is. The other may be asked too, as when it is charged.
    pub fn moving(&self) -> SideId {
        SideId::of(self.battle().state().active())
    }

    /// The centimetres that the table runs east and north.
    pub fn table(&self) -> [f64; 2] {
        self.battle().scenario().table.into()
    }

    /// The name of the house rule with this number, if there is one.
    pub fn house_rule(&self, number: u16) -> Option<&'a str> {
        self.battle().rules().house_rules.get(usize::from(number)).map(|it| it.name.as_str())
    }

    /// Every commander of both sides, in the order of the scenario.
    pub fn commanders(&self) -> impl Iterator<Item = Commander<'a>> + use<'a> {
        let battle = self.battle();
        let ids =
            scenario::SideId::BOTH.into_iter().flat_map(|it| battle.scenario().commanders_of(it));
        ids.map(move |id| Commander { battle, id })
    }

    /// Every unit of both sides, in the order of the scenario.
    pub fn units(&self) -> impl Iterator<Item = Unit<'a>> + use<'a> {
        let battle = self.battle();
        battle.scenario().unit_ids().map(move |id| Unit { battle, id })
    }

    /// One unit.
    ///
    /// # Panics
    ///
    /// If `id` is from a larger scenario.
    pub fn unit(&self, UnitId(id): UnitId) -> Unit<'a> {
        assert!(id.index() < self.battle().scenario().units.len(), "there is no such unit");
        Unit { battle: self.battle(), id }
    }

    /// Where each objective is, in centimetres, and who holds it.
    pub fn objectives(&self) -> impl Iterator<Item = ([f64; 2], Option<SideId>)> + use<'a> {
        let all =
            self.battle().scenario().objectives.iter().zip(self.battle().state().objectives());
        all.map(|(objective, holder)| (objective.at.into(), holder.map(SideId::of)))
    }

    /// What this side is being asked, if anything.
    pub fn question(&self) -> Option<Question> {
        self.asked().map(Question::of)
    }

    /// Answers to that question which the rules allow. There is always one, if it is being asked.
    ///
    /// Where there are only so many, these are all of them. For moves, the first is to pass, and
    /// the rest are a handful for each brigade and unit: charges with their run-ups, routes to the
    /// enemy and to objectives, and changes of formation. A later version may offer others.
    pub fn candidates(&self) -> Vec<Answer> {
        let all = self.asked().map(|question| planner::candidates(self.battle(), question));
        all.into_iter().flatten().map(Answer::of).collect()
    }

    /// Whether this side may give `answer` now.
    ///
    /// # Errors
    ///
    /// Why not.
    pub fn allows(&self, answer: &Answer) -> Result<(), Refusal> {
        let question =
            self.asked().ok_or_else(|| Refusal("this side is not being asked".into()))?;
        let allowed = answer.to_inner().and_then(|it| self.battle().allows(question, &it));
        allowed.map_err(|it| Refusal::of(it, self.battle().scenario()))
    }

    /// A copy of the game whose dice to come are those of `seed`, for looking ahead fairly.
    pub fn imagine(&self, seed: u64) -> Game {
        Game::take_up(self.game.record(), seed).expect("these lines were played by these rules")
    }

    pub(super) fn asked(&self) -> Option<battle::Question> {
        self.game.question().filter(|&it| self.battle().asked(it) == self.side.inner())
    }

    pub(super) fn battle(&self) -> &'a Battle {
        self.game.battle()
    }
}

/// It leaves out the game, which holds the dice to come.
impl std::fmt::Debug for View<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut view = formatter.debug_struct("View");
        view.field("side", &self.side).field("question", &self.question()).finish_non_exhaustive()
    }
}
