//! Maps as PNG, for the blogs and forums that take no SVG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

/// Pixels to one of the map's own, so that its lettering is sharp on any screen.
const ZOOM: f32 = 2.0;

/// Draws maps with the machine's fonts.
pub(super) struct Painter(FontdbResolver);

impl Painter {
    pub fn new() -> Self {
        Self(FontdbResolver::new(|| {
            let mut fonts = Database::new();
            fonts.load_system_fonts();
            // This one is built in, for a machine that has none of those that a map names.
            fonts.load_font_data(dejavu::sans_condensed::regular().into());
            fonts.set_sans_serif_family("DejaVu Sans");
            fonts.set_serif_family("DejaVu Sans");
            fonts
        }))
    }

    pub fn png(&self, map: &str) -> Vec<u8> {
        let resolvers = Resolvers { font: &self.0, ..Resolvers::default() };
        let tree =
            Tree::from_str(map, &Options::default(), &resolvers).expect("a map is sound SVG");
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|it| (it * ZOOM).ceil() as u32);
        let mut pixels = Pixmap::new(width, height).expect("a map is of a moderate size");
        resvg::render(&tree, Transform::from_scale(ZOOM, ZOOM), &mut pixels.as_mut());
        pixels.encode_png().expect("it is written to memory")
    }
}
