use engine::input::{Origin, Source};
use engine::rules::{self, Layers};

use crate::Problems;

/// A rules file: changes to the game's figures, and house rules.
///
/// It is [laid on a scenario](crate::Scenario::with_rules) as `--rules` would lay it.
///
/// ```
/// use sabretache::{Rules, Scenario};
///
/// let steady = Rules::from_toml("extends = 'abilities'\nbreaking_point.radius = 10")?;
/// let scenario = Scenario::builtin("meeting")?.with_rules(&steady)?;
/// assert!(scenario.rules().to_toml().contains("radius = 10"));
///
/// let slip = Rules::from_toml("breaking_point.radios = 10").unwrap_err();
/// assert_eq!(slip.errors()[0].advice(), Some("did you mean `radius`?"));
/// # Ok::<(), sabretache::Problems>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rules(pub(super) Source);

impl Rules {
    /// Reads a rules file. Its `extends` may name built-in sets, but not other files.
    ///
    /// # Errors
    ///
    /// Everything that is wrong with the text, when it is laid on the standard rules. So a troop
    /// type that only a scenario has must be changed in that scenario's own file.
    pub fn from_toml(text: &str) -> Result<Self, Problems> {
        let source = Source::new("rules", text, Origin::Text).map_err(Problems::of)?;
        rules::Rules::load(&Layers::default().with(source.clone())).map_err(Problems::of)?;
        Ok(Self(source))
    }

    /// The file.
    pub fn to_toml(&self) -> String {
        self.0.text.clone()
    }
}
