//! The signs for troops, commanders and objectives, each drawn about the origin.

use svg::node::element::Group;

use super::pen::{self, Colours};
use super::position::UnitView;
use engine::geometry::Point;
use engine::rules::{Arm, Formation, Morale};
use engine::scenario::SideId;

/// The width of a badge.
pub const BADGE: f64 = 12.0;
/// The width of the sign for a commander or an objective.
pub const SIGN: f64 = 18.0;
/// How far the pointer on a block's front stands out.
pub const POINTER: f64 = 4.0;
/// The opacity of what is yet to arrive.
pub const GHOST: f64 = 0.55;

/// A unit's block, facing up the page.
pub struct Block {
    /// Whose it is.
    pub side: SideId,
    /// Which symbol it bears.
    pub arm: Arm,
    /// How it is drawn up.
    pub formation: Formation,
    /// Whether it is in full colour, or else pale.
    pub steady: bool,
    /// Whether it is only a broken outline, as troops who hold no ground are.
    pub ghost: bool,
    /// Its width and depth.
    pub size: Point,
}

impl Block {
    /// Its body, its arm's symbol and its front.
    pub fn draw(&self) -> Group {
        let colours = Colours::of(self.side);
        let open = self.formation == Formation::Skirmish;
        let (fill, ink) = match (self.ghost, self.steady) {
            (true, _) => (pen::PAPER, colours.full),
            (false, true) => (colours.full, pen::PAPER),
            (false, false) => (colours.pale, colours.full),
        };
        let body = pen::rectangle(Point::ZERO, self.size).set("stroke", colours.dark);
        let body = if self.ghost { body.set("stroke-dasharray", "3 2") } else { body };
        let group = Group::new().set("opacity", if self.ghost { GHOST } else { 1.0 });
        let group = if open {
            let men = if self.steady { colours.full } else { colours.dark };
            group
                .add(body.set("fill", pen::PAPER).set("stroke-width", 0.5))
                .add(self.skirmishers(men))
        } else {
            group.add(body.set("fill", fill)).add(self.emblem(ink))
        };
        group.add(self.front(colours.dark))
    }

    /// The usual map symbols: a cross for foot, a half for horse, a ball for guns, a track for tanks.
    fn emblem(&self, ink: &str) -> Group {
        let half = self.size / 2.0;
        let [low_left, top_right] = [-1.0, 1.0].map(|way| half * Point::new(way, -way));
        let group = Group::new();
        match self.arm {
            Arm::Infantry if self.formation == Formation::Square => {
                group.add(pen::rectangle(Point::ZERO, half * 0.9).set("fill", ink))
            }
            Arm::Infantry => {
                let cross = pen::through([-half, half]) + &pen::through([low_left, top_right]);
                group.add(pen::line(&cross, ink, 1.0))
            }
            Arm::Cavalry => {
                let corners =
                    [low_left, top_right, half].map(|corner| corner - corner.signum() * 0.5);
                group.add(pen::shape(&pen::through(corners), ink))
            }
            Arm::Artillery => {
                group.add(pen::circle(Point::ZERO, half.min_element() * 0.42).set("fill", ink))
            }
            Arm::Tank => group.add(
                pen::rectangle(Point::ZERO, self.size * Point::new(0.68, 0.44))
                    .set("rx", pen::short(half.y * 0.44))
                    .set("fill", "none")
                    .set("stroke", ink)
                    .set("stroke-width", 1.5),
            ),
        }
    }

    fn skirmishers(&self, ink: &str) -> Group {
        (-3..=3).fold(Group::new().set("fill", ink), |group, file| {
            let at = Point::new(f64::from(file) / 7.5, if file % 2 == 0 { 0.2 } else { -0.05 });
            group.add(pen::circle(at * self.size, (self.size.y * 0.22).min(self.size.x / 18.0)))
        })
    }

