use serde_json::{Value, json};

use crate::common::Desk;

/// Whether `value` fits `shape`, which is a part of `schema`.
///
/// It knows the keywords that the schemas use, but takes a `pattern` on trust.
fn fits(value: &Value, shape: &Value, schema: &Value) -> bool {
    let items = |list: &Value| list.as_array().cloned().unwrap_or_else(|| vec![list.clone()]);
    let (number, count) = (value.as_f64(), value.as_array().map(|it| it.len() as u64));
    let is = |kind: &Value| match kind.as_str().unwrap() {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "integer" => value.is_i64(),
        _ => value.is_number(),
    };
    let obeys = |(keyword, rule): (&String, &Value)| match keyword.as_str() {
        "$ref" => fits(value, schema.pointer(&rule.as_str().unwrap()[1..]).unwrap(), schema),
        "allOf" => items(rule).iter().all(|shape| fits(value, shape, schema)),
        "anyOf" => items(rule).iter().any(|shape| fits(value, shape, schema)),
        "type" => items(rule).iter().any(is),
        "enum" => items(rule).contains(value),
        "minimum" => number.is_none() || number >= rule.as_f64(),
        "maximum" => number <= rule.as_f64(),
        "minItems" => count.is_none() || count >= rule.as_u64(),
        "maxItems" => count <= rule.as_u64(),
        "items" => items(value).iter().all(|item| fits(item, rule, schema)),
        "required" => items(rule).iter().all(|key| value.get(key.as_str().unwrap()).is_some()),
        "properties" => value.as_object().into_iter().flatten().all(|(key, value)| {
            fits(value, rule.get(key).unwrap_or(&shape["additionalProperties"]), schema)
        }),
        _ => true,
    };
    shape.as_object().is_some_and(|keywords| keywords.iter().all(obeys))
}

fn schemas(desk: &Desk) -> [Value; 2] {
    ["scenario", "rules"]
        .map(|it| serde_json::from_str(&desk.run(&format!("schema {it}"))).unwrap())
}

fn accepts(schema: &Value, text: &str) -> bool {
    fits(&toml::from_str(text).unwrap(), schema, schema)
}

#[test]
fn every_file_of_the_project_fits_its_schema() {
    let desk = Desk::new();
    let [scenario, rules] = schemas(&desk);
    for (folder, schema) in [
        ("crates/engine/assets/scenarios", &scenario),
        ("examples/studies", &scenario),
        ("crates/engine/assets/rules", &rules),
        ("examples/house-rules", &rules),
    ] {
        for entry in std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let path = entry.unwrap().path();
            assert!(accepts(schema, &std::fs::read_to_string(&path).unwrap()), "{path:?}");
        }
    }
    assert!(accepts(&scenario, include_str!("../fixtures/format-1/scenario.toml")));
    assert!(accepts(&rules, include_str!("../fixtures/format-1/rules.toml")));
    assert!(accepts(&scenario, &desk.run("new")));
    assert!(accepts(&rules, &desk.run("rules --rules abilities --rules 28mm")));
}

#[test]
fn slips_do_not_fit() {
    let desk = Desk::new();
    let [scenario, rules] = schemas(&desk);
    for slip in [
        "shock.raech = 3",
        "shock.die = 1",
        "cbtChargePenCohChunk = 0",
        "terrain.woods.deep_save = 1",
        "types.mine.melee = true",
        "house_rule = [{ name = 'x', roll = 'save', unit.not.colour = 'red' }]",
    ] {
        assert!(!accepts(&rules, slip), "{slip}");
    }
    assert!(!accepts(&scenario, &desk.run("new").replace("\nedge =", "\negde =")));
}

#[test]
fn a_key_has_its_meaning_its_range_and_its_default() {
    let [_, rules] = schemas(&Desk::new());
    let expected = json!({
        "type": "integer",
        "minimum": 0,
        "maximum": 1000,
        "description": "The damage of a countercharge.",
        "default": 200,
    });
    assert_eq!(rules["properties"]["shock"]["properties"]["countercharge_percent"], expected);
    assert_eq!(rules["properties"]["cbtCounterChargeDmgIncCoeff"], expected);
}
