//! Doubly linked lists over a fixed pool of records (`alloclist`).
//!
//! A record comes back from the pool with whatever its last owner left in it, and the game uses some of
//! that. So the pool hands out the most recently freed record first, as the original does.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::{Mem, Ptr, Record};

/// The first eight bytes of a listed record.
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Links {
    pub next: Ptr<Links>,
    pub previous: Ptr<Links>,
}

/// A record that starts with [`Links`].
pub trait Linked: Record {}

pub struct List<T> {
    /// Links the last record to the first, so that the ends are no special case.
    head: Ptr<Links>,
    /// Its `next` is the top of the stack of free records.
    free: Ptr<Links>,
    pool: Ptr<T>,
}

impl<T: Linked> List<T> {
    pub fn new(mem: &mut Mem, capacity: usize) -> Self {
        let list = Self { head: mem.allocate(1), free: mem.allocate(1), pool: mem.allocate(capacity) };
        mem[list.head] = Links { next: list.head, previous: list.head };
        for slot in (0..capacity).rev() {
            list.release(mem, list.pool.plus(slot).cast());
        }
        list
    }

    /// A record's place in the pool.
    pub fn slot(self, record: Ptr<T>) -> usize {
        (record.address() - self.pool.address()) / size_of::<T>()
    }

    pub fn first(self, mem: &Mem) -> Option<Ptr<T>> {
        self.after(mem, self.head.cast())
    }

    #[inline]
    pub fn after(self, mem: &Mem, record: Ptr<T>) -> Option<Ptr<T>> {
        let next = mem[record.cast::<Links>()].next;
        (next != self.head).then_some(next.cast())
    }

    #[inline]
    pub fn iter(self, mem: &Mem) -> impl Iterator<Item = Ptr<T>> {
        std::iter::successors(self.first(mem), move |&record| self.after(mem, record))
    }

    /// The free records that have had an owner, in the order in which they will be handed out.
    pub fn freed(self, mem: &Mem) -> impl Iterator<Item = Ptr<T>> {
        let stack = std::iter::successors(mem[self.free].next.get(), |&record| mem[record].next.get());
        stack.take_while(|&record| mem[record].previous != Ptr::NULL).map(Ptr::cast)
    }

    /// `None` when the pool is empty (`addfirst`).
    pub fn push_front(self, mem: &mut Mem) -> Option<Ptr<T>> {
        self.insert_after(mem, self.head)
    }

    /// `None` when the pool is empty (`addlast`).
    pub fn push_back(self, mem: &mut Mem) -> Option<Ptr<T>> {
        self.insert_after(mem, mem[self.head].previous)
    }

    /// When the pool is empty, shows the first record to `evict` and takes its slot.
    pub fn push_back_evicting(self, mem: &mut Mem, evict: impl FnOnce(&mut Mem, Ptr<T>)) -> Ptr<T> {
        if let (None, Some(first)) = (mem[self.free].next.get(), self.first(mem)) {
            evict(mem, first);
            self.remove(mem, first);
        }
        self.push_back(mem).expect("a record is free")
    }

    /// Frees a record, and returns the one that followed it (`killitem`).
    pub fn remove(self, mem: &mut Mem, record: Ptr<T>) -> Option<Ptr<T>> {
        let following = self.after(mem, record);
        let Links { next, previous } = mem[record.cast()];
        mem[next].previous = previous;
        mem[previous].next = next;
        self.release(mem, record.cast());
        following
    }

    /// Visits each record in order, and frees those for which `keep` says no.
    pub fn retain(self, mem: &mut Mem, mut keep: impl FnMut(&mut Mem, Ptr<T>) -> bool) {
        let mut cursor = self.first(mem);
        while let Some(record) = cursor {
            cursor = if keep(mem, record) { self.after(mem, record) } else { self.remove(mem, record) };
        }
    }

    fn insert_after(self, mem: &mut Mem, previous: Ptr<Links>) -> Option<Ptr<T>> {
        let record = mem[self.free].next.get()?;
        mem[self.free].next = mem[record].next;
        let next = mem[previous].next;
        mem[record] = Links { next, previous };
        mem[previous].next = record;
        mem[next].previous = record;
        Some(record.cast())
    }

    fn release(self, mem: &mut Mem, record: Ptr<Links>) {
        mem[record].next = mem[self.free].next;
        mem[self.free].next = record;
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

#[cfg(test)]
mod tests {
    use super::*;

    impl Linked for Links {}

    #[test]
    fn the_last_record_freed_is_the_next_handed_out() {
        let mut mem = Mem::new();
        let list = List::<Links>::new(&mut mem, 3);
        let [a, b] = [(); 2].map(|()| list.push_back(&mut mem).unwrap());
        let c = list.push_front(&mut mem).unwrap();
        assert_eq!(list.push_back(&mut mem), None);
        assert_eq!(list.iter(&mem).collect::<Vec<_>>(), [c, a, b]);

        assert_eq!(list.remove(&mut mem, c), Some(a));
        assert_eq!(list.remove(&mut mem, b), None);
        assert_eq!(list.freed(&mem).collect::<Vec<_>>(), [b, c]);
        assert_eq!(list.push_front(&mut mem), Some(b));
        assert_eq!(list.iter(&mem).collect::<Vec<_>>(), [b, a]);
    }
}
