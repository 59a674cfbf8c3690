mod styles;

use serde_json::json;

use super::*;

fn edited(text: &str, edits: Json) -> Option<String> {
    apply(text, &serde_json::from_value::<Vec<Edit>>(edits).unwrap())
}

/// Checks that `edit` turns the one place where `text` says `old` into `new`, and changes no more.
#[track_caller]
fn check(text: &str, edit: Json, old: &str, new: &str) {
    assert_eq!(text.matches(old).count(), 1, "{old}");
    assert_eq!(edited(text, json!([edit])).unwrap(), text.replace(old, new));
}

fn set(path: Json, value: Json) -> Json {
    json!({ "op": "set", "path": path, "value": value })
}

fn add(path: Json, value: Json) -> Json {
    json!({ "op": "add", "path": path, "value": value })
}

fn remove(path: Json) -> Json {
    json!({ "op": "remove", "path": path })
}

const ARMY: &str = r#"# Thursday's game
[[brigade]]
commander.name = 'Kempt'
name = "Left"
commander.staff = 8 # generous
unit = [ # all painted
  { name = "28th", at = ["30cm", 8.0] },  # plastic
  # On loan from Tom.
  { name = "32nd" },  # metal
  { name = "79th" }  # kilts
]

# ---- The reserve ----
[[brigade]]
name = "Right"

  # Green jackets.
  [[brigade.unit]] # two bases
    name = "95th" # first battalion
    # men = 400

[[brigade]]
name = "Rear"
"#;

#[test]
fn a_new_value_leaves_the_rest_as_it_was_spelt() {
    let at = || json!(["brigade", 0, "unit", 0, "at"]);
    check(ARMY, set(at(), json!(["30cm", 9.5])), "8.0", "9.5");
    check(ARMY, set(at(), json!([12, 8])), "\"30cm\"", "12");
    check(ARMY, set(json!(["brigade", 0, "commander", "staff"]), json!(9)), "= 8", "= 9");
    check("a = 1", set(json!(["b"]), json!(2)), "1", "1\nb = 2");
}

#[test]
fn a_new_key_follows_the_others_of_its_table() {
    let men = |brigade, unit| set(json!(["brigade", brigade, "unit", unit, "men"]), json!(5));
    check(ARMY, men(0, 1), "\"32nd\" }", "\"32nd\", men = 5 }");
    check(ARMY, men(1, 0), "battalion\n", "battalion\n    men = 5\n");
    let offence = |brigade| set(json!(["brigade", brigade, "commander", "offence"]), json!(1));
    check(ARMY, offence(0), "generous\n", "generous\ncommander.offence = 1\n");
    check(ARMY, offence(1), "\"Right\"\n", "\"Right\"\ncommander = { offence = 1 }\n");
}

#[test]
fn an_item_is_removed_with_its_own_comments_and_no_others() {
    let unit = |brigade, unit| remove(json!(["brigade", brigade, "unit", unit]));
    check(ARMY, unit(0, 0), "  { name = \"28th\", at = [\"30cm\", 8.0] },  # plastic\n", "");
    check(ARMY, unit(0, 1), "  # On loan from Tom.\n  { name = \"32nd\" },  # metal\n", "");
    check(ARMY, unit(0, 2), ",  # metal\n  { name = \"79th\" }  # kilts", "  # metal");
    let rifles = &ARMY[ARMY.find("\n  # Green").unwrap()..ARMY.rfind("\n[[brigade]]").unwrap()];
    check(ARMY, unit(1, 0), rifles, "");
    let right = format!("[[brigade]]\nname = \"Right\"\n{rifles}");
    check(ARMY, remove(json!(["brigade", 1])), &right, "");
    check("a = [1, 2] # both\n", remove(json!(["a", 1])), ", 2", "");
    check("a = '''\n# b'''\n[[c]]\n", remove(json!(["c", 0])), "[[c]]\n", "");
}

#[test]
fn a_key_is_removed_and_its_table_stays() {
    check("a = { b = 1, c = 2 }\n", remove(json!(["a", "c"])), ", c = 2", "");
    check("# Ours\na = 1 # one\nb = 2\n", remove(json!(["a"])), "a = 1 # one\n", "");
    check("a.b = 1\n", remove(json!(["a", "b"])), "a.b = 1", "a = {}");
    assert_eq!(edited(ARMY, json!([remove(json!(["general", "staff"]))])).unwrap(), ARMY);
}

#[test]
fn an_item_is_added_in_the_style_of_its_list() {
    let unit = |brigade| add(json!(["brigade", brigade, "unit"]), json!({ "men": 2 }));
    check(ARMY, unit(0), "  # kilts\n", ",  # kilts\n  { men = 2 }\n");
    check(ARMY, unit(1), "400\n", "400\n\n  [[brigade.unit]]\n    men = 2\n");
    check(ARMY, unit(2), "\"Rear\"\n", "\"Rear\"\n\n[[brigade.unit]]\nmen = 2\n");
    check("a = 'Heavy' # c\n", add(json!(["a"]), json!("b")), "'Heavy'", "['Heavy', \"b\"]");

    let outline = "a = [\n  [1, 2], # gate\n  [3, 4], [5, 6], # wall\n]\n";
    let corner = |after| json!({ "op": "add", "path": ["a"], "value": [0, 0], "after": after });
    check(outline, corner(0), "gate\n", "gate\n  [0, 0],\n");
    check(outline, corner(1), "[3, 4],", "[3, 4], [0, 0],");
}

#[test]
fn a_moved_table_takes_its_comments_into_the_other_style() {
    let moved = |from: usize, unit: usize, to: usize| {
        let (path, to) = (json!(["brigade", from, "unit", unit]), json!(["brigade", to, "unit"]));
        edited(ARMY, json!([{ "op": "move", "path": path, "to": to }])).unwrap()
    };
    let headed = "\"Rear\"\n\n# On loan from Tom.\n[[brigade.unit]]  # metal\nname = \"32nd\"\n";
    assert!(moved(0, 1, 2).ends_with(headed));
    let inline = ",  # kilts\n  # Green jackets.\n  # first battalion\n  # men = 400\n  \
                  { name = \"95th\" } # two bases\n]";
    assert!(moved(1, 0, 0).contains(inline));
}

#[test]
fn each_of_several_edits_is_made_to_what_the_last_left() {
    let edits = [("b", 1), ("c", 2), ("b", 3), ("b", 1)];
    let edits = edits.map(|(key, value)| set(json!(["a", key]), json!(value)));
    assert_eq!(edited("", json!(edits)).unwrap().trim(), "a = { b = 1, c = 2 }");
}

#[test]
fn an_edit_that_does_not_fit_is_refused() {
    for edit in [
        set(json!([]), json!(1)),
        set(json!(["a", 2]), json!(1)),
        set(json!(["a", 0, "b"]), json!(1)),
        set(json!(["a"]), json!([null])),
        set(json!(vec!["b"; 99]), json!(1)),
        add(json!(["a", 0]), json!({})),
        json!({ "op": "add", "path": ["a"], "value": 1, "after": 1 }),
        json!({ "op": "move", "path": ["a", 0], "to": ["b"] }),
        remove(json!(["a", 1])),
        remove(json!([])),
        remove(json!([0])),
    ] {
        assert_eq!(edited("a = [1]\n", json!([edit])), None, "{edit}");
    }
}
