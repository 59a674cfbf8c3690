//! Which setting gets the next battles.

use std::ops::RangeInclusive;

use super::{Dial, Goal, Offer, Score, Setting};

/// How many alternatives are sought, and the most dials that one may turn.
const OFFERS: usize = 3;
const MOST_DIALS: usize = 4;

/// The battles after which the search ends if it has found anything, and if not, each as a multiple
/// of those that confirm a setting.
const BUDGETS: [u64; 2] = [9, 14];

/// A setting must come within this part of the tolerance on the search's dice, and then on fresh
/// ones. What is left over allows for the luck of both.
const NEAR: f64 = 0.4;
const CONFIRMED: f64 = 0.55;

/// A setting that is less likely than this to be confirmed gets no more battles.
const FAINTEST_HOPE: f64 = 0.12;

/// A change of this size has to be twice as hopeful as none, to be tried before it.
const HALVING_SIZE: f64 = 2.0;

/// What a gap of 1 in the logarithm of the odds counts for beside sizes, in picking where to go on from.
const SIZE_OF_GAP: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dice {
    /// The same for every setting.
    Shared,
    Fresh,
}

impl Dice {
    /// Their seed, in a search that has this one.
    pub fn seed(self, of_search: u64) -> u64 {
        of_search.wrapping_add(u64::from(self == Self::Fresh))
    }
}

/// Where battles are fought.
pub(super) trait Battles {
    /// Adds those with these `numbers` to `score`, or none if the scenario is not sound with
    /// `settings`. `progress` has the battles so far, and the most that there are to be.
    fn fight(
        &mut self,
        settings: &[Setting],
        dice: Dice,
        numbers: RangeInclusive<u64>,
        score: &mut Score,
        progress: [u64; 2],
    );

    fn is_cancelled(&self) -> bool;
}

/// The dials that are turned, each with its notch, in the order of the dials.
type Turned = Vec<(usize, usize)>;

/// A setting that has been tried.
struct Trial {
    turned: Turned,
    size: f64,
    score: Score,
    fresh: Option<Score>,
    /// Whether the other dials are yet to be turned on top of it.
    is_open: bool,
}

pub(super) struct Search<'a, B> {
    dials: &'a [Dial],
    goal: Goal,
    battles: &'a mut B,
    /// The first has no change.
    trials: Vec<Trial>,
    /// The places of those that have been confirmed.
    found: Vec<usize>,
    spent: u64,
}

impl<'a, B: Battles> Search<'a, B> {
    pub fn new(dials: &'a [Dial], goal: Goal, battles: &'a mut B) -> Self {
        Self { dials, goal, battles, trials: Vec::new(), found: Vec::new(), spent: 0 }
    }

    pub fn base(&self) -> Score {
        self.trials[0].score
    }

