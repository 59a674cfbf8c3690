//! The words in which wargamers and historians name troops.
//!
//! Every word here is in small letters and without accents, and stands for its plural too. A long
//! one is also found within another, as in "Landwehrbataillon".

use super::parse::cell;
use engine::rules::Arm;

const LIGHT: &str = "light lt lgt leger legere leicht leichte ligero ligera";
const HEAVY: &str = "heavy hvy hy heavies lourd lourde schwer schwere pesada";
const LANCERS: &str = "lancer lancier lancero uhlan ulan ulanen cossack cosaque kosaken";
const CUIRASSIERS: &str = "cuirassier curassier kurassier cuir coracero cataphract";
const DRAGOONS: &str = "dragoon dragon dragoner dragone drag drgn";
const HUSSARS: &str =
    "hussar hussard husaren husare huzaren hus chevauleger chevau mameluke yeomanry";
/// They are heavy horse unless something says that they are on foot.
const HEAVIES: &str = "household carabinier carabineer carabiner karabinier gendarme";
const RIFLES: &str = "rifle riflemen schutzen";
const LIGHT_FOOT: &str =
    "jager jaeger voltigeur tirailleur skirmisher cacadore cazadore grenz grenzer sharpshooter";
const MILITIA: &str =
    "militia mil milice milicia landwehr landsturm opolchenie conscript levy levies";

/// Initials, and phrases that do not mean what their words do.
const IDIOMS: [(&str, &str); 25] = [
    ("national guard", "militia"),
    ("garde nationale", "militia"),
    ("guardia nacional", "militia"),
    ("civic guard", "militia"),
    ("home guard", "militia"),
    ("town guard", "militia"),
    ("life guard", "household guard"),
    ("lifeguard", "household guard"),
    ("garde du corps", "household guard"),
    ("chevalier guard", "household horse"),
    ("horse guard", "household horse"),
    ("garde d honneur", "light cavalry"),
    ("advance guard", ""),
    ("light battalion", "light infantry"),
    ("light bn", "light infantry"),
    ("hc", "heavy cavalry"),
    ("lc", "light cavalry"),
    ("li", "light infantry"),
    ("h cav", "heavy cavalry"),
    ("l cav", "light cavalry"),
    ("h art", "horse artillery"),
    ("h arty", "horse artillery"),
    ("ft", "foot"),
    ("lt col", ""),
    ("lt gen", ""),
];

/// Words that settle the arm. The first list with a match decides, so "horse artillery" is guns.
const ARMS: [(Arm, &[&str]); 4] = [
    (
        Arm::Artillery,
        &[
            "artillery artillerie artilleria art arty battery batterie bateria bty gun cannon",
            "howitzer rha rfa pdr pounder rocket mortar ballista catapult onager",
        ],
    ),
    (Arm::Tank, &["tank"]),
    (Arm::Infantry, &["infantry infanterie infanteria inf foot pied fuss dismounted"]),
    (
        Arm::Cavalry,
        &[
            "cavalry cavalerie kavallerie caballeria cav horse horsemen cheval pferd pferde mounted",
            LANCERS,
            CUIRASSIERS,
            DRAGOONS,
            HUSSARS,
        ],
    ),
];

/// Words that suggest the arm, where nothing settles it.
const LIKELY_ARMS: [(Arm, &[&str]); 4] = [
    (Arm::Cavalry, &["chariot camel elephant"]),
    (Arm::Tank, &["armour armor"]),
    (
        Arm::Infantry,
        &[
            "line ligne linie linea grenadier gren fusilier musketeer musketier highlander marine",
            "leger legere sapper sapeur pioneer engineer archer slinger spearmen pikemen warband",
            RIFLES,
            LIGHT_FOOT,
            MILITIA,
        ],
    ),
    (Arm::Cavalry, &[HEAVIES]),
];

/// Words that tell the type within an arm. The first match decides, so light dragoons are light.
const TYPES: [(Arm, &str, &[&str]); 8] = [
    (Arm::Infantry, "rifles", &[RIFLES]),
    (Arm::Infantry, "militia", &[MILITIA]),
    (Arm::Infantry, "light-infantry", &[LIGHT, LIGHT_FOOT, "chasseur carabinier"]),
    (Arm::Cavalry, "lancers", &[LANCERS]),
    (Arm::Cavalry, "cuirassiers", &[CUIRASSIERS]),
    (Arm::Cavalry, "light-cavalry", &[LIGHT, HUSSARS, "chasseur jager"]),
    (Arm::Cavalry, "dragoons", &[HEAVY, DRAGOONS, HEAVIES, "grenadier"]),
    (Arm::Artillery, "horse-artillery", &["horse cheval rha reitende caballo cavalry"]),
];

