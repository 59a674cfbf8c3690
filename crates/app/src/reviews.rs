//! The reviews of finished games, which a page advances a turn at a time.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use http::StatusCode;
use serde::Serialize;

use crate::App;
use crate::app::lock;
use crate::failure::{Failure, Result};
use crate::report::review::Story;
use engine::record::Record;
use lab::review::Review;

const MOST_KEPT: usize = 8;

/// A review that several tabs may advance. It is `None` until it is begun.
type Shared = Arc<Mutex<Option<Review>>>;

/// The latest, each with its record, the oldest first.
#[derive(Default)]
pub(crate) struct Reviews(Mutex<VecDeque<(Record, Shared)>>);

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

/// Takes the review of the game with this `id` one step further.
pub(crate) fn advance(app: &App, id: &str) -> Result<Reviewed> {
    let record = app.with_game(id, |session| match session.game().is_over() {
        true => Ok(session.game().record().clone()),
        false => Err(Failure::new(StatusCode::FORBIDDEN, "a game is reviewed when it is over")),
    })?;
    let review = app.reviews.of(&record);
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

impl Reviews {
    fn of(&self, record: &Record) -> Shared {
        let mut all = lock(&self.0);
        let place = all.iter().position(|(known, _)| known == record).unwrap_or_else(|| {
            if all.len() == MOST_KEPT {
                all.pop_front();
            }
            all.push_back((record.clone(), Arc::default()));
            all.len() - 1
        });
        Arc::clone(&all[place].1)
    }
}
