//! From text to a validated [`Scenario`].

use std::sync::Arc;

use super::armies::Armies;
use super::keys::{BrigadeKeys, POINT, SCENARIO, ScenarioKeys as Keys, SideKeys};
use super::{Scenario, SideId, ground, placement};
use crate::geometry::Point;
use crate::input::{Document, Entry, Loaded, Log, Origin, Problem, Problems, Source};
use crate::rules::{Layers, Rules};

pub const MAX_UNITS: usize = 2000;
pub(super) const MAX_TERRAIN: usize = 1000;
const MAX_OBJECTIVES: usize = 1000;

impl Scenario {
    /// Reads a scenario. Its rules may extend the built-in sets, but not other files.
    ///
    /// # Errors
    ///
    /// Everything that is wrong with the text.
    pub fn from_toml(text: &str) -> Result<Arc<Self>, Problems> {
        Ok(Self::load(&Source::new("scenario", text, Origin::Text)?, &Layers::default())?.value)
    }

    /// Reads a scenario, with `layers` on top of its own rules and keys.
    pub fn load(source: &Source, layers: &Layers) -> Result<Loaded<Arc<Self>>, Problems> {
        let ((source, layers), log) = (Self::edited(source, layers)?, Log::default());
        let document = Document::parse(source, &log);
        let scenario = document.and_then(|document| read(document.root(&log), &layers));
        log.finish(scenario.map(Arc::new))
    }

    /// Whether a TOML file is meant as a scenario, and not as rules.
    pub fn is_in(source: &Source) -> bool {
        // Whatever is wrong with it will be found again, and reported, when it is loaded.
        let unheard = Log::default();
        Document::parse(source.clone(), &unheard).is_some_and(|it| is_scenario(it.root(&unheard)))
    }
}

fn is_scenario(file: Entry<'_>) -> bool {
    let telling = [Keys::side, Keys::table, Keys::turns, Keys::objective, Keys::briefing];
    telling.into_iter().any(|key| file.get(key).is_some())
}

/// Every part is read before any failure is passed on, so that all the problems are found.
fn read(file: Entry<'_>, layers: &Layers) -> Option<Scenario> {
    let file = file.with_header()?;
    if !is_scenario(file) {
        file.log.error(|| {
            Problem::error(format!("`{}` is not a scenario: it has no sides", file.source.name))
                .help("a rules file goes after `--rules`; `sabretache new` writes a scenario")
        });
        return None;
    }
    check_limits(file)?;
    let mut rules = Rules::read(file.get(Keys::rules), layers, file.log);
    rules.add_measures(file);
    let file = SCENARIO.open(file.scaled(rules.scale))?;

    let name = file.read(Keys::name);
    let briefing = file.or_default(Keys::briefing);
    let table = file.read(Keys::table);
    let turns = file.read(Keys::turns);
    let tags = file.or_default(Keys::tags);

    let setting = Setting { rules: &rules, table, turns };
    let terrain = ground::read_terrain(file, setting);
    let objectives = ground::read_objectives(file, setting);
    let armies = Armies::read(file, setting);
    placement::check(&armies.places, &terrain, setting);
    let [first, holder] = [Keys::first, Keys::holder].map(|key| {
        let names = armies.side_names.as_ref()?;
        Some(SideId::BOTH[file.get(key)?.one_of("side", names)?])
    });

    Some(Scenario {
        name: name?,
        briefing: briefing?,
        table: table?,
        turns: turns?,
        tags: tags?,
        first,
        holder,
        terrain,
        objectives,
        sides: armies.sides?,
        brigades: armies.brigades,
        commanders: armies.commanders,
        units: armies.units,
        rules,
        labels: Default::default(),
        rule_index: Default::default(),
        arena: Default::default(),
        measured: Default::default(),
    })
}

/// Refuses a scenario that is too large before any time is spent on it.
fn check_limits(file: Entry<'_>) -> Option<()> {
    let brigades = || file.list(Keys::side).flat_map(|side| side.list(SideKeys::brigade));
    let mut units = brigades().flat_map(|brigade| brigade.list(BrigadeKeys::unit));
    let excess = [
        (units.nth(MAX_UNITS), MAX_UNITS, "units"),
        (brigades().nth(MAX_UNITS), MAX_UNITS, "brigades"),
        (file.list(Keys::terrain).nth(MAX_TERRAIN), MAX_TERRAIN, "pieces of terrain"),
        (file.list(Keys::objective).nth(MAX_OBJECTIVES), MAX_OBJECTIVES, "objectives"),
    ];
    for (first_over, limit, what) in excess {
        if let Some(entry) = first_over {
            let message = format!("the scenario goes past the limit of {limit} {what}");
            entry.error(message, "this is the first one too many");
        }
    }
    excess.iter().all(|(first_over, ..)| first_over.is_none()).then_some(())
}

/// What the parts of a scenario are checked against. A figure that was bad is `None`.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub rules: &'a Rules,
    pub table: Option<Point>,
    pub turns: Option<u16>,
}

/// The decimal places of a length in a problem, which must show even a slight overlap or overhang.
pub(super) const FINE_PLACES: u8 = 4;

impl Setting<'_> {
    /// A place that must be on the table.
    pub fn read_place(self, entry: Entry<'_>) -> Option<Point> {
        let at = POINT.read_as::<Point>(entry)?;
        if self.table.is_some_and(|table| at.cmplt(Point::ZERO).any() || at.cmpgt(table).any()) {
            entry.error("this place is off the table", self.extent(entry));
            return None;
        }
        Some(at)
    }

    /// Says how far the table runs, in the measure of the file that holds `entry`.
    pub fn extent(self, entry: Entry<'_>) -> String {
        let table = self.table.unwrap_or_default();
        let [east, north] =
            table.to_array().map(|side| entry.file_measure().show_to(side, FINE_PLACES));
        format!("the table runs {east} east and {north} north of its south-west corner, [0, 0]")
    }
}

/// The names that things of one kind have taken.
#[derive(Default)]
pub(super) struct Names<'a>(std::collections::HashSet<&'a str>);

impl<'a> Names<'a> {
    /// Reads the name of a `what`, and logs it if another has it already.
    pub fn read(&mut self, what: &str, entry: Entry<'a>) -> Option<&'a str> {
        let name = entry.name()?;
        if !self.0.insert(name) {
            entry.error(
                format!("there is already {what} called `{name}`"),
                "give each its own name",
            );
        }
        Some(name)
    }
}
