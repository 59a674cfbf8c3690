use crate::common::{Desk, assert_says};

#[test]
fn a_scenario_has_a_card_for_each_unit_and_rules_alone_have_none() {
    let desk = Desk::with_fixtures();
    let cards = |page: &str| page.matches("class=\"card\"").count();
    assert_eq!(desk.run("sheet scenario.toml --out sheet.html"), "");
    let page = desk.read("sheet.html");
    let units = desk.json("check scenario.toml")["units"].as_array().unwrap().len();
    assert_eq!(cards(&page), units);
    assert_says(&page, &["5e Lanciers", "Павловский полк", "Lengths are in inches"]);
    assert_eq!(cards(&desk.run("sheet rules.toml")), 0);
}

#[test]
fn the_page_stands_alone_and_gives_credit() {
    let page = Desk::new().run("sheet --rules abilities --set breaking_point.radius=25");
    assert_says(&page, &["25 cm <small>(was 20 cm)", "<b>Stubborn.</b> Re-roll one failed save"]);
    assert_says(&page, &["Panzer Depot", "Alberto Giorgi", "AGEOD", "unofficial"]);
    for fetching in ["<script", "src=", "url(", "http"] {
        assert!(!page.contains(fetching), "{fetching}");
    }
}

#[test]
fn names_from_files_stay_text() {
    let desk = Desk::new();
    let scenario = r#"
        name = "@"
        table = [100, 100]
        turns = 1
        holder = "@"
        [rules]
        types."@".based_on = "militia"
        house_rule = [{ name = "@", roll = "save", modifier = 1, unit.tag = "@" }]
        [[side]]
        name = "@"
        edge = "south"
        general = { name = "@ I", staff = 8, at = [10, 10] }
        [[side.brigade]]
        name = "@"
        commander = { name = "@ II", staff = 8, at = [20, 10] }
        unit = [{ name = "@", type = "@", at = [50, 20], tags = ["@"] }]
        [[side]]
        name = "B"
        edge = "north"
        [[side.brigade]]
        name = "B"
        commander = { name = "B", staff = 8, at = [20, 90] }
        unit = [{ name = "B", type = "militia", at = [50, 80] }]
    "#;
    desk.write("odd.toml", scenario.replace('@', "<blink>&{{7*7}}"));
    let page = desk.run("sheet odd.toml");
    assert!(!page.contains("<blink"));
    assert_says(&page, &["<h4>&lt;blink&gt;&amp;{{7*7}}</h4>"]);
}

#[test]
fn it_does_not_write_over_what_it_reads() {
    let desk = Desk::with_fixtures();
    let before = desk.read("rules.toml");
    desk.fail(2, "sheet meeting --rules rules.toml --out rules.toml");
    assert_eq!(desk.read("rules.toml"), before);
}

#[test]
fn a_pack_is_of_a_scenario_and_in_its_measure() {
    let desk = Desk::new();
    assert_says(
        &desk.run("sheet meeting --pack --rules 28mm"),
        &["players’ pack", "grid is 12 in"],
    );
    assert_says(&desk.fail(2, "sheet standard --pack"), &["a pack is for a battle", "--rules"]);
}