/// Words for the quality of infantry. They count in a type, but a proud name proves nothing.
const QUALITIES: [(&str, &str); 3] = [
    ("guard-infantry", "guard garde guardia gd gde"),
    ("veteran-infantry", "veteran vet elite grenadier gren"),
    ("militia", "volunteer fencible guerrilla recruit"),
];

/// Words that are said of any arm.
const OF_ANY_ARM: [&str; 6] =
    [LIGHT, HEAVY, HEAVIES, QUALITIES[0].1, "line veteran vet elite", "chasseur skirmisher"];

/// Words that say nothing of a type.
const FILLERS: &str = "regular standard unit regiment regt battalion bn squadron troop company of \
                       the de la d s a zu and field old young middle";

/// Some words about troops.
pub(super) struct Description(Vec<String>);

impl Description {
    pub fn new(text: &str) -> Self {
        let words = cell::words(text);
        // "6pdr" is a number and a word.
        let words =
            words.iter().map(|word| word.trim_start_matches(|it: char| it.is_ascii_digit()));
        let mut words: Vec<_> = words.filter(|it| !it.is_empty()).map(str::to_owned).collect();
        for (idiom, meaning) in IDIOMS {
            let idiom: Vec<_> = idiom.split(' ').collect();
            let is_idiom =
                |run: &[String]| run.iter().zip(&idiom).all(|(a, b)| cell::is_among(a, b));
            if let Some(at) = words.windows(idiom.len()).position(is_idiom) {
                words.splice(at..at + idiom.len(), cell::words(meaning));
            }
        }
        Self(words)
    }

    /// The arm that it settles.
    pub fn arm(&self) -> Option<Arm> {
        // "Infantry with hand guns" are not artillery.
        let subject = self.0.split(|word| word == "with").next().unwrap_or_default();
        [subject, &self.0].into_iter().find_map(|words| first_arm(words, &ARMS))
    }

    /// The arm that it settles or suggests.
    pub fn likely_arm(&self) -> Option<Arm> {
        self.arm().or_else(|| first_arm(&self.0, &LIKELY_ARMS))
    }

    /// Whether it could be said of any arm, as "Elite" or "Light" can.
    pub fn suits_any_arm(&self) -> bool {
        self.0.iter().all(|word| is_in(word, &OF_ANY_ARM) || is_in(word, &[FILLERS]))
    }

    /// The built-in type of `arm` that it speaks of.
    pub fn troop_type(&self, arm: Arm) -> Option<&'static str> {
        let found = TYPES.iter().find(|(of, _, lists)| *of == arm && has_any(&self.0, lists));
        found.map(|&(_, name, _)| name)
    }

    /// The built-in type of better or worse infantry that it speaks of.
    pub fn quality(&self) -> Option<&'static str> {
        QUALITIES.iter().find(|(_, list)| has_any(&self.0, &[list])).map(|&(name, _)| name)
    }

    /// A word of it that has no part in its being `troop_type` of `arm`.
    pub fn unheeded(&self, arm: Arm, troop_type: &str) -> Option<&str> {
        let of_arm = ARMS.iter().filter(|it| it.0 == arm).flat_map(|it| it.1);
        let of_type = TYPES.iter().filter(|it| it.1 == troop_type).flat_map(|it| it.2);
        let of_quality = QUALITIES.iter().filter(|it| it.0 == troop_type).map(|it| &it.1);
        let mut lists: Vec<_> = of_arm.chain(of_type).chain(of_quality).copied().collect();
        lists.extend([FILLERS, "line ligne linie linea fusilier musketeer highlander"]);
        lists.extend((arm == Arm::Artillery).then_some("foot pied fuss"));
        lists.extend(has_any(&self.0, &["household"]).then_some("guard household"));
        self.0.iter().find(|word| !is_in(word, &lists)).map(String::as_str)
    }

    /// Whether it names a rifled musket.
    pub fn is_rifle(&self) -> bool {
        has_any(&self.0, &["rifle rifled"])
    }
}

/// The type of troops of which only the arm is known.
pub(super) fn usual_type(arm: Arm) -> &'static str {
    match arm {
        Arm::Infantry => "line-infantry",
        Arm::Cavalry => "light-cavalry",
        Arm::Artillery => "foot-artillery",
        Arm::Tank => "tank",
    }
}

fn first_arm(words: &[String], arms: &[(Arm, &[&str])]) -> Option<Arm> {
    arms.iter().find(|(_, lists)| has_any(words, lists)).map(|&(arm, _)| arm)
}

fn has_any(words: &[String], lists: &[&str]) -> bool {
    words.iter().any(|word| is_in(word, lists))
}

fn is_in(word: &str, lists: &[&str]) -> bool {
    const LONG: usize = 8;
    let is_within = |known: &str| known.len() >= LONG && word.contains(known);
    lists.iter().any(|list| cell::is_among(word, list) || list.split(' ').any(is_within))
}
