//! The table page and a battle in one file, which needs no server.

use crate::bundle::{Bundle, Find, for_script, with_head};
use crate::game::{Driver, Replay, Seat};
use engine::record::Record;

/// The file can fetch nothing.
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src data:; img-src data:";

/// The HTML of a viewer of `record`.
pub fn replay_page(record: &Record, find: Find<'_>) -> String {
    let mut bundle = Bundle::new(find);
    let page = bundle.page("table.html");
    let additions = format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n{}\
         <script type=\"application/json\" id=\"replay\">{}</script>\n",
        bundle.import_map(),
        for_script(&Replay::of(&Driver::review(record).0, Seat::All)),
    );
    with_head(&page, &additions)
}
