use std::collections::BTreeMap;

use crate::common::{Desk, assert_says};

const RUN: &str = "sweep meeting --seed 7";

#[test]
fn each_point_of_a_grid_is_a_comparison_with_the_rules_in_force() {
    let desk = Desk::new();
    let grid = "--vary melee.flanked=-2..-1 --vary breaking_point.sources=new,all";
    let run = desk.json(&format!("{RUN} -n 8 {grid} --out grid.csv"));
    let mut reader = csv::Reader::from_path(desk.path("grid.csv")).unwrap();
    let rows: Vec<BTreeMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    let points = [(-2, "new"), (-2, "all"), (-1, "new"), (-1, "all")];
    assert_eq!(rows.len(), points.len());
    for (index, (flanked, sources)) in points.into_iter().enumerate() {
        let (row, point) = (&rows[index], &run["points"][index]);
        assert_eq!(row["melee.flanked"], flanked.to_string());
        assert_eq!(row["breaking_point.sources"], sources);
        assert_eq!(point["settings"]["melee.flanked"], flanked);
        let change = format!("melee.flanked={flanked} breaking_point.sources={sources}");
        let alone = desk.json(&format!("compare meeting --seed 7 -n 8 --with {change}"));
        for (lead, figure) in
            [("", "changed"), ("difference.", "difference"), ("difference_low.", "low")]
        {
            let expected = &alone["effects"]["men_lost.Red"][figure];
            assert_eq!(&point["effects"]["men_lost.Red"][figure], expected);
            let cell: f64 = row[&format!("{lead}men_lost.Red")].parse().unwrap();
            assert!((cell - expected.as_f64().unwrap()).abs() < 1e-6);
        }
    }
}

#[test]
fn a_key_that_cannot_matter_is_named_as_such() {
    let text = Desk::new().run(&format!("{RUN} -n 4 --vary shock.trench_removal_percent=0,50"));
    assert_says(&text, &["No setting stands out", "No setting came into play"]);
}

#[test]
fn what_is_wrong_is_refused_before_the_run() {
    let desk = Desk::new();
    for (status, arguments, cause) in [
        (2, "--vary melee.hit=3,many", "many"),
        (2, "--vary melee.hit=3 melee.hit=4", "varied twice"),
        (2, "--vary shock.reach=1..40 breaking_point.radius=1..40", "limit of 1000"),
        (2, "--vary melee.hit=3 --out same --report same", "will not write over"),
        (1, "--vary melee.hit=3 --out nowhere/grid.csv", "no folder"),
    ] {
        assert_says(&desk.fail(status, &format!("{RUN} -n {} {arguments}", u64::MAX)), &[cause]);
    }
    assert!(desk.files().is_empty());
}

#[test]
fn the_table_has_the_figure_of_the_verdict() {
    // Tanks that seldom save hand the battle to the second side.
    let text = Desk::new()
        .run("sweep flesquieres --generals drill --seed 7 -n 30 --vary types.tank.save=6");
    let (_, verdict) = text.split_once("German win ").expect(&text);
    let (size, _) = verdict.split_once(' ').unwrap();
    assert_says(&text, &["difference in “German won”", &format!("% +{size} ")]);
}
