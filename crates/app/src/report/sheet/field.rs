//! The first page of a players' pack: the table, and what both sides are told.

use std::sync::Arc;

use serde::Serialize;

use crate::report::html;
use crate::report::map::{Ink, Map, Page, Position, grid_step};
use engine::battle::Battle;
use engine::scenario::{Scenario, SideId};

#[derive(Serialize)]
pub(super) struct Field<'a> {
    briefing: Vec<String>,
    /// The addresses that hold the map, as it is for paper and for a phone.
    map: String,
    small_map: String,
    /// The table's width and depth, and the side of a square of the grid.
    lengths: [String; 3],
    objectives: Vec<Objective<'a>>,
    sides: [Side<'a>; 2],
}

#[derive(Serialize)]
struct Objective<'a> {
    name: &'a str,
    worth: u16,
    /// How far it is from the west edge and from the south.
    at: [String; 2],
}

#[derive(Serialize)]
struct Side<'a> {
    name: &'a str,
    edge: String,
    units: usize,
    /// Those that count towards its break point.
    counted: i32,
    break_point: i32,
    colour: &'static str,
    moves_first: bool,
    /// For its own pages.
    briefing: Vec<String>,
}

impl<'a> Field<'a> {
    pub fn new(scenario: &'a Arc<Scenario>) -> Self {
        let battle = Battle::new(scenario);
        let (position, table) = (Position::set_up(scenario), scenario.table);
        let map =
            |page| html::data_address(&Map { page, ..Map::new(scenario, &position) }.to_string());
        let length = |it| scenario.rules.show_length(it);
        let objectives = scenario.objectives.iter().map(|it| Objective {
            name: &it.name,
            worth: it.worth,
            at: [it.at.x, it.at.y].map(length),
        });
        let side = |id: SideId| Side {
            name: scenario.side_name(id),
            edge: scenario.sides[id].edge.to_string(),
            units: scenario.sides[id].units.len(),
            counted: battle.army_losses(id).1,
            colour: Ink::of(scenario, id).full,
            break_point: scenario.break_point(id),
            moves_first: scenario.first == Some(id),
            briefing: html::paragraphs(&scenario.sides[id].briefing),
        };
        Self {
            briefing: html::paragraphs(&scenario.briefing),
            map: map(Page::Paper),
            small_map: map(Page::Inset),
            lengths: [table.x, table.y, grid_step(table, scenario.rules.display_measure)]
                .map(length),
            objectives: objectives.collect(),
            sides: SideId::BOTH.map(side),
        }
    }
}
