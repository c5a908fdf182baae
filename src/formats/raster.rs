//! A rectangle of anything: pixels, heights, the cells of a plan.

use std::ops::{Index, IndexMut};

/// Items by column and row. Indexing wraps round, as a texture does.
#[derive(Clone)]
pub struct Raster<T> {
    pub width: i32,
    pub height: i32,
    /// Row by row.
    pub items: Vec<T>,
}

/// `0RGB` colours, with holes.
pub type Bitmap = Raster<Option<u16>>;

/// Every column and row of a rectangle, row by row.
pub fn places(width: i32, height: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

impl<T> Raster<T> {
    pub fn from_fn(width: i32, height: i32, mut item: impl FnMut(i32, i32) -> T) -> Self {
        Self { width, height, items: places(width, height).map(|(x, y)| item(x, y)).collect() }
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Raster<U> {
        Raster { width: self.width, height: self.height, items: self.items.iter().map(change).collect() }
    }

    pub fn places(&self) -> impl Iterator<Item = (i32, i32)> + use<T> {
        places(self.width, self.height)
    }

    /// Nothing beyond the edges.
    pub fn get(&self, x: i32, y: i32) -> Option<&T> {
        self.items.get(self.offset(x, y)?)
    }

    /// Nothing beyond the edges.
    pub fn get_mut(&mut self, x: i32, y: i32) -> Option<&mut T> {
        self.offset(x, y).map(|offset| &mut self.items[offset])
    }

    fn offset(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    fn wrapped(&self, x: i32, y: i32) -> usize {
        let wrap = || (y.rem_euclid(self.height) * self.width + x.rem_euclid(self.width)) as usize;
        self.offset(x, y).unwrap_or_else(wrap)
    }
}

impl<T> Index<(i32, i32)> for Raster<T> {
    type Output = T;

    fn index(&self, (x, y): (i32, i32)) -> &T {
        &self.items[self.wrapped(x, y)]
    }
}

impl<T> IndexMut<(i32, i32)> for Raster<T> {
    fn index_mut(&mut self, (x, y): (i32, i32)) -> &mut T {
        let offset = self.wrapped(x, y);
        &mut self.items[offset]
    }
}
