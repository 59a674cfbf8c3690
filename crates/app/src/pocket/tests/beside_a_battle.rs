//! Random battles are fought under random rules, while players who can only measure put each
//! support charge, shock and breaking point to the pocket umpire, with the battle's dice.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::pocket::ruling::Case;
use engine::SeededDice;
use engine::battle::{Battle, Cause, Event, Phase, Playable, Purpose, Roll};
use engine::dice::{Stream, Verdict};
use engine::geometry::{Footprint, Point};
use engine::record::Terms;
use engine::rules::house::{Aspect, Condition};
use engine::rules::{Arm, Formation, Morale, Rules, TerrainKind, Trait};
use engine::scenario::{PerSide, Scenario, UnitId};
use engine::testing::{random_scenario_text, seeds};
use lab::generals::{Duel, General, Watcher};

#[test]
fn the_pocket_umpire_rules_as_a_battle_does() {
    let mut said = String::new();
    for seed in seeds(300) {
        let scenario = scenario(seed);
        let (generals, dice) = (PerSide([General::Drill; 2]), SeededDice::new(&scenario, seed, 0));
        let mut players = Players::default();
        Duel::new(&generals, dice, &mut players).play(&mut Playable::new(&scenario));
        for episode in players.episodes {
            said += &episode.put_to_the_umpire(&scenario.rules, seed);
        }
    }
    for branch in [
        "It charges at once",
        "The enemy goes on",
        "No more tries this turn",
        "How far",
        "No shock",
        "Countercharge: failed",
        "The mark strikes the attacker",
        "The trench: it loses a level",
        "The trench: no damage",
        "and so unmoved",
        "and is routed",
        "and is eliminated",
        "must roll under",
        "support: rolled again",
        "shock: rolled again",
        "breaking-point: rolled again",
        "support: spent",
        "shock: spent",
        "breaking-point: spent",
        "broke in falling back",
        "beyond the last band",
    ] {
        assert!(said.contains(branch), "no battle came to `{branch}`");
    }
}