    pub fn tried(&self) -> usize {
        self.trials.iter().skip(1).filter(|it| it.score.battles > 0).count()
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn run(&mut self) -> Vec<Offer> {
        let unchanged = self.look_at(Turned::new());
        self.extend(unchanged, self.goal.battles() / 8);
        self.trials[unchanged].is_open = true;
        self.race();
        while !self.is_over()
            && let Some(from) = self.most_promising()
        {
            self.trials[from].is_open = false;
            (0..self.dials.len()).for_each(|dial| self.turn(from, dial));
            self.race();
        }
        if self.found.is_empty() {
            return Vec::from_iter(self.nearest().map(|it| self.offer(it)));
        }
        self.found
            .sort_by(|&one, &other| self.trials[one].size.total_cmp(&self.trials[other].size));
        self.found.iter().map(|&it| self.offer(it)).collect()
    }

    fn budget(&self) -> u64 {
        self.goal.battles() * BUDGETS[usize::from(self.found.is_empty())]
    }

    fn is_over(&self) -> bool {
        let is_content = self.found.len() == OFFERS || self.found == [0];
        is_content || self.spent >= self.budget() || self.battles.is_cancelled()
    }

    /// The open trial that is nearest to the goal for its size.
    fn most_promising(&self) -> Option<usize> {
        let is_open =
            |&it: &usize| self.trials[it].is_open && self.trials[it].turned.len() < MOST_DIALS;
        let cost =
            |it: usize| self.trials[it].size + SIZE_OF_GAP * self.goal.gap(&self.trials[it].score);
        self.live().filter(is_open).min_by(|&one, &other| cost(one).total_cmp(&cost(other)))
    }

    /// The trials that could be offered beside what has been found.
    fn live(&self) -> impl Iterator<Item = usize> {
        let is_new = |trial: &Trial| {
            let is_like = |&it: &usize| self.main_kind(&self.trials[it]) == self.main_kind(trial);
            !self.found.iter().any(is_like)
        };
        (0..self.trials.len()).filter(move |&it| self.is_playable(it) && is_new(&self.trials[it]))
    }

    /// A game that is mostly drawn is even, but is not what anyone wants.
    fn is_playable(&self, trial: usize) -> bool {
        let score = self.trials[trial].score;
        score.battles > 0 && score.draws() <= 0.5 + self.base().draws() / 2.0
    }

    /// That of the dial which is turned furthest.
    fn main_kind(&self, trial: &Trial) -> Option<&str> {
        let size = |&&(dial, notch): &&(usize, usize)| self.dials[dial].notches[notch].size;
        let main = trial.turned.iter().max_by(|one, other| size(one).total_cmp(&size(other)));
        main.map(|&(dial, _)| self.dials[dial].kind.as_str())
    }

    /// Turns `dial` on top of the trial `from`, in ever longer strides until the battle tips, and
    /// then by halves to the notches on either side of that. Those are opened, or else the last.
    fn turn(&mut self, from: usize, dial: usize) {
        let (Trial { turned, score, .. }, own) = (&self.trials[from], &self.dials[dial]);
        let (base, behind) = (turned.clone(), self.goal.behind(score));
        if own.favours == Some(behind.enemy()) || base.iter().any(|it| self.dials[it.0].meets(own))
        {
            return;
        }
        // The notches from `short` up to `over` are yet to be tried.
        let (mut short, mut over, mut ends) = (0, own.notches.len(), [None; 2]);
        while short < over && !self.is_over() {
            let is_bounded = over < own.notches.len();
            let notch = if is_bounded {
                short.midpoint(over)
            } else {
                (2 * short).saturating_sub(1).min(over - 1)
            };
            let mut turned = [&base[..], &[(dial, notch)]].concat();
            turned.sort_unstable();
            let trial = self.look_at(turned);
            if !self.is_playable(trial) {
                over = notch;
            } else if self.goal.behind(&self.trials[trial].score) == behind {
                (short, ends[0]) = (notch + 1, Some(trial));
            } else {
                (over, ends[1]) = (notch, Some(trial));
            }
        }
        ends.into_iter().flatten().for_each(|it| self.trials[it].is_open = true);
    }

    /// The trial of `turned`, with enough battles to show which side is behind, or else a few hundred.
    fn look_at(&mut self, turned: Turned) -> usize {
        let trial = self.trials.iter().position(|it| it.turned == turned).unwrap_or_else(|| {
            let size =
                turned.iter().map(|&(dial, notch)| self.dials[dial].notches[notch].size).sum();
            self.trials.push(Trial {
                turned,
                size,
                score: Score::default(),
                fresh: None,
                is_open: false,
            });
            self.trials.len() - 1
        });
        for part in [100, 40, 20] {
            if !self.goal.is_plain(&self.trials[trial].score) {
                self.extend(trial, (self.goal.battles() / part).max(10));
            }
        }
        trial
    }

    /// Gives more battles to the likeliest trial, until none is likely. One that holds up is confirmed.
    fn race(&mut self) {
        let hope = |goal: Goal, it: &Trial| match it.fresh {
            None if it.score.battles < goal.battles() => goal.chance_within(&it.score, CONFIRMED),
            _ => 0.0,
        };
        while !self.is_over() {
            let hopes = self.live().map(|it| (it, hope(self.goal, &self.trials[it])));
            let merits = hopes
                .filter(|it| it.1 >= FAINTEST_HOPE)
                .map(|(it, hope)| (it, hope * libm::exp2(-self.trials[it].size / HALVING_SIZE)));
            let Some((best, _)) = merits.max_by(|one, other| one.1.total_cmp(&other.1)) else {
                return;
            };
            let battles = self.trials[best].score.battles;
            self.extend(best, battles + self.goal.battles() / 20);
            let score = self.trials[best].score;
            if 3 * score.battles >= self.goal.battles() && self.goal.miss(&score) <= NEAR {
                let fresh = self.confirm(best);
                self.found.extend(fresh.filter(|it| self.goal.miss(it) <= CONFIRMED).map(|_| best));
            }
        }
    }

    /// The trial that came nearest, confirmed unless the search has been cancelled.
    fn nearest(&mut self) -> Option<usize> {
        // Of two that seem as near, the one with more battles is the safer.
        let doubt = |it: &Trial| {
            let score = it.fresh.unwrap_or(it.score);
            self.goal.gap(&score) + 3.0 / (score.battles as f64).sqrt()
        };
        let best = self.live().min_by(|&one, &other| {
            doubt(&self.trials[one]).total_cmp(&doubt(&self.trials[other]))
        })?;
        self.confirm(best);
        Some(best)
    }

    /// Fights `trial` on the shared dice until it has had so many `battles`.
    fn extend(&mut self, trial: usize, battles: u64) {
        let mut score = self.trials[trial].score;
        self.fight(trial, Dice::Shared, battles, &mut score);
        self.trials[trial].score = score;
    }

    /// How it goes on fresh dice, unless the search is cancelled first.
    fn confirm(&mut self, trial: usize) -> Option<Score> {
        let (mut score, battles) =
            (self.trials[trial].fresh.unwrap_or_default(), self.goal.battles());
        self.fight(trial, Dice::Fresh, battles, &mut score);
        self.trials[trial].fresh = Some(score).filter(|it| it.battles == battles);
        self.trials[trial].fresh
    }

    fn fight(&mut self, trial: usize, dice: Dice, battles: u64, score: &mut Score) {
        let (before, progress) = (score.battles, [self.spent, self.budget()]);
        if before < battles {
            self.battles.fight(&self.settings(trial), dice, before + 1..=battles, score, progress);
            self.spent += score.battles - before;
        }
    }

    fn settings(&self, trial: usize) -> Vec<Setting> {
        let notches =
            self.trials[trial].turned.iter().map(|&(dial, notch)| &self.dials[dial].notches[notch]);
        notches.flat_map(|it| it.settings.iter().cloned()).collect()
    }

    fn offer(&self, trial: usize) -> Offer {
        let Trial { score, fresh, .. } = self.trials[trial];
        Offer {
            settings: self.settings(trial),
            score: fresh.unwrap_or(score),
            is_confirmed: fresh.is_some(),
        }
    }
}
