//! Random house rules. Their words are drawn from the language's own lists of keys, so a new word
//! is tried with no change here, and whatever the reader refuses is drawn again.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::SplitMix64;
use strum::VariantArray;

use crate::dice::Stream;
use crate::input::{Key, Kind};
use crate::rules::house::{
    Action, Aspect, Bar, Circumstance, Condition, Distinction, Effect, Figure, When, Who,
};
use crate::rules::{Phase, Rules, TerrainKind};

const SETTINGS: &[&str] = &[
    "unit.melee = 2",
    "unit.stamina = 1",
    "unit.stamina = 5",
    "unit.save = 6",
    "unit.range = 50",
    "unit.move = 40",
    "unit.reactivity = 1",
    "unit.traits = ['charge', 'opportunist']",
    "unit.without = 'countercharge'",
    "fire.hit = 2",
    "fire.six_disorders = false",
    "fire.close_range = 30",
    "melee.hit = 6",
    "melee.sweep_on = false",
    "melee.damage_percent = 150",
    "melee.support_range = 30",
    "movement.sideways_pace = 0.5",
    "movement.infantry = 5",
    "command.band = 5",
    "command.blunder = 8",
    "command.initiative_range = 60",
    "break_test.routs = 7",
    "break_test.retreat_share = 2",
    "cohesion.lost_per_hit = 20",
    "cohesion.low = 60",
    "shock.reach = 20",
    "shock.enabled = false",
    "support_charge.enabled = true",
    "breaking_point.radius = 50",
    "breaking_point.pass_on_equal = false",
    "victory.weight = 0",
    "victory.lost_when = 'shaken'",
    "terrain.woods.pace = 1",
    "terrain.trench.save = 3",
    "terrain.hill.closed_to = 'cavalry'",
];

/// Writes rules files, always the same ones for one seed.
pub struct RuleWriter(SplitMix64);

impl RuleWriter {
    pub fn new(seed: u64) -> Self {
        Self(Stream::new(seed).branch(1).generator())
    }

    /// A sound rules file with so many house rules, and perhaps another order of the turn.
    pub fn rules(&mut self, count: usize) -> String {
        let mut text = String::new();
        if self.0.random_ratio(1, 4) {
            self.extend(&mut text, |it| {
                let phases = Phase::VARIANTS.sample(&mut it.0, Phase::VARIANTS.len() - 1);
                format!("turn.phases = {:?}\n", Vec::from_iter(phases.map(Phase::to_string)))
            });
        }
        if self.0.random_ratio(1, 5) {
            text += "turn.dice_for_first = true\n";
        }
        for _ in 0..count {
            self.add(&mut text, Self::any_rule);
        }
        text
    }

    /// Adds to `text` a house rule of the keys that `write` gives, once it gives sound ones.
    pub fn add(&mut self, text: &mut String, write: impl Fn(&mut Self) -> String) {
        let name = text.len();
        self.extend(text, |it| format!("[[house_rule]]\nname = 'Rule {name}'\n{}\n", write(it)));
    }

    /// A sound rules file with a measure for every moment.
    pub fn measures(&mut self) -> String {
        let measure = |when: &When| {
            let mut text = String::new();
            self.extend(&mut text, |it| {
                let moment = it.moment(*when);
                let conditions = it.some(0, 1, "\n", |it| it.clause(Circumstance::KEYS));
                let more = it.one(&["", "", "once = true", "per = 'casualties'"]);
                format!("[[measure]]\nname = '{when}'\n{moment}\n{conditions}\n{more}\n")
            });
            text
        };
        When::VARIANTS.iter().map(measure).collect()
    }

    fn extend(&mut self, text: &mut String, write: impl Fn(&mut Self) -> String) {
        let mut drafts = (0..1000).map(|_| text.clone() + &write(self));
        *text = drafts.find(|it| Rules::from_toml(it).is_ok()).expect("some draft is sound");
    }

    pub fn any_rule(&mut self) -> String {
        let body = match self.0.random_range(0..10) {
            0..2 => {
                let roll = self.one(Aspect::VARIANTS);
                self.roll(roll)
            }
            2 => format!("set = {{ {} }}", self.one(SETTINGS)),
            3 => format!(
                "{} = '{}'",
                self.one(&["forbid", "allow", "require"]),
                self.one(Action::VARIANTS)
            ),
            4 => format!(
                "allow = '{}'\ndespite = '{}'",
                self.one(Action::VARIANTS),
                self.one(Bar::VARIANTS)
            ),
            _ => {
                let when = self.one(When::VARIANTS);
                self.trigger(when)
            }
        };
        let conditions = self.some(0, 1, "\n", |it| it.clause(Circumstance::KEYS));
        format!("{body}\n{conditions}")
    }

    pub fn roll(&mut self, roll: Aspect) -> String {
        let change = match self.0.random_range(0..8) {
            0 => format!("modifier = '{}'", self.amount()),
            1 => format!("modifier = -1\nper = {}", self.near()),
            2..4 => format!("modifier = {}", self.one(&[-2, -1, 1])),
            _ => self
                .one(&[
                    "reroll = 1",
                    "reroll_successes = 1",
                    "multiply = 0.5",
                    "outright = 'pass'",
                    "outright = 'fail'",
                ])
                .into(),
        };
        format!("roll = '{roll}'\n{change}\n{}", self.uses())
    }

    /// The keys that say when a trigger or a measure is set off.
    fn moment(&mut self, when: When) -> String {
        let roll = if when == When::Rolled {
            format!("roll = '{}'", self.one(Aspect::VARIANTS))
        } else {
            String::new()
        };
        let reach = if when == When::EnemyAdvances { "distance = 25" } else { "" };
        format!("when = '{when}'\n{roll}\n{reach}")
    }

