//! Reads from a window's plan what each of its pixels shows.

use super::layers::{GROUP, Kind, Piece};
use super::lens::{CEILING, Lens, SIGHT};
use super::line::Strip;
use super::{Plan, Scalable};
use crate::art::Art;
use crate::formats::texture::TEXTURE_SIDE;
use crate::render::labels::{self, FIRST_WALL, Labels, Pane};
use crate::render::{FrameInput, Renderer};

impl Scalable {
    /// Labels the frame that [`Renderer::draw`] draws.
    pub fn label(&mut self, input: &FrameInput, labels: &mut Labels) {
        let (count, size) = (input.seats.len(), labels.size());
        let focal_length = Self::zoom(size, count) * self.focal_length(input.art);
        for (number, player) in input.seats.clone().enumerate() {
            let view = self.window(number, count, size);
            let lens = Lens::new(&input.scene.cameras[player], [view.width, view.height], focal_length);
            self.make_plan(input, player, &lens);
            self.plan.label(input.art, &lens, &mut labels.pane(view, 1));
        }
    }
}

impl Plan {
    fn label(&self, art: &Art, lens: &Lens, pane: &mut Pane) {
        for y in 0..lens.height {
            let (is_floor, depth) = lens.flat_in_row(y);
            if (0.0..SIGHT.end).contains(&depth) {
                pane.fill(
                    0..lens.width,
                    y,
                    if is_floor { labels::FLOOR } else { labels::CEILING },
                    depth as u16,
                );
            }
        }
        for (x, (hit, rows)) in self.walls.solid.iter().zip(&self.walls.rows).enumerate() {
            if hit.nearness > 1.0 / SIGHT.end {
                let (label, depth) = (FIRST_WALL + hit.zone, (1.0 / hit.nearness) as u16);
                rows.clone().for_each(|y| pane.put(x, y.into(), label, depth));
            }
        }
        let mut pixels = vec![0; lens.width + 2 * GROUP];
        for Piece { columns, rows, kind, label } in
            self.layers.farthest_first().map(|at| &self.layers.pieces[at])
        {
            match kind {
                Kind::SeeThrough(first) => {
                    for (x, strip) in columns.clone().zip(&self.layers.strips[*first..]) {
                        label_see_through(art, lens, x, strip, *label, pane);
                    }
                }
                Kind::Sprite { billboard, .. } => {
                    for y in rows.clone() {
                        let row = billboard.texel_at(1, y);
                        let shown =
                            billboard.stretch(art, row, &self.colours, false, columns, &mut pixels).shown;
                        for x in shown.filter(|&x| pixels[x] != 0) {
                            pane.put(columns.start + x, y, *label, billboard.depth as u16);
                        }
                    }
                }
            }
        }
    }
}

fn label_see_through(art: &Art, lens: &Lens, x: usize, strip: &Strip, label: u16, pane: &mut Pane) {
    let (edges, texels) = (strip.edges, &art.walls.column(strip.source)[1..=TEXTURE_SIDE]);
    let texel_height = edges.step as f64 / 65536.0;
    let depth = lens.focal_length * -CEILING / TEXTURE_SIDE as f64 / texel_height;
    for y in edges.rows(lens.height) {
        // A row shows the last texel that starts in it or above it.
        let texel = (((i64::from(y) + 1) << 16) - 1 - edges.top) / edges.step;
        if texels.get(texel as usize).is_some_and(|&texel| texel != 0) {
            pane.put(x, y.into(), label, depth as u16);
        }
    }
}
