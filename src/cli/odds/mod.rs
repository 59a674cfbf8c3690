//! `sabretache odds`

mod chart;
pub(super) mod names;
mod text;

use std::sync::Arc;

use clap::{Args, Subcommand};
use serde_json::Value;

use super::args::{JsonArg, ScenarioArgs};
use super::{Error, Out, Result};
use app::report;
use engine::battle::{Battle, Impulse, Refusal, Response};
use engine::geometry::Point;
use engine::input::{Ruler, spellings, suggest};
use engine::odds::{self, Budget};
use engine::scenario::Scenario;

/// Work out the exact chances of a support charge, a charge, a cascade, an order or a volley
#[derive(Subcommand)]
pub(super) enum Odds {
    /// Whether a unit can support charge an advancing enemy, where, and on what roll
    Support(Asked<Support>),
    /// A charge, from the response to it down to the breaking point that it may set off
    Charge(Asked<Charge>),
    /// How far the panic spreads if some units rout
    Cascade(Asked<Cascade>),
    /// The command check for an order
    Order(Asked<Order>),
    /// One unit's fire, with the break test and the breaking point that may follow
    Fire(Asked<Fire>),
}

type Load<'a> = &'a dyn Fn(&ScenarioArgs) -> Result<Arc<Scenario>>;

impl Odds {
    pub fn run(self, out: &mut Out) -> Result {
        self.run_on(&|arguments| Ok(arguments.load()?.value), out)
    }

    /// The same, in the scenario that `load` gives.
    pub fn run_on(self, load: Load<'_>, out: &mut Out) -> Result {
        match self {
            Self::Support(asked) => asked.run(load, out, Support::answer),
            Self::Charge(asked) => asked.run(load, out, Charge::answer),
            Self::Cascade(asked) => asked.run(load, out, Cascade::answer),
            Self::Order(asked) => asked.run(load, out, Order::answer),
            Self::Fire(asked) => asked.run(load, out, Fire::answer),
        }
    }
}

#[derive(Args)]
pub(super) struct Asked<Question: Args> {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Answer in a moment, by sampling whatever would take longer to work out
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    json: JsonArg,
}

impl<Question: Args> Asked<Question> {
    fn run(
        self,
        load: Load<'_>,
        out: &mut Out,
        answer: fn(Question, &Battle, Reply<'_>) -> Result,
    ) -> Result {
        let scenario = &load(&self.scenario)?;
        let budget = if self.quick { Budget::QUICK } else { Budget::THOROUGH };
        let reply = Reply { out, scenario, budget, is_json: self.json.wanted };
        answer(self.question, &Battle::new(scenario), reply)
    }
}

/// Where an answer goes, in which form, and how much work it may take.
struct Reply<'a> {
    out: &'a mut Out,
    scenario: &'a Scenario,
    budget: Budget,
    is_json: bool,
}

impl Reply<'_> {
    fn give<T>(
        self,
        answer: std::result::Result<T, Refusal>,
        json: impl FnOnce(&T) -> Value,
        text: impl FnOnce(&mut Out, &T) -> Result,
    ) -> Result {
        let Self { out, scenario, is_json, .. } = self;
        match answer {
            Ok(odds) if is_json => out.json(&json(&odds)),
            Ok(odds) => text(out, &odds),
            Err(refusal) if is_json => out.json(&report::odds::refusal(scenario, refusal)),
            Err(refusal) => writeln!(out, "Not allowed: {}.", refusal.explain(scenario)),
        }
    }
}

#[derive(Args)]
pub(super) struct Support {
    /// The unit that would charge
    #[arg(long, value_name = "NAME")]
    unit: String,
    /// The enemy that advances, keeping its facing
    #[arg(long, value_name = "NAME")]
    mover: String,
    /// Where the mover's centre is going, in centimetres or as in `40in,25in`
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    to: Point,
    /// The mover goes on its own initiative, and not under orders
    #[arg(long)]
    initiative: bool,
}

impl Support {
    fn answer(self, battle: &Battle, reply: Reply<'_>) -> Result {
        let scenario = battle.scenario();
        let (unit, mover) =
            (names::unit(scenario, &self.unit)?, names::unit(scenario, &self.mover)?);
        if self.to.clamp(Point::ZERO, scenario.table) != self.to {
            let Point { x, y } = scenario.table;
            let help = format!("the table runs from 0,0 to {x},{y} in centimetres");
            return Err(Error::usage("`--to` is off the table", help));
        }
        let impulse = if self.initiative { Impulse::Initiative } else { Impulse::Order };
        reply.give(
            odds::support(battle, unit, mover, self.to, impulse),
            |odds| report::odds::support(scenario, odds),
            |out, odds| text::support(out, scenario, [unit, mover], odds),
        )
    }
}

