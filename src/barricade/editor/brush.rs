//! Painting a layout by dragging.

use crate::barricade::rules::{Field, Layout, Tile};
use crate::game::Seat;

/// The symmetry with which the brush repeats what it paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    Off,
    LeftRight,
    FourWays,
    /// Mirrors about column h, for a board that is 15 columns wide and so has a middle column.
    CentredLeftRight,
    /// Mirrors about both column h and row 8.
    CentredFourWays,
}

impl Mirror {
    pub const ALL: [Mirror; 5] =
        [Mirror::Off, Mirror::LeftRight, Mirror::FourWays, Mirror::CentredLeftRight, Mirror::CentredFourWays];

    pub fn name(self) -> &'static str {
        ["Single", "Mirror 2", "Mirror 4", "Centre 2", "Centre 4"][self as usize]
    }

    /// Returns the mirror images of `field` with their tiles, ending with `field` itself. Each image of a start field
    /// belongs to a different seat, so that the seats follow each other round the board.
    pub fn images(self, field: Field, tile: Tile) -> impl Iterator<Item = (Field, Tile)> {
        let (count, far_side) = match self {
            Mirror::Off => (1, 15),
            Mirror::LeftRight => (2, 15),
            Mirror::FourWays => (4, 15),
            Mirror::CentredLeftRight => (2, 14),
            Mirror::CentredFourWays => (4, 14),
        };
        let (column, row) = (field.column(), field.row());
        let corners =
            [(column, row), (far_side - column, row), (far_side - column, far_side - row), (column, far_side - row)];
        corners.into_iter().enumerate().take(count).rev().filter_map(move |(corner, (column, row))| {
            let tile = if let Tile::Start(seat) = tile { Tile::Start(Seat::ALL[seat.index() ^ corner]) } else { tile };
            Some((Field::at(column, row)?, tile))
        })
    }
}

/// Everything painted since the mouse button was pressed. A stroke is undone in one step.
pub struct Stroke {
    layout: Layout,
    tile: Tile,
    mirror: Mirror,
    /// The last field painted, or `None` while the pointer is off the board.
    tip: Option<Field>,
}

impl Stroke {
    pub fn begin(layout: Layout, tile: Tile, mirror: Mirror, field: Field) -> Stroke {
        let mut stroke = Stroke { layout, tile, mirror, tip: None };
        stroke.drag(field, true);
        stroke
    }

    /// Extends the stroke to `field`. If the pointer is not `inside` the board, `field` is the field nearest to it.
    pub fn drag(&mut self, field: Field, inside: bool) {
        if let Some(from) = self.tip.or(inside.then_some(field)) {
            for (field, tile) in path(from, field).flat_map(|field| self.mirror.images(field, self.tile)) {
                self.layout[field] = tile;
            }
        }
        self.tip = inside.then_some(field);
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }
}

/// Returns the straightest path of orthogonal steps, so that a quick drag leaves neither gaps nor diagonal steps.
fn path(from: Field, to: Field) -> impl Iterator<Item = Field> {
    let (across, down) = (to.column() - from.column(), to.row() - from.row());
    let steps = across.abs() + down.abs();
    (0..=steps).filter_map(move |step| {
        let sideways = (step * across.abs() + steps / 2) / steps.max(1);
        Field::at(from.column() + sideways * across.signum(), from.row() + (step - sideways) * down.signum())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::barricade::rules::testing::{field, layout};

    #[test]
    fn a_path_joins_any_two_fields_by_single_steps() {
        for (from, to) in Field::all().step_by(7).flat_map(|from| Field::all().map(move |to| (from, to))) {
            let fields: Vec<Field> = path(from, to).collect();
            assert_eq!((fields[0], fields[fields.len() - 1]), (from, to));
            assert!(fields.windows(2).all(|pair| pair[0].neighbours().any(|next| next == pair[1])));
        }
    }

    #[test]
    fn a_mirrored_start_field_goes_to_the_other_seats() {
        let corners = |mirror| {
            let stroke = Stroke::begin(layout(&[]), Tile::Start(Seat::ALL[0]), mirror, field("b1"));
            ["b1", "o1", "o16", "b16"].map(|name| stroke.layout()[field(name)].to_char())
        };
        assert_eq!(Mirror::ALL.map(corners).map(String::from_iter)[..3], ["1###", "12##", "1234"]);
    }

    #[test]
    fn a_centred_mirror_keeps_its_axis_and_has_no_image_of_the_last_column() {
        let painted = |name| {
            let stroke = Stroke::begin(layout(&[]), Tile::Start(Seat::ALL[0]), Mirror::CentredLeftRight, field(name));
            stroke.layout().rows().swap_remove(0)
        };
        assert_eq!(["b1", "h1", "p1"].map(painted), ["#1###########2##", "#######1########", "###############1"]);
    }

    #[test]
    fn a_stroke_runs_to_the_edge_and_rests_while_the_pointer_is_outside() {
        let mut stroke = Stroke::begin(layout(&[]), Tile::Empty, Mirror::Off, field("a3"));
        stroke.drag(field("a1"), false);
        stroke.drag(field("c1"), false);
        stroke.drag(field("d1"), true);
        assert_eq!(*stroke.layout(), layout(&[" ## ", " ", " "]));
    }
}
