//! The reviews of finished games, which a page advances a turn at a time.

use std::sync::{Arc, Mutex};

use http::StatusCode;
use serde::Serialize;

use crate::App;
use crate::app::lock;
use crate::call::Call;
use crate::failure::{Failure, Result};
use crate::recent::Recent;
use crate::report::review::Story;
use engine::record::Record;
use lab::review::Review;

/// By their records. Several tabs may advance one, which is `None` until it is begun.
pub(crate) type Reviews = Recent<Record, Arc<Mutex<Option<Review>>>>;

/// A review as far as it has got.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Reviewed {
    /// From 0 to 1.
    progress: f64,
    /// The first side's at the start, after the roll to move first, and after each side's turn.
    chances: Vec<f64>,
    /// There is none until it is done.
    story: Option<Story>,
}

/// Takes the review of the game that is named one step further.
pub(crate) fn advance(app: &App, call: &Call) -> Result<Reviewed> {
    let record = app.at_table(call, |session, _| match session.game().is_over() {
        true => Ok(session.game().record().clone()),
        false => Err(Failure::new(StatusCode::FORBIDDEN, "a game is reviewed when it is over")),
    })?;
    let review = app.reviews.keep(record.clone(), Arc::default());
    let mut review = lock(&review);
    let review = review.get_or_insert_with(|| Review::new(record, Review::USUAL_PLAYOUTS));
    if !review.is_done() {
        review.advance();
    }
    let ([done, all], chances) = (review.progress(), review.turns.iter().map(|it| it.chance));
    Ok(Reviewed {
        progress: done as f64 / all as f64,
        chances: [review.opening].into_iter().chain(chances).map(|it| it.value()).collect(),
        story: review.is_done().then(|| Story::of(review)),
    })
}