/// A random scenario with more switches, and house rules whose one condition is the unit's side.
fn scenario(seed: u64) -> Arc<Scenario> {
    let mut rng = Stream::new(seed).branch(1).generator();
    let mut text = random_scenario_text(seed).split("house_rule").next().unwrap().to_owned();
    for switch in [
        "command.band = 8",
        "support_charge.distance_factor = 1",
        "shock.die = 6",
        "shock.countercharge_percent = 250",
        "shock.trench_removal_percent = 50",
        "terrain.trench.shock = 2",
    ] {
        let key = switch.split(' ').next().unwrap();
        if rng.random_ratio(1, 3) && !text.contains(key) {
            text += &format!("{switch}\n");
        }
    }
    for name in 0..rng.random_range(0..8) {
        let mut pick = |options: &[&'static str]| *options.choose(&mut rng).unwrap();
        let roll = pick(&["command", "support", "shock", "countercharge", "reactivity"]);
        let effect = pick(&["modifier = 2", "modifier = -1", "reroll = 1"]);
        let (once, side) = (pick(&["true", "false"]), pick(&["Blue", "Red"]));
        text += &format!(
            "[[rules.house_rule]]\nname = 'Rule {name}'\nroll = '{roll}'\n{effect}\n\
             once = {once}\nunit.side = '{side}'\n"
        );
    }
    if rng.random_ratio(1, 3) {
        text = text.replace("traits = ['", "traits = ['disrupt', '");
        let outline = "[[0, 0], [90, 0], [90, 90], [0, 90]]";
        text += &format!("[[terrain]]\nkind = 'trench'\nlevel = 1\noutline = {outline}\n");
    }
    Scenario::from_toml(&text).unwrap_or_else(|problems| panic!("{problems}\n{text}"))
}

/// One ruling of a battle: what the players would say of it, and what came of it.
#[derive(Default)]
struct Episode {
    topic: &'static str,
    facts: Value,
    /// At a breaking point, every unit of the scenario.
    units: Vec<Value>,
    /// The answers that need no dice, by how their questions end.
    answers: BTreeMap<String, Value>,
    /// Each roll, with the unit that made it.
    rolls: Vec<(UnitId, Terms, u8)>,
    /// What the umpire must say.
    headlines: Vec<String>,
    /// The morale of each unit after its last test.
    tested: BTreeMap<UnitId, Morale>,
    fell_back: BTreeSet<UnitId>,
    broke_in_falling_back: Vec<UnitId>,
    /// The switches of the rules for once a battle that were used.
    spent: BTreeSet<(UnitId, String)>,
}

impl Episode {
    /// Holds the umpire to the battle, and gives all that was said.
    fn put_to_the_umpire(mut self, rules: &Rules, seed: u64) -> String {
        let (topic, mut answers, mut said) = (self.topic, Vec::new(), String::new());
        let ruling = loop {
            let case = json!({ "topic": topic, "facts": self.facts, "units": self.units, "answers": answers });
            let ruling = json!(serde_json::from_value::<Case>(case).unwrap().rule(rules).unwrap());
            if ruling["question"].is_null() {
                break ruling;
            }
            answers.push(self.answer(&ruling["question"], &mut said, seed));
        };
        assert!(self.rolls.is_empty(), "seed {seed}: {:?} were not asked for", self.rolls);
        assert!(self.fell_back.is_empty(), "seed {seed}: {:?} stood", self.fell_back);

        let told = ruling["told"].as_array().unwrap();
        for headline in &self.headlines {
            let is_told = told.iter().any(|it| it["headline"] == *headline);
            assert!(is_told, "seed {seed}: `{headline}` is not in {told:?}");
        }
        let mut spent: BTreeSet<String> = serde_json::from_value(ruling["spent"].clone()).unwrap();
        for (id, before) in (0..).map(UnitId).zip(&self.units) {
            let after = &ruling["cascade"]["units"][id.index()];
            if self.broke_in_falling_back.contains(&id) {
                assert_eq!(after["broken"], true, "seed {seed}");
                said += "broke in falling back\n";
            } else if let Some(morale) = self.tested.get(&id) {
                assert_eq!(after["morale"], json!(morale), "seed {seed}");
            }
            for key in before["facts"].as_object().unwrap().keys() {
                let is_spent = self.spent.contains(&(id, key.clone()));
                assert_eq!(after["facts"].get(key).is_none(), is_spent, "seed {seed}: {key}");
                spent.extend(is_spent.then(|| key.clone()));
            }
        }
        assert_eq!(spent, self.spent.into_iter().map(|(_, key)| key).collect(), "seed {seed}");

        for (is_so, words) in [
            (!spent.is_empty(), format!("{topic}: spent")),
            (self.facts["further"].as_u64() > Some(0), "beyond the last band".into()),
        ] {
            said.extend(is_so.then_some(words));
        }
        said + &ruling["told"].to_string()
    }

    fn answer(&mut self, question: &Value, said: &mut String, seed: u64) -> Value {
        let title = question["title"].as_str().unwrap();
        if question["kind"] == "roll" {
            // A battle takes the nearest unit first and the umpire the first entered, so each unit
            // has its own dice. The order cannot change what comes of them.
            let tester =
                title.split_once(" tests for ").map(|(name, _)| UnitId(name.parse().unwrap()));
            let next = self.rolls.iter().position(|roll| tester.is_none_or(|it| it == roll.0));
            let next = next.unwrap_or_else(|| panic!("seed {seed}: the battle had no `{title}`"));
            let (_, terms, total) = self.rolls.remove(next);
            assert_eq!(question["terms"], terms.to_string(), "seed {seed}: {title}");
            said.extend(terms.second_by.map(|_| format!("{}: rolled again\n", self.topic)));
            return json!(total);
        }
        let among: Vec<UnitId> =
            serde_json::from_value(question["among"].clone()).unwrap_or_default();
        if title == "Did any break in falling back?" {
            assert!(among.iter().all(|it| self.fell_back.remove(it)), "seed {seed}: {among:?}");
            return json!(Vec::from_iter(
                among.iter().filter(|it| self.broke_in_falling_back.contains(it))
            ));
        }
        let answer = self.answers.iter().find(|(ending, _)| title.ends_with(*ending));
        let mut answer =
            answer.unwrap_or_else(|| panic!("seed {seed}: `{title}` is unknown")).1.clone();
        if let Some(units) = answer.as_array_mut() {
            units.retain(|unit| among.iter().any(|it| *unit == it.0));
        }
        answer
    }
}

/// They watch a battle, and measure as the umpire's reminders tell them to.
#[derive(Default)]
struct Players {
    episodes: Vec<Episode>,
    /// Whether the last roll was part of the last episode.
    is_in_episode: bool,
    /// Where each unit stood as the turn began.
    opening: Vec<Footprint>,
    /// Where each unit's charge began.
    began: BTreeMap<UnitId, Point>,
    spent: BTreeSet<(UnitId, u16)>,
    /// The same, as the last episode began.
    spent_before: BTreeSet<(UnitId, u16)>,
}

impl Watcher for Players {
    fn rolled(&mut self, battle: &Battle, roll: &Roll, faces: &[u8], _: Verdict) {
        let Some(unit) = roll.unit else { return };
        match (roll.purpose, roll.enemy, roll.second_by) {
            (Purpose::Support, Some(mover), None) => self.support(battle, unit, mover),
            (Purpose::Shock, Some(charged), None) => self.shock(battle, unit, charged),
            _ => {}
        }
        self.is_in_episode = match roll.purpose {
            Purpose::Support | Purpose::BreakingPoint => true,
            Purpose::Shock | Purpose::Countercharge | Purpose::Trench => true,
            Purpose::Blunder | Purpose::BlunderMoves => self.is_in_episode,
            _ => false,
        };
        if self.is_in_episode {
            self.episode().rolls.push((unit, Terms::new(roll, battle.rules()), faces.iter().sum()));
        }
    }

    fn told(&mut self, battle: &Battle, event: Event) {
        let rules = battle.rules();
        let is_breaking = battle.state().phase() == Phase::BreakingPoint;
        match event {
            Event::PhaseBegan(Phase::Recovery) => {
                self.opening =
                    battle.scenario().unit_ids().map(|it| battle[it].footprint).collect();
            }
            Event::Charged { unit, target, .. } => {
                for it in [unit, target].into_iter().filter(|&it| !battle[it].is_charging()) {
                    self.began.insert(it, battle[it].footprint.centre());
                }
            }
            Event::HouseRuleApplied { unit, rule } if rules.house_rules[usize::from(rule)].once => {
                self.spent.insert((unit, rule));
                if self.is_in_episode {
                    self.episode().spent.insert((unit, switch_of(rules, rule)));
                }
            }
            Event::SupportTried { verdict, .. } => {
                let headline = match verdict {
                    Verdict::Pass => "It charges at once",
                    Verdict::Blunder => "No more tries this turn",
                    _ => "The enemy goes on",
                };
                self.episode().headlines.push(headline.into());
            }
            Event::ShockTested { mark: None, .. } => {
                self.episode().headlines.push("No shock".into())
            }
            Event::ShockTested { mark: Some(mark), countered, .. } => {
                self.mark(battle, mark, countered)
            }
            Event::PhaseBegan(Phase::BreakingPoint) => self.breaking_point(battle),
            Event::PanicSpread { source, at } => {
                let from = battle[source].footprint.placed(at);
                let near = battle.scenario().units_of(battle.side(source)).filter(|&it| {
                    battle[it].is_standing()
                        && from.is_within(&battle[it].footprint, rules.breaking_point.radius)
                });
                let episode = self.episode();
                episode.answers.insert(format!(" of {}?", source.0), json!(Vec::from_iter(near)));
                if !episode.tested.contains_key(&source) {
                    let routs = episode.answers.entry("routed?".into()).or_insert(json!([]));
                    routs.as_array_mut().unwrap().push(json!(source));
                }
            }
            Event::ReactivityTested { unit, morale, .. } => {
                _ = self.episode().tested.insert(unit, morale)
            }
            Event::MoraleChanged { unit, from, to, cause } if is_breaking => {
                match (from, to, cause) {
                    (_, Morale::Retreating, _) => _ = self.episode().fell_back.insert(unit),
                    (Morale::Retreating, _, Cause::Trapped | Cause::LeftTable) => {
                        self.episode().broke_in_falling_back.push(unit);
                    }
                    _ => {}
                }
            }
            // A breaking point with no rout is not put to the umpire.
            Event::TurnEnded if self.episode().answers.is_empty() => _ = self.episodes.pop(),
            _ => {}
        }
    }
}

impl Players {
    fn episode(&mut self) -> &mut Episode {
        self.episodes.last_mut().unwrap()
    }

    fn begin(&mut self, topic: &'static str) {
        self.spent_before = self.spent.clone();
        self.episodes.push(Episode { topic, facts: json!({}), ..Episode::default() });
    }

    /// `facts`, with the switch of each house rule for one of `rolls` that `unit` has.
    fn with_rules(
        &self,
        battle: &Battle,
        unit: UnitId,
        rolls: &[Aspect],
        mut facts: Value,
    ) -> Value {
        let side =
            Condition::Side(vec![battle.scenario().side_name(battle.side(unit)).to_owned().into()]);
        for (index, rule) in (0..).zip(&battle.rules().house_rules) {
            let is_spent = self.spent_before.contains(&(unit, index));
            let is_for_roll = rule.as_roll().is_some_and(|it| rolls.contains(&it.roll[0]));
            if is_for_roll && rule.conditions.on_unit().contains(&side) && !is_spent {
                facts[switch_of(battle.rules(), index)] = json!(1);
            }
        }
        facts
    }

    fn support(&mut self, battle: &Battle, unit: UnitId, mover: UnitId) {
        self.begin("support");
        let (rules, commander) = (&battle.rules().command, battle.commander_of(unit));
        let has = |it| u8::from(battle.profile(unit).has(it));
        let band =
            ((battle.distance_from(commander, unit) / rules.band - 1e-9).ceil() as i32 - 1).max(0);
        let kind = match (battle.arm(unit), battle[unit].formation) {
            (Arm::Cavalry, _) => has(Trait::Opportunist),
            (_, Formation::Column) => 3,
            _ => 2,
        };
        let is_near = battle.is_enemy_within(unit, &battle[unit].footprint, rules.enemy_range);
        let was_in_front = self.opening[unit.index()].has_in_front(&self.opening[mover.index()]);
        let facts = json!({
            "staff": battle.scenario()[commander].staff,
            "distance": band.min(5),
            "further": band - band.min(5),
            "unit": kind,
            "enemy_near": u8::from(is_near),
            "outside_arc": u8::from(!was_in_front),
            "reliable": has(Trait::Reliable),
            "unreliable": has(Trait::Unreliable),
            "marauder": has(Trait::Marauder),
        });
        self.episode().facts =
            self.with_rules(battle, unit, &[Aspect::Command, Aspect::Support], facts);
    }

    fn shock(&mut self, battle: &Battle, unit: UnitId, charged: UnitId) {
        self.begin("shock");
        let (footprint, reach) = (&battle[unit].footprint, battle.rules().shock.reach);
        let nearby = battle.enemies(unit).filter(|&(enemy, troops)| {
            let is_sheltered =
                battle.terrain_at(troops.footprint.centre(), |_| true).any(|(_, piece)| {
                    let shuts_out =
                        |it| battle.rules().terrain[piece.kind].closed_to.contains(&battle.arm(it));
                    shuts_out(unit) && !shuts_out(enemy)
                });
            let is_closed =
                is_sheltered || (battle.arm(unit) == Arm::Cavalry && troops.is_firm_square());
            let is_exposed = !troops.is_in_melee() && battle.arm(enemy) != Arm::Artillery;
            reach > 0.0 && footprint.is_within(&troops.footprint, reach) && is_exposed && !is_closed
        });
        let group: Vec<_> = battle.opponents(unit).chain(nearby.map(|(it, _)| it)).collect();
        let mut facts = json!({
            "kind": u8::from(battle.profile(unit).has(Trait::Disrupt)),
            "discipline": battle.profile(unit).discipline,
            "offence": battle.scenario()[battle.commander_of(unit)].offence,
            "cohesion": group.iter().map(|&it| battle.cohesion(it)).sum::<i32>() / group.len() as i32,
        });
        let began = if battle[unit].is_charging() { self.began[&unit] } else { footprint.centre() };
        for (_, piece) in battle.terrain_at(battle[charged].footprint.centre(), |_| true) {
            if piece.kind != TerrainKind::Hill || !piece.outline.contains(began) {
                facts[piece.kind.to_string()] = json!(1);
            }
        }
        facts["trench"] = json!(trench_level(battle, charged).unwrap_or(0));
        self.episode().facts = self.with_rules(battle, unit, &[Aspect::Shock], facts);
    }

    fn mark(&mut self, battle: &Battle, mark: UnitId, countered: bool) {
        let (rules, profile) = (&battle.rules().shock, battle.profile(mark));
        let is_fit = profile.has(Trait::Countercharge) && battle[mark].morale < Morale::Retreating;
        let facts = self.episode().facts.take();
        let facts = self.with_rules(battle, mark, &[Aspect::Countercharge], facts);
        let episode = self.episode();
        episode.facts = facts;
        episode.facts["mark"] = json!(profile.discipline);
        let is_entrenched = trench_level(battle, mark).is_some();
        episode.answers.insert("countercharge?".into(), json!(u8::from(is_fit)));
        episode.answers.insert("in a trench?".into(), json!(u8::from(is_entrenched)));
        episode.headlines.push(if countered {
            format!("The mark strikes the attacker at {}%", rules.countercharge_percent)
        } else {
            format!("The attacker strikes the mark at {}%", rules.damage_percent)
        });
    }

    /// Enters every unit, with its number for a name.
    fn breaking_point(&mut self, battle: &Battle) {
        self.begin("breaking-point");
        let entered = battle.scenario().unit_ids().map(|unit| {
            let facts = json!({
                "reactivity": battle.profile(unit).reactivity,
                "morale": battle[unit].morale.min(Morale::Retreating) as u8,
                "battery": u8::from(battle.arm(unit) == Arm::Artillery),
            });
            let facts = self.with_rules(battle, unit, &[Aspect::Reactivity], facts);
            json!({ "name": unit.0.to_string(), "facts": facts })
        });
        self.episode().units = entered.collect();
    }
}

fn switch_of(rules: &Rules, rule: u16) -> String {
    format!("house_rule.{}", rules.house_rules[usize::from(rule)].name)
}

fn trench_level(battle: &Battle, unit: UnitId) -> Option<u8> {
    let pieces = battle.terrain_at(battle[unit].footprint.centre(), |_| true);
    let trenches = pieces.filter(|(_, piece)| piece.kind == TerrainKind::Trench);
    trenches.map(|(index, _)| battle.state().trench_levels()[index]).max()
}
