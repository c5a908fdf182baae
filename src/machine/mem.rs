//! The game's memory: one flat, big-endian buffer with typed pointers into it.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use strum::VariantArray;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::pages::Pages;

/// Nothing is allocated below this, so that a null pointer reads zeros, even as a whole texture.
const NULL_BYTES: usize = 0x2000;

/// A struct that can be laid over [`Mem`] at any address.
pub trait Record: FromBytes + IntoBytes + KnownLayout + Immutable + Unaligned {}

impl<T: FromBytes + IntoBytes + KnownLayout + Immutable + Unaligned> Record for T {}

/// 64 MiB, handed out from the bottom up and taken back all at once. What is not in use is zero.
pub struct Mem {
    pages: Pages,
    used: usize,
}

impl Mem {
    pub fn new() -> Self {
        Self { pages: Pages::new(), used: NULL_BYTES }
    }

    /// Takes everything back, touching only what was used.
    pub fn clear(&mut self) {
        self.pages.bytes_mut()[..self.used].fill(0);
        self.used = NULL_BYTES;
    }

    /// The address of the next allocation.
    pub fn used(&self) -> usize {
        self.used
    }

    /// `count` zeroed records in a row. The loaders' limits keep a level well inside the buffer.
    pub fn allocate<T: Record>(&mut self, count: usize) -> Ptr<T> {
        let first = Ptr::at(self.used);
        self.used += count * size_of::<T>();
        first
    }

    /// Allocates a copy of these records.
    pub fn store<T: Record>(&mut self, records: &[T]) -> Ptr<T> {
        let first = self.allocate(records.len());
        self.slice_mut(first, records.len()).as_mut_bytes().copy_from_slice(records.as_bytes());
        first
    }

    #[inline]
    pub fn slice<T: Record>(&self, first: Ptr<T>, count: usize) -> &[T] {
        <[T]>::ref_from_bytes(&self.pages.bytes()[first.span(count)]).unwrap_or_else(|_| outside())
    }

    #[inline]
    pub fn slice_mut<T: Record>(&mut self, first: Ptr<T>, count: usize) -> &mut [T] {
        <[T]>::mut_from_bytes(&mut self.pages.bytes_mut()[first.span(count)]).unwrap_or_else(|_| outside())
    }
}

/// One panic for every type of record, where `expect` would compile a message for each.
#[cold]
fn outside() -> ! {
    panic!("a pointer is outside Mem")
}

impl Default for Mem {
    fn default() -> Self {
        Self::new()
    }
}

/// In wasm the pages go to the next `Mem`, which expects zeros.
impl Drop for Mem {
    fn drop(&mut self) {
        self.clear();
    }
}

impl<T: Record> Index<Ptr<T>> for Mem {
    type Output = T;

    #[inline]
    fn index(&self, at: Ptr<T>) -> &T {
        T::ref_from_prefix(&self.pages.bytes()[at.address()..]).unwrap_or_else(|_| outside()).0
    }
}

impl<T: Record> IndexMut<Ptr<T>> for Mem {
    #[inline]
    fn index_mut(&mut self, at: Ptr<T>) -> &mut T {
        T::mut_from_prefix(&mut self.pages.bytes_mut()[at.address()..]).unwrap_or_else(|_| outside()).0
    }
}

/// The address of a `T` in [`Mem`].
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(transparent)]
pub struct Ptr<T>([u8; 4], PhantomData<fn() -> T>);

impl<T> Ptr<T> {
    pub const NULL: Self = Self::at(0);

    /// No file holds an address or its digest, so it is in the host's byte order, which spares a swap at each link.
    pub const fn at(address: usize) -> Self {
        Self((address as u32).to_ne_bytes(), PhantomData)
    }

    pub const fn address(self) -> usize {
        u32::from_ne_bytes(self.0) as usize
    }

    /// `None` for null.
    pub fn get(self) -> Option<Self> {
        (self != Self::NULL).then_some(self)
    }

    /// The record `count` places on.
    pub const fn plus(self, count: usize) -> Self {
        Self::at(self.address() + count * size_of::<T>())
    }

    pub const fn cast<U>(self) -> Ptr<U> {
        Ptr::at(self.address())
    }

    const fn span(self, count: usize) -> Range<usize> {
        self.address()..self.plus(count).address()
    }
}

impl<T> Clone for Ptr<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ptr<T> {}

impl<T> Default for Ptr<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T> PartialEq for Ptr<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> std::fmt::Debug for Ptr<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:#x}", self.address())
    }
}

/// An enum kept where the original keeps the address of a routine. Zeroed, it is the first variant.
#[derive(Clone, Copy, FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(transparent)]
pub struct Code<E>([u8; 4], PhantomData<fn() -> E>);

impl<E: VariantArray + Copy + PartialEq> Code<E> {
    #[inline]
    pub fn get(self) -> E {
        E::VARIANTS[usize::from(self.0[3])]
    }

    #[inline]
    pub fn set(&mut self, value: E) {
        let number =
            E::VARIANTS.iter().position(|&variant| variant == value).expect("every variant is listed");
        self.0 = [0, 0, 0, number as u8];
    }
}
