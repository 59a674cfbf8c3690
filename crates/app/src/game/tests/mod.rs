//! Games played as the page plays them: in JSON.

mod guiding;
mod logging;
mod planning;
mod playing;
mod umpiring;

use serde_json::{Value, from_value, json, to_value};

use super::{Driver, Seat, View};
use engine::input::{Origin, Source};
use engine::record::{Provenance, Record};
use engine::scenario::{PerSide, Scenario, UnitId};

const DRAGOONS: u16 = 0;
const FUSILIERS: u16 = 1;
const GRENADIERS: u16 = 2;
const MILITIA: u16 = 3;
const VOLUNTEERS: u16 = 4;
const HUSSARS: u16 = 5;

/// Each side's horse has the enemy's foot before it, out of reach.
const SKIRMISH: &str = r#"
    format = 1
    name = "A skirmish"
    table = [180, 120]
    turns = 2
    first = "Blue"

    [[side]]
    name = "Blue"
    edge = "south"
    general = { name = "Soult", staff = 8, at = [170, 5] }

    [[side.brigade]]
    name = "Blue brigade"
    commander = { name = "Foy", staff = 8, at = [80, 15] }
    unit = [
      { name = "Dragoons", type = "dragoons", at = [30, 25] },
      { name = "Fusiliers", type = "line-infantry", at = [90, 20] },
      { name = "Grenadiers", type = "veteran-infantry", at = [90, 14] },
    ]

    [[side]]
    name = "Red"
    edge = "north"

    [[side.brigade]]
    name = "Red brigade"
    commander = { name = "Kempt", staff = 8, at = [85, 80] }
    unit = [
      { name = "Militia", type = "militia", at = [30, 65] },
      { name = "Volunteers", type = "militia", at = [14, 72] },
      { name = "Hussars", type = "light-cavalry", at = [90, 70] },
    ]
"#;

/// The skirmish between two people, who roll their own dice and have an umpire.
fn skirmish() -> Driver {
    begin(&Scenario::from_toml(SKIRMISH).unwrap(), ["human"; 2], None)
}

/// The same, with `rules` among the keys at the head of its file.
fn skirmish_under(rules: &str) -> Driver {
    begin(&Scenario::from_toml(&format!("{rules}\n{SKIRMISH}")).unwrap(), ["human"; 2], None)
}

/// The skirmish at Blue's initiative, with the Fusiliers close to the Hussars.
fn skirmish_at_close_quarters() -> Driver {
    let near = SKIRMISH.replace("at = [90, 20]", "at = [90, 55]");
    begin(&Scenario::from_toml(&near).unwrap(), ["human"; 2], None)
}

fn begin(scenario: &Scenario, players: [&str; 2], seed: Option<u64>) -> Driver {
    let generals = PerSide(players.map(String::from));
    let provenance = Provenance { version: "0".into(), generals, seed, battle: 1, umpire: true };
    Driver::resume(&Record::new(scenario.clone().into(), provenance, Vec::new())).0
}

fn read(text: &str) -> Record {
    Record::load(&Source::new("record", text, Origin::Text).unwrap()).unwrap().value
}

impl Driver {
    fn seen(&self) -> Value {
        to_value(View::of(self, Seat::All, 0, 0)).unwrap()
    }

    #[track_caller]
    fn send(&mut self, reply: Value) {
        self.reply(from_value(reply).unwrap()).unwrap();
    }

    /// Why `reply` is refused, which must change nothing.
    #[track_caller]
    fn refuses(&mut self, reply: Value) -> String {
        let before = (self.seen(), self.record().clone());
        let reason = self.reply(from_value(reply).unwrap()).unwrap_err();
        assert!(before == (self.seen(), self.record().clone()), "a refusal changed the game");
        reason
    }

    #[track_caller]
    fn wished(&self, wish: Value) -> Value {
        to_value(self.plan(&from_value(wish).unwrap()).unwrap()).unwrap()
    }

    fn surveyed(&self, unit: u16) -> Value {
        to_value(self.survey(UnitId(unit))).unwrap()
    }

    /// Gives the order that `wish` comes to, and then these rolls.
    #[track_caller]
    fn orders(&mut self, wish: Value, rolls: &[&[u8]]) {
        self.send(self.wished(wish)["reply"].take());
        rolls.iter().for_each(|faces| self.send(json!({ "faces": faces })));
    }

    #[track_caller]
    fn pass(&mut self) {
        self.send(json!({ "choice": "pass" }));
    }

    #[track_caller]
    fn put(&mut self, unit: u16, at: [f64; 2], facing: f64) {
        self.send(json!({ "edit": { "unit": unit, "pose": { "at": at, "facing": facing } } }));
    }
}