    /// A heavy edge with a pointer. A square has that edge all round, and points nowhere.
    fn front(&self, ink: &str) -> Group {
        let weight = (self.size.min_element() / 5.0).min(2.5);
        if self.formation == Formation::Square {
            let edge = pen::rectangle(Point::ZERO, self.size - weight).set("fill", "none");
            return Group::new()
                .add(edge.set("stroke", ink).set("stroke-width", pen::short(weight)));
        }
        let nose = Point::new(0.0, -self.size.y / 2.0);
        let edge = pen::rectangle(nose + Point::Y * weight / 2.0, Point::new(self.size.x, weight));
        let reach = POINTER.min(self.size.x / 4.0);
        let pointer = [Point::NEG_X, Point::NEG_Y, Point::X].map(|way| nose + way * reach);
        Group::new().set("fill", ink).add(edge).add(pen::shape(&pen::through(pointer), ink))
    }
}

/// A lettered disc that tells of a unit's state, so that colour never has to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Badge {
    /// S.
    Shaken,
    /// R.
    Retreating,
    /// X.
    Routed,
    /// D.
    Disordered,
    /// Their number.
    Casualties(i32),
}

impl Badge {
    /// The badges that a unit wears; none if all is well with it.
    pub fn of(view: &UnitView) -> Vec<Self> {
        let morale = match view.morale {
            Morale::Steady | Morale::Eliminated => None,
            Morale::Shaken => Some(Self::Shaken),
            Morale::Retreating => Some(Self::Retreating),
            Morale::Routed => Some(Self::Routed),
        };
        let disorder = view.disordered.then_some(Self::Disordered);
        let casualties = (view.casualties > 0).then_some(Self::Casualties(view.casualties));
        [morale, disorder, casualties].into_iter().flatten().collect()
    }

    /// What it stands for.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Shaken => "shaken",
            Self::Retreating => "retreating",
            Self::Routed => "routed",
            Self::Disordered => "disordered",
            Self::Casualties(_) => "casualties",
        }
    }

    /// The disc and its letter.
    pub fn draw(self) -> Group {
        let (letter, fill, ink) = match self {
            Self::Shaken => ("S".into(), "#ffd84d", pen::INK),
            Self::Retreating => ("R".into(), "#f59a2e", pen::INK),
            Self::Routed => ("X".into(), pen::INK, pen::PAPER),
            Self::Disordered => ("D".into(), "#dcd3ec", pen::INK),
            Self::Casualties(count) => (count.to_string(), pen::PAPER, pen::INK),
        };
        lettered(&letter, ink, pen::circle(Point::ZERO, BADGE / 2.0).set("fill", fill))
    }
}

/// The plate that gives a trench's level.
pub fn trench_level(level: u8) -> Group {
    let plate = pen::rectangle(Point::ZERO, Point::splat(BADGE + 1.0)).set("rx", 2);
    lettered(&level.to_string(), pen::PAPER, plate.set("fill", "#4d3820"))
}

fn lettered(letter: &str, ink: &str, plate: impl svg::Node) -> Group {
    let letter = pen::text(letter, Point::ZERO, 10.5).set("text-anchor", "middle");
    Group::new()
        .add(Group::new().set("stroke", pen::INK).set("stroke-width", 0.7).add(plate))
        .add(letter.set("font-weight", "bold").set("fill", ink))
}

/// A flag planted on a commander's place: swallow-tailed for a general, a pennant for the rest.
pub fn commander(side: SideId, general: bool) -> Group {
    let colours = Colours::of(side);
    let flag = if general { "M0-17h15l-4 5 4 5H0z" } else { "M0-16l12 4.5L0-7z" };
    Group::new()
        .set("stroke", colours.dark)
        .add(pen::shape(flag, colours.full))
        .add(pen::line("M0 0V-16", colours.dark, 1.3))
        .add(pen::circle(Point::ZERO, 2.5).set("fill", colours.dark))
}

/// A star: gold and open while nobody holds the objective, and else on its holder's colour.
pub fn objective(holder: Option<SideId>) -> Group {
    const STAR: &str = "M0-7.5L1.8-2.4 7.1-2.3 2.9.9 4.4 6.1 0 3-4.4 6.1-2.9.9-7.1-2.3-1.8-2.4z";
    let (disc, star) = match holder {
        Some(side) => (Colours::of(side).full, pen::PAPER),
        None => (pen::PAPER, "#e6ac17"),
    };
    Group::new()
        .set("stroke", pen::INK)
        .add(pen::circle(Point::ZERO, SIGN / 2.0).set("fill", disc))
        .add(pen::shape(STAR, star).set("stroke-width", 0.5))
}