fn point(text: &str) -> std::result::Result<Point, &'static str> {
    let length = |text| Ruler::default().parse(text);
    let point = text.split_once(',').and_then(|(x, y)| Some(Point::new(length(x)?, length(y)?)));
    point.ok_or("give two lengths, as in `90,45.5` or `36in,18in`")
}

#[derive(Args)]
pub(super) struct Charge {
    /// The charger, whose order has been passed
    #[arg(long, value_name = "NAME")]
    unit: String,
    /// The enemy that it charges
    #[arg(long, value_name = "NAME")]
    target: String,
    /// What the target does about it: stand, fire, square, meet or evade
    #[arg(long, default_value = "stand", value_parser = response)]
    response: Response,
    /// Rank every response that is open to the target, its best first
    #[arg(long, conflicts_with = "response")]
    rank: bool,
}

impl Charge {
    fn answer(self, battle: &Battle, reply: Reply<'_>) -> Result {
        let (scenario, response, budget) = (battle.scenario(), self.response, reply.budget);
        let (unit, target) =
            (names::unit(scenario, &self.unit)?, names::unit(scenario, &self.target)?);
        if self.rank {
            reply.give(
                odds::responses(battle, unit, target, budget),
                |ranked| report::odds::responses(scenario, ranked),
                |out, ranked| text::responses(out, battle, [unit, target], ranked),
            )
        } else {
            reply.give(
                odds::charge(battle, unit, target, response, budget),
                |odds| report::odds::charge(scenario, response, odds),
                |out, odds| text::charge(out, scenario, [unit, target], response, odds),
            )
        }
    }
}

pub(super) fn response(word: &str) -> std::result::Result<Response, String> {
    word.parse().map_err(|_| suggest(word, spellings::<Response>()))
}

#[derive(Args)]
pub(super) struct Cascade {
    /// The units that rout where they stand, all of one side
    #[arg(long, value_name = "NAME", num_args = 1.., required = true)]
    routs: Vec<String>,
}

impl Cascade {
    fn answer(self, battle: &Battle, reply: Reply<'_>) -> Result {
        let (scenario, budget) = (battle.scenario(), reply.budget);
        let routs = names::units(scenario, &self.routs)?;
        let side = battle.side(routs[0]);
        if let Some(&enemy) = routs.iter().find(|&&unit| battle.side(unit) != side) {
            let [one, other] = [routs[0], enemy].map(|unit| &scenario[unit].name);
            let message = format!("`{one}` and `{other}` are on different sides");
            return Err(Error::usage(message, "panic spreads among friends: ask for each side"));
        }
        reply.give(
            odds::cascade(battle, side, &routs, budget),
            |odds| report::odds::cascade(scenario, odds),
            |out, odds| text::cascade(out, scenario, &routs, odds),
        )
    }
}

#[derive(Args)]
pub(super) struct Order {
    /// The unit that is ordered, or several of one brigade
    #[arg(long = "unit", value_name = "NAME", num_args = 1.., required = true)]
    units: Vec<String>,
    /// Who gives the order [default: the brigade's commander]
    #[arg(long, value_name = "NAME")]
    commander: Option<String>,
}

impl Order {
    fn answer(self, battle: &Battle, reply: Reply<'_>) -> Result {
        let scenario = battle.scenario();
        let units = names::units(scenario, &self.units)?;
        let commander = match &self.commander {
            Some(name) => names::commander(scenario, battle.side(units[0]), name)?,
            None => battle.commander_of(units[0]),
        };
        reply.give(
            odds::order(battle, commander, &units),
            |odds| report::odds::order(battle, &units, odds),
            |out, odds| text::order(out, battle, &units, odds),
        )
    }
}

#[derive(Args)]
pub(super) struct Fire {
    /// The unit that fires
    #[arg(long, value_name = "NAME")]
    unit: String,
    /// The enemy that it fires at [default: the nearest that it can]
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
}

impl Fire {
    fn answer(self, battle: &Battle, reply: Reply<'_>) -> Result {
        let (scenario, budget) = (battle.scenario(), reply.budget);
        let unit = names::unit(scenario, &self.unit)?;
        let named = self.target.map(|name| names::unit(scenario, &name)).transpose()?;
        // With no target to be had, the refusal says what is wrong with the nearest enemy.
        let target = named
            .or_else(|| Some(battle.fire_targets(unit).next()?.target))
            .or_else(|| Some(battle.nearest_enemy(unit, &battle[unit].footprint)?.0))
            .ok_or(Refusal::CannotFire(unit));
        reply.give(
            target.and_then(|target| Ok((target, odds::volley(battle, unit, target, budget)?))),
            |(target, odds)| report::odds::volley(scenario, *target, odds),
            |out, (target, odds)| text::volley(out, battle, [unit, *target], odds),
        )
    }
}
