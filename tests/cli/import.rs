use serde_json::json;

use crate::common::{Desk, assert_says};

const FRENCH: &str = "\
Brigade,Commander,Staff Rating,Unit,Type,Hand-to-Hand,Special,Painted
Horse,Piré,9,Lancers,Light Cavalry,7,\"Opportunist Chargers, Lancer\",yes
Foot,Foy,8,Line,Infantry,,First Fire,no
,,,Line,Infantry,,,no
";

const ALLIED: &str = "Name;Arm;Men\n42nd;Infantry;1.200\nRogers;Artillery;\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("French.csv", FRENCH);
    desk.write("Allied.txt", ALLIED);
    desk
}

#[test]
fn two_rosters_make_a_scenario_that_can_be_fought() {
    let desk = desk();
    desk.run("import French.csv Allied.txt --out battle.toml");
    assert_says(&desk.read("battle.toml"), &["extends = [\"abilities\"]"]);
    let scenario = desk.json("check battle.toml");
    let units = scenario["units"].as_array().unwrap();
    let names: Vec<_> = units.iter().map(|unit| unit["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Lancers", "Line", "Line 2", "42nd", "Rogers"]);
    assert_eq!(units[0]["traits"], json!(["charge", "opportunist", "lancer"]));
    assert_eq!(units[3]["men"], 1200);
    assert_eq!(scenario["sides"][0]["brigades"][0]["commander"]["staff"], 9);
    assert_eq!(scenario["table"], json!([180.0, 120.0]));
    assert_eq!(desk.json("fight battle.toml --seed 1")["units"].as_object().unwrap().len(), 5);
}

#[test]
fn one_file_may_hold_both_sides_and_the_rules_go_with_it() {
    let desk = Desk::new();
    desk.write("both.tsv", "Side\tUnit\tType\nRed\tA\tjanissaries\nBlue\tB\tcavalry\n");
    desk.write("own.toml", "[types.janissaries]\nbased_on = \"militia\"\nmelee = 9");
    desk.run("import both.tsv --rules 28mm --rules own.toml --out battle.toml");
    let scenario = desk.json("check battle.toml");
    assert_eq!(scenario["sides"][1]["name"], "Blue");
    assert_eq!(scenario["units"][0]["melee"], 9);
    assert_eq!(desk.json("rules battle.toml"), desk.json("rules 28mm --rules own.toml"));
}

#[test]
fn one_army_makes_types_and_leaves_the_built_in_ones_alone() {
    let desk = desk();
    desk.run("import French.csv --out types.toml");
    let types = &desk.json("rules types.toml")["types"];
    assert_eq!(types["french-lancers"]["melee"], 7);
    assert_eq!(types["lancers"], desk.json("rules")["types"]["lancers"]);
    assert!(!desk.run("import French.csv Allied.txt --types").contains("[[side]]"));
}

#[test]
fn no_work_is_written_over() {
    let desk = desk();
    desk.write("mine.toml", "# Mine");
    assert_says(&desk.fail(2, "import French.csv --out mine.toml"), &["--force"]);
    desk.fail(2, "import French.csv --out French.csv --force");
    assert_eq!([desk.read("mine.toml"), desk.read("French.csv")], ["# Mine", FRENCH]);
}

#[test]
fn check_says_what_a_roster_holds_and_what_is_not_used() {
    let desk = desk();
    let phrases = ["a roster of 3 units and 2 commanders", "Not used: the column `Painted`"];
    assert_says(&desk.run("check French.csv"), &phrases);
    let roster = desk.json("check French.csv");
    assert_eq!(roster["units"][0]["arm"], "cavalry");
    assert_eq!(roster["units"][2]["commander"], "Foy");
    assert_eq!(roster["warnings"], json!(["not used: the column `Painted`"]));
}

#[test]
fn a_matchup_of_rosters_is_that_of_their_figures() {
    let desk = Desk::new();
    desk.write("horse.csv", "Unit,Type,Melee\nGreys,dragoons,11\nGreys,dragoons,11");
    let odds = "--defenders militia --vary shock.damage_percent=100,200";
    let of_roster = desk.json(&format!("matchup --attackers horse.csv {odds}"));
    let of_type =
        desk.json(&format!("matchup --attackers dragoons --set types.dragoons.melee=11 {odds}"));
    let of_roster = of_roster.to_string().replace("Greys", "dragoons");
    assert_eq!(of_roster, of_type.to_string());
}

#[test]
fn age_files_become_rules() {
    let desk = Desk::new();
    desk.write(
        "models/1.mdl",
        "Name = Hussars\nFamily = $famCavalry\nTQ = 9\nAssault = 5\nCohesion = 80",
    );
    desk.write("game.opt", "cbtChargePenCohChunk = 15\n");
    desk.run("import models game.opt --out mod.toml");
    let rules = desk.json("rules mod.toml");
    assert_eq!(rules["types"]["hussars"]["discipline"], 9);
    assert_eq!(rules["shock"]["charge_cohesion_step"], 15);
}

#[test]
fn an_options_file_is_accounted_for_once() {
    let desk = Desk::new();
    desk.write("game.opt", "cbtChargePenCohChunk = 15\nwthRain = 1\n");
    let output = desk.command("import game.opt --rules game.opt").output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert_eq!(notes.matches("1 of the 7 shock variables used").count(), 1, "{notes}");
}

#[test]
fn another_programs_json_is_called_what_it_is() {
    let desk = desk();
    desk.write("list.json", "{\n  \"roster\": { \"name\": \"Saxons\" }\n}");
    for command in ["check list.json", "import list.json French.csv"] {
        assert_says(&desk.fail(2, command), &["an army list in JSON", "as .ros or .rosz"]);
    }
    desk.run("fight meeting --seed 1 --record battle.json");
    desk.run("check battle.json");
}

#[test]
fn each_division_keeps_its_brigades_and_a_spare_commander_gets_one() {
    let desk = Desk::new();
    desk.write("red.csv", "Division,Brigade,Unit,Arm\n1st,Left,A,foot\n2nd,Left,B,foot");
    desk.write("blue.csv", "Unit,Type\nC,foot\nBrigadier Pack,Command");
    desk.run("import red.csv blue.csv --out battle.toml");
    let sides = &desk.json("check battle.toml")["sides"];
    assert_eq!(sides[0]["brigades"][1]["name"], "Left (2nd Division)");
    assert_eq!(sides[1]["brigades"][0]["commander"]["name"], "Brigadier Pack");
}
