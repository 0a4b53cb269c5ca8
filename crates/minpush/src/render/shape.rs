//! What SVG and pixels both can draw.

use super::ink::Ink;

/// Right and down, in units of which a cell has [`CELL`].
pub(super) type Point = (i32, i32);

pub(super) const CELL: i32 = 40;

pub(super) enum Shape {
    /// A rectangle with corners of this radius.
    Block {
        corner: Point,
        size: Point,
        radius: i32,
    },
    Line(Vec<Point>),
    Polygon(Vec<Point>),
}

impl Shape {
    pub fn square((x, y): Point, half: i32, radius: i32) -> Self {
        Self::Block { corner: (x - half, y - half), size: (2 * half, 2 * half), radius }
    }

    pub fn disc(centre: Point, radius: i32) -> Self {
        Self::square(centre, radius, radius)
    }

    pub fn diamond((x, y): Point, half: i32) -> Self {
        Self::Polygon(vec![(x, y - half), (x + half, y), (x, y + half), (x - half, y)])
    }

    /// A line through points given from `origin`.
    pub fn line((x, y): Point, points: &[Point]) -> Self {
        Self::Line(points.iter().map(|(right, down)| (x + right, y + down)).collect())
    }
}

/// A line of monospaced text.
pub(super) struct Label {
    /// The middle of its baseline.
    pub at: Point,
    pub size: i32,
    pub text: String,
}

pub(super) enum Drawing {
    Fill { shapes: Vec<Shape>, opacity: f32 },
    Stroke { shapes: Vec<Shape>, width: f32 },
    Labels(Vec<Label>),
}

/// Things in one ink, drawn together.
pub(super) struct Layer {
    pub ink: Ink,
    pub drawing: Drawing,
    /// Whether the last move brought this here.
    pub has_moved: bool,
}

/// Layers, from the back.
#[derive(Default)]
pub(super) struct Layers(pub Vec<Layer>);

impl Layers {
    pub fn fill(&mut self, ink: Ink, shapes: impl IntoIterator<Item = Shape>) {
        self.tint(ink, 1.0, shapes);
    }

    pub fn tint(&mut self, ink: Ink, opacity: f32, shapes: impl IntoIterator<Item = Shape>) {
        self.add(ink, Drawing::Fill { shapes: Vec::from_iter(shapes), opacity });
    }

    pub fn stroke(&mut self, ink: Ink, width: f32, shapes: impl IntoIterator<Item = Shape>) {
        self.add(ink, Drawing::Stroke { shapes: Vec::from_iter(shapes), width });
    }

    pub fn write(&mut self, ink: Ink, labels: impl IntoIterator<Item = Label>) {
        self.add(ink, Drawing::Labels(Vec::from_iter(labels)));
    }

    /// Draws things that the last move brought to their place.
    pub fn moved(&mut self, draw: impl FnOnce(&mut Self)) {
        let first = self.0.len();
        draw(self);
        self.0[first..].iter_mut().for_each(|layer| layer.has_moved = true);
    }

    fn add(&mut self, ink: Ink, drawing: Drawing) {
        let is_empty = match &drawing {
            Drawing::Fill { shapes, .. } | Drawing::Stroke { shapes, .. } => shapes.is_empty(),
            Drawing::Labels(labels) => labels.is_empty(),
        };
        if !is_empty {
            self.0.push(Layer { ink, drawing, has_moved: false });
        }
    }
}
