//! `sabretache review`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use serde_json::{Map, Value, json};

use super::args::{self, JsonArg, ThreadsArg};
use super::interrupt::Interrupt;
use super::study::{terminal, text};
use super::{Error, Format, Out, Result};
use crate::disk;
use app::report::lab::review::report;
use app::report::review::Story;
use engine::scenario::{PerSide, SideId};
use lab::review::{Review, sign};
use lab::stats::Batched;

/// Go over a recorded game: each side's chance, what swung it, and whether by dice or by play
#[derive(Args)]
pub(super) struct ReviewRecord {
    /// A file that `fight --record` or `play` wrote
    record: PathBuf,
    /// How many games to play on from each position; four times as many halve the errors
    #[arg(short = 'n', long, value_name = "N", default_value_t = Review::USUAL_PLAYOUTS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    playouts: u64,
    /// Write a page with a chart to this file
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    json: JsonArg,
}

impl ReviewRecord {
    pub fn run(self, out: &mut Out) -> Result {
        let loaded = args::heeded(disk::load_record(&self.record))?;
        if loaded.value.turns_played() == 0 {
            let message =
                format!("`{}` stops before its first turn is over", self.record.display());
            return Err(Error::usage(
                message,
                "there is nothing to review yet; `play` goes on with it",
            ));
        }
        let page = out.file(Format::Html, self.report.as_deref(), &loaded.files)?;
        let (pool, interrupt) = (self.threads.pool()?, Interrupt::defer());
        let start = Instant::now();
        let mut review = pool.install(|| Review::new(loaded.value, self.playouts));
        terminal::with_progress(|progress| {
            while !review.is_done() && interrupt.check().is_ok() {
                let [done, all] = review.progress();
                progress(done, all);
                pool.install(|| review.advance());
            }
        });
        let seconds = start.elapsed().as_secs_f64();
        interrupt.check()?;

        let report = report(&review);
        let saved = page.map_or(Ok(()), |file| file.write(report.to_html(None)));
        let shown = if self.json.wanted {
            terminal::warn(&report.warnings);
            out.json(&describe(&review, seconds))
        } else {
            text::print(out, &report).and_then(|()| writeln!(out, "\nReviewed in {seconds:.1} s."))
        };
        saved?;
        shown
    }
}

fn describe(review: &Review, seconds: f64) -> Value {
    let (scenario, story) = (review.record().scenario(), Story::of(review));
    let figures = |figure: fn(&Batched) -> f64| {
        let by_side = |it: PerSide<Batched>| {
            Map::from_iter(
                SideId::BOTH
                    .map(|side| (scenario.side_name(side).into(), figure(&it[side]).into())),
            )
        };
        json!({
            "chances": Vec::from_iter(review.chances().iter().map(figure)),
            "luck": by_side(review.luck()),
            "play": by_side(review.play()),
            "other": figure(&review.total().other),
        })
    };
    let turns = review.turns.iter().map(|it| {
        let play = SideId::BOTH.map(|side| {
            (scenario.side_name(side).into(), (it.swing.play[side].value() * sign(side)).into())
        });
        json!({
            "turn": it.turn,
            "side": scenario.side_name(it.side),
            "chance": it.chance.value(),
            "luck": it.swing.luck.value() * sign(it.side),
            "luck_error": it.swing.luck.error(),
            "play": Map::from_iter(play),
            "play_error": it.swing.of_play().error(),
        })
    });
    let mistakes = review.mistakes.iter().zip(&story.mistakes).map(|(it, remark)| {
        json!({
            "turn": review.turns[remark.place].turn,
            "side": scenario.side_name(it.side),
            "cost": it.cost.value(),
            "error": it.cost.error(),
            "text": remark.text,
        })
    });
    let mut object = figures(Batched::value);
    object["errors"] = figures(Batched::error);
    object["turns"] = turns.collect();
    object["moments"] = story.moments.iter().map(|it| it.text.as_str()).collect();
    object["mistakes"] = mistakes.collect();
    object["verdict"] = story.verdict.into();
    object["playouts"] = review.playouts().into();
    object["seconds"] = seconds.into();
    object
}
