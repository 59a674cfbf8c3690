use super::{Answer, Battle, Event, Question, Roll};
use crate::dice::Fall;

/// Whoever sits at the table: all that rule code knows of dice, players and the outside world.
pub trait Table {
    /// Why play stopped early. A table that never pauses makes this `Infallible`.
    type Stop;

    /// Makes a roll, and gives one of the [ways that it can fall](Roll::falls).
    fn roll(&mut self, battle: &Battle, roll: &Roll) -> Result<Fall, Self::Stop>;

    /// Brings a player's choice. One that the battle does not [allow](Battle::allows) counts as
    /// [`Answer::Pass`].
    fn choose(&mut self, battle: &Battle, question: Question) -> Result<Answer, Self::Stop>;

    /// Hears of something that has just happened.
    fn tell(&mut self, battle: &Battle, event: Event);
}

/// Runs rule code at a table, as in `at_table!(table, battle.next_beat(table))`.
///
/// Rule code is compiled anew for each kind of table, which is the fastest way.
#[cfg(not(target_family = "wasm"))]
macro_rules! at_table {
    ($table:ident, $play:expr) => {
        $play
    };
}

/// A browser has to download the code, so there every table shares one copy of it.
#[cfg(target_family = "wasm")]
macro_rules! at_table {
    ($table:ident, $play:expr) => {{
        let mut erased = $crate::battle::table::erased::Erased { table: $table, stop: None };
        let $table = &mut (&mut erased as &mut dyn Table<Stop = ()>);
        $play.map_err(|()| erased.stop.expect("only the table stops play"))
    }};
}
pub(super) use at_table;

#[cfg(target_family = "wasm")]
pub(super) mod erased {
    use super::{Answer, Battle, Event, Fall, Question, Roll, Table};

    /// A table that keeps its reason for stopping to itself.
    pub struct Erased<'a, T: Table> {
        pub table: &'a mut T,
        pub stop: Option<T::Stop>,
    }

    impl<T: Table> Table for Erased<'_, T> {
        type Stop = ();

        fn roll(&mut self, battle: &Battle, roll: &Roll) -> Result<Fall, ()> {
            self.table.roll(battle, roll).map_err(|stop| self.stop = Some(stop))
        }

        fn choose(&mut self, battle: &Battle, question: Question) -> Result<Answer, ()> {
            self.table.choose(battle, question).map_err(|stop| self.stop = Some(stop))
        }

        fn tell(&mut self, battle: &Battle, event: Event) {
            self.table.tell(battle, event);
        }
    }

    impl Table for &mut (dyn Table<Stop = ()> + '_) {
        type Stop = ();

        fn roll(&mut self, battle: &Battle, roll: &Roll) -> Result<Fall, ()> {
            (**self).roll(battle, roll)
        }

        fn choose(&mut self, battle: &Battle, question: Question) -> Result<Answer, ()> {
            (**self).choose(battle, question)
        }

        fn tell(&mut self, battle: &Battle, event: Event) {
            (**self).tell(battle, event);
        }
    }
}
