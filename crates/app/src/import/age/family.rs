//! What each `Family` of model is.

use super::parse::mdl;

/// The families that are troops, and the built-in type that supplies what a model does not.
pub(super) const TROOPS: &[(&str, &[&str])] = &[
    ("militia", &["militia"]),
    ("line-infantry", &["line"]),
    ("veteran-infantry", &["elite"]),
    ("light-infantry", &["lightinf", "skirmisher", "raider"]),
    ("light-cavalry", &["cavalry"]),
    ("cuirassiers", &["heavycavalry"]),
    ("foot-artillery", &["lightarty", "medarty", "heavyarty", "sheavyarty"]),
    ("horse-artillery", &["horsearty"]),
    ("tank", &["ltvehicle", "medvehicle", "heavyvehicle", "sheavyvehicle"]),
];

/// The built-in type for a family, or else what its models are, since they are not troops.
/// A family that is not known gives `None`.
pub(super) fn base_of(family: &str) -> Option<Result<&'static str, &'static str>> {
    let family = mdl::family(family);
    if let Some((base, _)) = TROOPS.iter().find(|(_, all)| all.contains(&family.as_str())) {
        return Some(Ok(base));
    }
    Some(Err(match family.as_str() {
        "leader" => "a leader",
        "hqarmy" | "armyhq" | "hqdiv" => "a headquarters",
        "supply" | "good" | "service" | "engineer" | "navalengineer" => "a supporting service",
        "armoredtrain" => "a train",
        "none" => "of no family",
        "submarine" | "subtransport" => "a ship",
        other if other.ends_with("ship") => "a ship",
        other if other.starts_with("air") => "an aircraft",
        _ => return None,
    }))
}
