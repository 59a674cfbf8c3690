use crate::common::{Desk, assert_says};

/// Blue cannot reach the bridge in a turn, and Red wins if nobody holds it.
const RACE: &str = "\
# My own notes.
name = 'The race'
table = [90, 140]
turns = 1 # Dusk is near.
holder = 'Red'
objective = { name = 'Bridge', at = [45, 95] }

[[side]]
name = 'Blue'
edge = 'south'
brigade = { name = 'Van', commander.staff = 8, unit = { name = 'Foot', type = 'line-infantry', at = [45, 10] } }

[[side]]
name = 'Red'
edge = 'north'
brigade = { name = 'Rear', arrives = 1, stance = 'hold', commander.staff = 8, unit = { name = 'Levy', type = 'militia', at = [10, 135] } }
";

const RUN: &str = "balance race.toml --seed 1 --within 15 --generals drill";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("race.toml", RACE);
    desk
}

#[test]
fn the_file_that_it_writes_keeps_its_comments_and_gives_the_share_that_was_promised() {
    let desk = desk();
    let found = desk.json(&format!("{RUN} --vary turns=1..12 --out even.toml"));
    assert_eq!((&found["balanced"], &found["base"]["share"]), (&true.into(), &0.0.into()));
    let turns = &found["settings"]["turns"];
    assert_eq!(desk.read("even.toml"), RACE.replace("turns = 1", &format!("turns = {turns}")));

    let (seed, battles) = (&found["fresh_seed"], &found["battles"]);
    let again =
        desk.json(&format!("simulate even.toml --generals drill --seed {seed} -n {battles}"));
    let share = again["wins"]["Blue"].as_f64().unwrap() / battles.as_f64().unwrap();
    assert_eq!(found["share"], share);
    assert!((share - 0.5).abs() <= 0.15 && seed != 1);
    assert_says(&desk.fail(2, &format!("{RUN} --out even.toml")), &["already exists", "--force"]);
}

#[test]
fn it_finds_dials_of_its_own_and_any_target() {
    let found = desk().json(&format!("{RUN} --target 80"));
    assert!(found["balanced"] == true && (found["share"].as_f64().unwrap() - 0.8).abs() <= 0.15);
    assert!(!found["settings"].as_object().unwrap().is_empty());
}

#[test]
fn it_says_so_when_no_setting_will_do_and_writes_nothing() {
    let (desk, run) = (desk(), format!("{RUN} --vary unit.Levy.melee=1..3"));
    assert_says(&desk.run(&run), &["No setting"]);
    assert_eq!(desk.json(&run)["balanced"], false);
    let output = desk.command(&format!("{run} --out even.toml")).output().unwrap();
    assert_eq!((output.status.code(), desk.files()), (Some(1), vec!["race.toml".into()]));
}

#[test]
fn a_mistyped_dial_or_target_is_refused_before_any_battle() {
    let desk = desk();
    assert_says(&desk.fail(2, &format!("{RUN} --vary brigade.Vam.arrives=1..3")), &["Van"]);
    assert_says(&desk.fail(2, &format!("{RUN} --target 0.5")), &["a percentage from 2 to 98"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_so_far() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    let desk = Desk::new();
    // Nothing shows when the first battle is done, so a press that comes too soon is tried again.
    let mut outputs = (0..8).map(|attempt| {
        let mut command = desk.command("balance derlon --generals drill --within 0.5 --json");
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(500 << attempt));
        crate::signals::send("INT", &child);
        child.wait_with_output().unwrap()
    });
    let output = outputs.find(|output| !output.stdout.is_empty()).unwrap();
    let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.signal(), Some(2));
    assert!(found["interrupted"] == true && found["confirmed"] == false && found["share"].is_f64());
}