    pub fn trigger(&mut self, when: When) -> String {
        let moment = self.moment(when);
        let aside = match self.0.random_range(0..12) {
            0 => "who = 'enemy'".into(),
            1 => format!("each = {}", self.near()),
            2 => format!("wait_for = '{}'", self.one(&["turn-end", "melee", "breaking-point"])),
            3 => "per = 'casualties'".into(),
            _ => String::new(),
        };
        let [one, other] = [(); 2].map(|()| format!("[{}]", self.some(1, 2, ", ", Self::effect)));
        let sequel = match self.0.random_range(0..6) {
            0 => format!(
                "test = '{}'\nfail = {one}\npass = {other}",
                self.one(&["command", "reactivity", "break"])
            ),
            1 => format!("test = {{ dice = 'd4', at_most = '{}' }}\npass = {one}", self.amount()),
            2 => format!(
                "test = {{ dice = 'd6', at_least = 4, modifiers = {{ modifier = 1, {} }} }}\nfail = {one}",
                self.clause(Circumstance::KEYS)
            ),
            3 => format!(
                "test.dice = 'd3'\ntable = [{{ total = 1, then = {one} }}, {{ total = 3, then = {other} }}]"
            ),
            _ => format!("then = {one}"),
        };
        format!("{moment}\n{aside}\n{sequel}\n{}", self.uses())
    }

    /// One of `keys` with a value.
    fn clause(&mut self, keys: &[Key]) -> String {
        let key = self.one(keys);
        self.pair(key)
    }

    /// `key` with a value.
    pub fn pair(&mut self, key: Key) -> String {
        let word = |word: &str| format!("'{word}'");
        let value = match key.name {
            _ if key.kind.words().is_some() => {
                word(key.kind.words().unwrap_or_default().choose(&mut self.0).expect("it has some"))
            }
            _ if matches!(key.kind, Kind::Switch) => self.0.random_ratio(3, 4).to_string(),
            "unit" | "enemy" | "friend" | "not" | "any" => {
                format!("{{ {} }}", self.clause(Condition::KEYS))
            }
            "commander" => format!("{{ {} }}", self.clause(Distinction::KEYS)),
            "unless" => format!("{{ {} }}", self.clause(Circumstance::KEYS)),
            "near" => self.near(),
            "side" | "brigade" => word(self.one(&["Blue", "Red"])),
            "name" => word(self.one(&["Attacker", "Front", "Left"])),
            "type" => word(self.one(&["tank", "militia", "lancers"])),
            "tag" | "scenario" => word(self.one(&["old", "new"])),
            "marker" | "mark" | "unmark" => word(self.one(&["A", "B"])),
            "markers" => "{ A = 2 }".into(),
            "terrain" | "crossed" | "into" => word(&self.one(TerrainKind::VARIANTS).to_string()),
            "near_terrain" => {
                format!("{{ kind = '{}', within = 12 }}", self.one(TerrainKind::VARIANTS))
            }
            "distance" | "range" | "from_general" | "moved" => {
                self.one(&["12", "{ more_than = 5 }"]).into()
            }
            "cohesion" => format!("{{ at_most = {} }}", self.one(&[20, 35, 60])),
            _ => format!(
                "{{ {} = {} }}",
                self.one(&["at_least", "at_most", "exactly"]),
                self.0.random_range(0..4)
            ),
        };
        format!("{} = {value}", key.name)
    }

    fn effect(&mut self) -> String {
        let key = self.one(Effect::KEYS);
        let pair = match key.name {
            "on" => format!(
                "{}, {}",
                self.pair(key),
                self.one(&["mark = 'A'", "morale = 'down'", "casualties = 1", "join = true"])
            ),
            "until" => format!("{}, mark = 'B'", self.pair(key)),
            "turns" => "mark = 'A', turns = 1".into(),
            "result" | "hits" | "casualties" | "pursue" => {
                format!("{} = '{}'", key.name, self.amount())
            }
            "cohesion" => format!("cohesion = {}", self.one(&[-15, 10])),
            "fall_back" | "advance" => {
                format!("{} = {}", key.name, self.one(&["0.5", "2", "'10 cm'"]))
            }
            _ => self.pair(key),
        };
        format!("{{ {pair} }}")
    }

    pub fn near(&mut self) -> String {
        let (who, within) = (self.one(Who::VARIANTS), self.one(&[5, 12, 25]));
        format!(
            "{{ who = '{who}', within = {within}, {} }}",
            self.some(0, 1, "", |it| it.clause(Condition::KEYS))
        )
    }

    fn amount(&mut self) -> String {
        match self.0.random_range(0..4) {
            0 => self
                .one(&["d2", "d3 - 2", "A markers", "commander A markers", "general staff up to 2"])
                .into(),
            1 => format!("{} {} / 2", self.one(&["", "enemy"]), self.one(Figure::VARIANTS)),
            _ => self.one(&["1", "2", "-1"]).into(),
        }
    }

    fn uses(&mut self) -> String {
        match self.0.random_range(0..8) {
            0 => "once = true".into(),
            1 => "optional = true".into(),
            2 => {
                let per = self.one(&["phase", "turn", "game-turn", "battle"]);
                format!(
                    "limit = {{ times = 2, per = '{per}', for = '{}' }}",
                    self.one(&["unit", "commander", "brigade", "side"])
                )
            }
            _ => String::new(),
        }
    }

    pub fn one<T: Copy>(&mut self, options: &[T]) -> T {
        *options.choose(&mut self.0).expect("there are options")
    }

    fn some(
        &mut self,
        least: u8,
        most: u8,
        gap: &str,
        write: impl Fn(&mut Self) -> String,
    ) -> String {
        Vec::from_iter((0..self.0.random_range(least..=most)).map(|_| write(self))).join(gap)
    }
}
