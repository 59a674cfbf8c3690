//! The shades in which a side is drawn, on maps, in charts and in the pages.

use serde::Serialize;

use engine::scenario::{Colour, PerSide, Scenario, SideId};

/// The shades of one colour.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Ink {
    /// For lettering and outlines.
    pub dark: &'static str,
    /// For a unit's block, under a white emblem.
    pub full: &'static str,
    pub pale: &'static str,
}

impl Ink {
    pub fn of(scenario: &Scenario, side: SideId) -> Self {
        scenario.sides[side].colour.into()
    }

    pub fn both(colours: PerSide<Colour>) -> PerSide<Self> {
        PerSide(colours.0.map(Self::from))
    }
}

impl From<Colour> for Ink {
    /// Red prints as a lighter grey than blue.
    fn from(colour: Colour) -> Self {
        let [dark, full, pale] = match colour {
            Colour::Blue => ["#12264f", "#2f5aa8", "#bccdec"],
            Colour::Red => ["#6b140e", "#dc5140", "#f7cdc4"],
            Colour::Green => ["#0f3a22", "#23794a", "#b5dcc3"],
            Colour::Grey => ["#2f343a", "#737c86", "#d5d9de"],
            Colour::Yellow => ["#544000", "#b88c00", "#f3e2a4"],
            Colour::Orange => ["#6b3000", "#e07414", "#fad5b2"],
            Colour::Purple => ["#38164f", "#7d42a6", "#dcc6ec"],
            Colour::Brown => ["#3b2410", "#82552b", "#e0c9b0"],
            Colour::Black => ["#000000", "#2b2b2e", "#c4c4c8"],
        };
        Self { dark, full, pale }
    }
}
