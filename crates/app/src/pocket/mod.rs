//! The pocket umpire: rulings for a real table, where the players supply the facts and the dice.
//!
//! It keeps nothing. Each request holds all that has been said; `web/js/pocket/types.js` describes it.

mod cascade;
mod dialogue;
mod form;
mod ruling;
mod shock;
mod support;
mod words;

use std::sync::Arc;

use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use serde::Serialize;

use self::ruling::{Case, Ruling};
use super::club::{InForce, RuleSet};
use super::failure::{Body, Failure, Result, blocking};
use super::{App, Opening};
use engine::rules::Rules;

/// A ruling, and the rules that it was made under.
#[derive(Serialize)]
struct Reply {
    #[serde(flatten)]
    ruling: Ruling,
    rules: InForce,
    /// The sets that can be ticked, which for a record is none.
    rule_sets: Vec<RuleSet>,
}

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new().route("/umpire", post(rule))
}

async fn rule(State(app): State<Arc<App>>, Body(case): Body<Case>) -> Result<Json<Reply>> {
    blocking(move || {
        let reply = |rules: &Rules, in_force, rule_sets| {
            let ruling = case.rule(rules).map_err(Failure::refused)?;
            Ok(Json(Reply { ruling, rules: in_force, rule_sets }))
        };
        let rules = match &app.opening {
            Some(Opening::Game { rules, .. }) => {
                return reply(rules, InForce::recorded(rules), Vec::new());
            }
            Some(Opening::Scenario(offer)) => offer.rules_under(&case.rules, &app)?,
            None => Rules::load(&app.rules.layers(&case.rules)?)?.value,
        };
        reply(&rules, app.rules.in_force(&rules, &case.rules)?, app.rules.sets())
    })
    .await
}

#[cfg(test)]
mod tests;
