use crate::common::{Desk, assert_says};

#[test]
fn the_map_is_an_svg_that_names_the_units() {
    let svg = Desk::with_fixtures().run("map scenario.toml");
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(document.root_element().tag_name().name(), "svg");
    assert_says(&svg, &["The bridge at Saint-Médard", "5e Lanciers", "Павловский полк"]);
}

#[test]
fn out_takes_the_place_of_standard_output() {
    let desk = Desk::new();
    assert_eq!(desk.run("map meeting --out map.svg"), "");
    assert_eq!(desk.read("map.svg"), desk.run("map meeting"));
}

#[test]
fn a_png_has_its_lettering() {
    let desk = Desk::new();
    desk.run("new --out a.toml");
    desk.write("b.toml", desk.read("a.toml").replacen("name = \"", "name = \"Not ", 1));
    let [one, other] = ["a", "b"].map(|name| {
        desk.run(&format!("map {name}.toml --out {name}.PNG"));
        std::fs::read(desk.path(format!("{name}.PNG"))).unwrap()
    });
    assert!(one.starts_with(b"\x89PNG") && one != other);
}
