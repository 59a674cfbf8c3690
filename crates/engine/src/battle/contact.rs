//! Who is in melee with whom. A contact is found when a unit comes to rest, and kept until one moves.

use smallvec::SmallVec;

use super::Battle;
use super::troops::Flags;
use crate::geometry::{Point, Quarter};
use crate::rules::Formation;
use crate::scenario::UnitId;

/// An enemy that shares an edge with `unit`. Each contact is kept twice, once from either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Contact {
    pub unit: UnitId,
    pub enemy: UnitId,
    /// The face of `unit` that the enemy touches.
    pub face: Quarter,
}

impl Battle {
    /// The enemies that `unit` touches.
    pub fn opponents(&self, unit: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        self.contacts_of(unit).map(|contact| contact.enemy)
    }

    /// Whether `unit` is engaged in flank or rear.
    pub fn is_flanked(&self, unit: UnitId) -> bool {
        self[unit].formation != Formation::Square
            && self.contacts_of(unit).any(|contact| contact.face != Quarter::Front)
    }

    /// The contact that matters most to `unit`: one to its front before any other, then the nearest.
    pub(super) fn main_contact(&self, unit: UnitId) -> Option<Contact> {
        let key = |it: &Contact| {
            (it.face != Quarter::Front, self.nearness(&self[unit].footprint, it.enemy))
        };
        self.contacts_of(unit)
            .reduce(|held, next| if key(&next) < key(&held) { next } else { held })
    }

    /// The way directly away from the enemy that `unit` touches, or else from `cause`, or else from
    /// the nearest enemy.
    pub(super) fn way_back(&self, unit: UnitId, cause: Option<UnitId>) -> Point {
        let footprint = &self[unit].footprint;
        if let Some(contact) = self.main_contact(unit) {
            return -footprint.face(contact.face).0.forward;
        }
        let enemy = cause.or_else(|| Some(self.nearest_enemy(unit, footprint)?.0));
        let away = enemy.map(|enemy| footprint.centre() - self[enemy].footprint.centre());
        away.unwrap_or_default().normalize_or(-footprint.pose.forward)
    }

    fn contacts_of(&self, unit: UnitId) -> impl Iterator<Item = Contact> + Clone {
        self.state.contacts.iter().copied().filter(move |contact| contact.unit == unit)
    }

    pub(super) fn make_contacts(&mut self, unit: UnitId) {
        if !self[unit].is_standing() {
            return;
        }
        let footprint = self[unit].footprint;
        let mut touched = SmallVec::<[_; 4]>::new();
        for (enemy, troops) in self.enemies_in(unit, footprint.reach(0.0)) {
            if let Some(faces) = footprint.shared_edge(&troops.footprint) {
                touched.push((enemy, faces));
            }
        }
        for &(enemy, (own, theirs)) in &touched {
            for (unit, enemy, face) in [(unit, enemy, own), (enemy, unit, theirs)] {
                self.state.contacts.push(Contact { unit, enemy, face });
                self.flag(unit, Flags::IN_MELEE, true);
            }
        }
    }

    pub(super) fn break_contacts(&mut self, unit: UnitId) {
        while self[unit].is_in_melee() {
            let enemy = self.opponents(unit).next().unwrap_or(unit);
            let pair = [unit, enemy];
            self.state.contacts.retain(|it| !(pair.contains(&it.unit) && pair.contains(&it.enemy)));
            for each in pair {
                if self.opponents(each).next().is_none() {
                    self.flag(each, Flags::IN_MELEE | Flags::FOUGHT | Flags::WON, false);
                }
            }
        }
    }
}
