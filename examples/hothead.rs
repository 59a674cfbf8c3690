//! A general of your own: `cargo run --example hothead`.
//!
//! He makes any charge that the exact odds favour, and leaves all else to `drill`.

use std::error::Error;

use sabretache::{Answer, Game, General, Player, Scenario, SideId, Step, View};

/// He wants a charge to break the enemy so much more often than his own unit.
struct Hothead {
    margin: f64,
}

impl Player for Hothead {
    fn answer(&mut self, view: &View<'_>) -> Answer {
        let charges = view.candidates().into_iter().filter_map(|answer| {
            let Answer::Initiative(unit, Step::Charge(target)) = answer else { return None };
            let odds = view.charge_odds(unit, target).ok()?;
            Some((odds.broken(target) - odds.broken(unit), answer))
        });
        match charges.max_by(|(one, _), (other, _)| one.total_cmp(other)) {
            Some((gain, charge)) if gain > self.margin => charge,
            _ => General::Drill.answer(view),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let battles = std::env::args().nth(1).map_or(Ok(10), |battles| battles.parse())?;
    let scenario = Scenario::builtin("meeting")?;
    let mut wins = 0;
    for seed in 1..=battles {
        let mut game = Game::new(&scenario, seed);
        game.play([&mut Hothead { margin: 0.1 }, &mut General::Drill])?;
        let winner = game.winner().map_or("Nobody", |side| scenario.side_name(side));
        println!("Battle {seed}: {winner} won on turn {}", game.view(SideId::A).turn());
        wins += u64::from(game.winner() == Some(SideId::A));
    }
    println!("As {}, he won {wins} of {battles}", scenario.side_name(SideId::A));
    Ok(())
}
