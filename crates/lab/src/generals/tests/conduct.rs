//! Things that a player would notice at once if a general got them wrong.

use std::sync::Arc;

use super::{QUICK, field};
use crate::generals::{Asked, Duel, General, Policy, Watcher};
use engine::SeededDice;
use engine::battle::{Answer, Battle, Event, Playable, Question, Step};
use engine::dice::Stream;
use engine::geometry::Point;
use engine::rules::Arm;
use engine::scenario::{BUILT_IN_SCENARIOS, PerSide, Scenario, Stance, UnitId};

/// The table at the end of each side's turn.
struct Turns(Vec<Battle>);

impl Watcher for Turns {
    fn told(&mut self, battle: &Battle, event: Event) {
        if matches!(event, Event::TurnEnded) {
            self.0.push(battle.clone());
        }
    }
}

fn turns(scenario: &Arc<Scenario>, general: General) -> Vec<Battle> {
    let (dice, mut turns) = (SeededDice::new(scenario, 1, 1), Turns(Vec::new()));
    let generals = PerSide([general; 2]);
    Duel::new(&generals, dice, &mut turns).play(&mut Playable::new(scenario));
    turns.0
}

fn place(battle: &Battle, unit: u16) -> Point {
    battle[UnitId(unit)].footprint.centre()
}

/// The game turn in which `unit` first leaves its post.
fn sets_off(turns: &[Battle], unit: u16) -> Option<u16> {
    let post = turns[0].scenario()[UnitId(unit)].pose.at;
    turns.iter().find(|it| place(it, unit).distance(post) > 5.0).map(|it| it.state().turn())
}

#[test]
fn in_every_built_in_the_attacking_brigades_go_forward() {
    for general in QUICK {
        for built_in in BUILT_IN_SCENARIOS {
            let scenario = Scenario::builtin(built_in.name).unwrap();
            let turns = turns(&scenario, general);
            let last = turns.last().unwrap().state().turn();
            let attackers = scenario.brigades.iter().filter(|it| it.stance == Stance::Attack);
            for brigade in attackers.filter(|it| it.arrives + 4 <= last) {
                // Guns that have a target are right to stay.
                let mut troops = brigade
                    .units
                    .clone()
                    .filter(|&it| turns[0].arm(UnitId(it)) != Arm::Artillery)
                    .peekable();
                let is_idle =
                    troops.peek().is_some() && troops.all(|it| sets_off(&turns, it).is_none());
                assert!(!is_idle, "{general}: {} in {}", brigade.name, built_in.name);
            }
        }
    }
}

#[test]
fn reserves_are_fed_in_from_the_front() {
    for general in QUICK {
        let blue = ["reserve line-infantry 100 60", "reserve line-infantry 160 20"];
        let scenario = field("", &blue, &["hold foot-artillery 150 290"]);
        let turns = turns(&scenario, general);
        let [foremost, hindmost] = [0, 1].map(|unit| sets_off(&turns, unit).unwrap());
        assert!(1 < foremost && foremost < hindmost, "{general}: {foremost}, {hindmost}");
    }
}

#[test]
fn a_side_that_is_behind_attacks_late_but_leaves_its_garrison() {
    for general in QUICK {
        let top = "holder = 'Red'
        objective = [{ name = 'Farm', at = [60, 40] }, { name = 'Mill', at = [200, 280] }]";
        let blue = ["hold line-infantry 60 40", "hold line-infantry 200 40"];
        let scenario = field(top, &blue, &["hold line-infantry 200 280"]);
        let turns = turns(&scenario, general);
        assert_eq!(sets_off(&turns, 0), None);
        assert!(sets_off(&turns, 1).unwrap() > 5);
    }
}

#[test]
fn a_holding_brigade_takes_an_objective_close_by_unless_it_has_one_to_keep() {
    for general in QUICK {
        let top =
            "objective = [{ name = 'Farm', at = [60, 40] }, { name = 'Mill', at = [60, 75] }]";
        let leaves = |brigade| {
            let scenario = field(top, &[brigade], &["hold foot-artillery 290 290"]);
            sets_off(&turns(&scenario, general), 0).is_some()
        };
        assert!(!leaves("hold line-infantry 60 40"));
        assert!(leaves("hold line-infantry 60 58"));
    }
}

#[test]
fn brigades_that_make_for_one_place_keep_an_interval() {
    for general in QUICK {
        let blue = ["attack line-infantry 150 60", "attack line-infantry 150 30"];
        let scenario = field("", &blue, &["hold foot-artillery 150 290"]);
        for battle in &turns(&scenario, general)[..8] {
            let gap = battle[UnitId(0)].footprint.distance(&battle[UnitId(1)].footprint);
            assert!(gap > 1.0, "{general}: {gap} cm on turn {}", battle.state().turn());
        }
    }
}

#[test]
fn drills_horse_with_no_foot_to_wait_for_rides_at_infantry() {
    let charges = |blue: &[&str]| {
        let scenario = field("", blue, &["hold line-infantry 150 150"]);
        let answer = General::Drill.answer(&Asked {
            battle: &Battle::new(&scenario),
            question: Question::Orders,
            beat: None,
            rng: Stream::new(1),
        });
        let Answer::Order(order) = answer else { panic!("{answer:?}") };
        order.moves[0].1.contains(&Step::Charge(UnitId(blue.len() as u16)))
    };
    assert!(charges(&["attack dragoons 150 100"]));
    assert!(!charges(&["attack dragoons 150 100", "hold line-infantry 20 10"]));
}
