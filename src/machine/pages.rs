//! Gets [`super::Mem`]'s bytes in such a way that pages cost nothing until they are touched.

pub const SIZE: usize = 64 << 20;

pub use source::Pages;

/// The operating system hands out zeroed pages lazily.
#[cfg(not(target_arch = "wasm32"))]
mod source {
    use super::SIZE;

    pub struct Pages(Box<[u8; SIZE]>);

    impl Pages {
        pub fn new() -> Self {
            Self(vec![0; SIZE].try_into().expect("the length is SIZE"))
        }

        pub fn bytes(&self) -> &[u8; SIZE] {
            &self.0
        }

        pub fn bytes_mut(&mut self) -> &mut [u8; SIZE] {
            &mut self.0
        }
    }
}

/// The wasm allocator would write zeros over all 64 MiB, and wasm memory never shrinks. So the pages come
/// straight from `memory.grow`, and dropped ones are kept for the next owner, contents and all.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code)]
mod source {
    use std::sync::Mutex;

    use super::SIZE;

    const WASM_PAGE: usize = 65536;

    static SPARE: Mutex<Vec<usize>> = Mutex::new(Vec::new());

    /// The address of `SIZE` bytes that `memory.grow` made. They last as long as the program, the
    /// allocator never uses pages that it did not grow itself, and only one `Pages` holds them at a time.
    pub struct Pages(usize);

    impl Pages {
        pub fn new() -> Self {
            Self(SPARE.lock().expect("wasm has one thread").pop().unwrap_or_else(|| {
                let first = core::arch::wasm32::memory_grow::<0>(SIZE / WASM_PAGE);
                assert_ne!(first, usize::MAX, "the browser has no room for the game's 64 MiB of memory");
                first * WASM_PAGE
            }))
        }

        pub fn bytes(&self) -> &[u8; SIZE] {
            // SAFETY: the bytes are this value's alone, as the type's comment explains.
            unsafe { &*std::ptr::with_exposed_provenance(self.0) }
        }

        pub fn bytes_mut(&mut self) -> &mut [u8; SIZE] {
            // SAFETY: as in `bytes`.
            unsafe { &mut *std::ptr::with_exposed_provenance_mut(self.0) }
        }
    }

    impl Drop for Pages {
        fn drop(&mut self) {
            SPARE.lock().expect("wasm has one thread").push(self.0);
        }
    }
}
