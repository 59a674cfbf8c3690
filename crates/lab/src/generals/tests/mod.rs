mod conduct;
mod marshal;

use std::sync::Arc;

use crate::generals::{Duel, General};
use engine::SeededDice;
use engine::battle::Playable;
use engine::geometry::{Point, Polygon, Pose};
use engine::scenario::{Edge, NewStance, PerSide, Scenario, SideId, Stance, UnitId};

const QUICK: [General; 2] = [General::Drill, General::Marshal];

/// A field on which Blue moves first. A brigade is one unit, as in `hold dragoons 100 50`, which
/// may end in a trait.
pub(super) fn field(top: &str, blue: &[&str], red: &[&str]) -> Arc<Scenario> {
    let side = |name: &str, edge: &str, brigades: &[&str]| {
        let brigades = brigades.iter().enumerate().map(|(index, brigade)| {
            let [stance, kind, x, y, ref traits @ ..] = brigade.split(' ').collect::<Vec<_>>()[..]
            else {
                panic!("`{brigade}` is not a stance, a type and a place");
            };
            let (name, at) = (format!("name = '{name} {index}'"), format!("at = [{x}, {y}]"));
            format!(
                "[[side.brigade]]\n{name}\nstance = '{stance}'\ncommander = {{ staff = 10, {at} }}
                 unit = [{{ {name}, type = '{kind}', traits = {traits:?}, {at} }}]\n"
            )
        });
        format!("[[side]]\nname = '{name}'\nedge = '{edge}'\n{}", brigades.collect::<String>())
    };
    let sides = side("Blue", "south", blue) + &side("Red", "north", red);
    let text =
        format!("name = 'Field'\ntable = [300, 300]\nturns = 10\nfirst = 'Blue'\n{top}\n{sides}");
    Scenario::from_toml(&text).unwrap_or_else(|problems| panic!("{problems}"))
}

fn fight(scenario: &Arc<Scenario>, generals: [General; 2], number: u64) -> Playable {
    let mut battle = Playable::new(scenario);
    let dice = SeededDice::new(scenario, 1, number);
    Duel::new(&PerSide(generals), dice, &mut ()).play(&mut battle);
    battle
}

#[test]
fn a_brigade_waits_for_the_turn_of_its_new_stance() {
    let mut scenario =
        field("holder = 'Blue'", &["hold dragoons 150 20"], &["hold militia 150 280"]);
    Arc::make_mut(&mut scenario).brigades[0].later =
        Some(NewStance { turn: 4, stance: Stance::Attack });
    for general in QUICK {
        let (mut battle, generals) = (Playable::new(&scenario), PerSide([general; 2]));
        let (dice, mut nobody) = (SeededDice::new(&scenario, 1, 1), ());
        let mut duel = Duel::new(&generals, dice, &mut nobody);
        let advances = [4, 6].map(|turn| {
            duel.play_until(&mut battle, |it| it.state().turn() == turn);
            battle[UnitId(0)].footprint.centre().y - 20.0
        });
        assert!(advances[0] < 5.0 && advances[1] > 25.0, "{general}: {advances:?}");
    }
}

fn winners(scenario: &Arc<Scenario>, generals: [General; 2], battles: u64) -> Vec<Option<SideId>> {
    let winner = |number| fight(scenario, generals, number).state().outcome().unwrap().winner;
    (0..battles).map(winner).collect()
}

/// The same scenario on a table that is turned a quarter clockwise.
fn turned(scenario: &Arc<Scenario>) -> Arc<Scenario> {
    let turn = |at: Point| Point::new(at.y, scenario.table.x - at.x);
    let mut turned = Scenario::clone(scenario);
    turned.table = Point::new(scenario.table.y, scenario.table.x);
    for piece in &mut turned.terrain {
        piece.outline = Polygon::new(piece.outline.points().iter().copied().map(turn).collect());
    }
    turned.objectives.iter_mut().for_each(|objective| objective.at = turn(objective.at));
    turned.commanders.iter_mut().for_each(|commander| commander.at = turn(commander.at));
    for unit in &mut turned.units {
        unit.pose = Pose::from_bearing(turn(unit.pose.at), unit.bearing + 90.0);
    }
    for side in &mut turned.sides.0 {
        side.edge = match side.edge {
            Edge::North => Edge::East,
            Edge::East => Edge::South,
            Edge::South => Edge::West,
            Edge::West => Edge::North,
        };
    }
    turned.into()
}

#[test]
fn each_beats_the_next_weaker_from_either_side() {
    let meeting = Scenario::builtin("meeting").unwrap();
    for (strong, weak, least) in
        [(General::Drill, General::Random, 54), (General::Marshal, General::Drill, 40)]
    {
        for (side, generals) in [(SideId::A, [strong, weak]), (SideId::B, [weak, strong])] {
            let wins =
                winners(&meeting, generals, 60).into_iter().filter(|&it| it == Some(side)).count();
            assert!(wins >= least, "{strong}: {wins} of 60");
        }
    }
}

#[test]
fn turning_the_table_changes_next_to_nothing() {
    let meeting = Scenario::builtin("meeting").unwrap();
    for general in QUICK {
        let [plain, turned] =
            [&meeting, &turned(&meeting)].map(|it| winners(it, [general; 2], 100));
        // Rounding differs once the table is turned, and now and then it tips a choice.
        let same = plain.iter().zip(&turned).filter(|(one, other)| one == other).count();
        assert!(same >= 95, "{general}: {same} of 100");
    }
}

/// How often in 20 battles `unit` takes an objective that lies beyond `terrain`.
fn crossings(general: General, unit: &str, terrain: &str) -> usize {
    let scenario = Scenario::from_toml(&format!(
        "name = 'Crossing'\ntable = [300, 150]\nturns = 12\nterrain = [{terrain}]
         objective = [{{ name = 'Far side', at = [60, 110] }}]
         [[side]]\nname = 'Blue'\nedge = 'south'
         brigade = [{{ name = 'Van', commander = {{ staff = 9, at = [60, 10] }}, unit = [{{ name = 'Van', type = '{unit}', at = [60, 20] }}] }}]
         [[side]]\nname = 'Red'\nedge = 'north'
         brigade = [{{ name = 'Post', stance = 'hold', unit = [{{ name = 'Post', type = 'foot-artillery', at = [290, 140] }}] }}]"
    ))
    .unwrap_or_else(|problems| panic!("{problems}"));
    let is_taken =
        |&number: &u64| fight(&scenario, [general; 2], number).objectives_held(SideId::A) == 1;
    (0..20).filter(is_taken).count()
}

#[test]
fn each_goes_round_a_lake_and_over_a_bridge() {
    let lake = "{ kind = 'water', outline = [[0, 50], [95, 50], [95, 70], [0, 70]] }";
    let bridged = "{ kind = 'water', outline = [[0, 55], [300, 55], [300, 65], [0, 65]] },
                   { kind = 'road', outline = [[88, 0], [92, 0], [92, 150], [88, 150]] }";
    for (general, unit) in
        QUICK.into_iter().flat_map(|it| [(it, "line-infantry"), (it, "dragoons")])
    {
        let crossings = [lake, bridged].map(|it| crossings(general, unit, it));
        assert!(crossings.iter().all(|&it| it >= 17), "{general}'s {unit}: {crossings:?}");
    }
}
