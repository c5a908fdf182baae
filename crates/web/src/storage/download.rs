//! Gathers the manifest's files from memory, then the cache, then the mirrors.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{AbortSignal, RequestCache};

use super::cache::Cache;
use super::{Data, request};
use gloom::GameData;
use gloom::data::Files;
use gloom::data::manifest::{self, Entry};
use gloom::data::mirrors::{AT_A_TIME, Mirrors};

/// A download, which keeps what has arrived from one attempt to the next.
#[wasm_bindgen]
#[derive(Default)]
pub struct Download(Rc<Kept>);

#[derive(Default)]
struct Kept {
    files: RefCell<GameData>,
    has_failed: Cell<bool>,
    is_stored: Cell<bool>,
}

#[wasm_bindgen]
impl Download {
    /// Nothing has arrived yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gets the whole game, or `only` the files of these names, from `source` or else the default mirrors.
    ///
    /// `scope` names the cache. `progress` is called with the bytes that are here and the bytes in all.
    #[wasm_bindgen(unchecked_return_type = "Promise<Data>")]
    pub fn attempt(
        &self,
        source: Option<String>,
        scope: String,
        only: Option<Vec<String>>,
        cancel: AbortSignal,
        #[wasm_bindgen(unchecked_param_type = "(loaded: number, total: number) => void")] progress: Function,
    ) -> Promise {
        let kept = self.0.clone();
        future_to_promise(async move {
            let is_wanted =
                |entry: &Entry| only.iter().all(|names| names.iter().any(|name| name == entry.name()));
            let wanted: Vec<Entry> = manifest::game().filter(is_wanted).collect();
            let attempt = Attempt {
                kept,
                cache: Cache::open(&scope).await.ok(),
                mirrors: Mirrors::new(source.into_iter().collect()),
                queue: RefCell::default(),
                failure: RefCell::default(),
                wanted,
                cancel,
                progress,
            };
            Rc::new(attempt).run().await.map(|data| Data(data).into())
        })
    }

    /// Those of the files that an earlier download has left in the cache. It asks nothing of the network.
    pub async fn stored(scope: String) -> Data {
        let mut files = GameData::default();
        if let Ok(cache) = Cache::open(&scope).await {
            files = restore(&cache, &manifest::game().collect::<Vec<_>>(), files).await;
        }
        Data(files)
    }

    /// Whether the browser has kept the files for the next visit.
    #[wasm_bindgen(js_name = isStored)]
    pub fn is_stored(&self) -> bool {
        self.0.is_stored.get()
    }
}

/// `files` with those of the `wanted` that the cache has.
async fn restore(cache: &Cache, wanted: &[Entry], mut files: GameData) -> GameData {
    for bytes in cache.read_all().await.into_iter().flatten() {
        let sha256 = manifest::sha256(&bytes);
        for entry in wanted.iter().filter(|entry| entry.sha256 == sha256) {
            files.insert(entry.name(), &bytes);
        }
    }
    files
}

struct Attempt {
    kept: Rc<Kept>,
    cache: Option<Cache>,
    mirrors: Mirrors,
    wanted: Vec<Entry>,
    queue: RefCell<Vec<Entry>>,
    failure: RefCell<Option<String>>,
    cancel: AbortSignal,
    progress: Function,
}

impl Attempt {
    async fn run(self: Rc<Self>) -> Result<GameData, JsValue> {
        if let Some(cache) = &self.cache {
            let arrived = self.kept.files.borrow().clone();
            self.kept.files.replace(restore(cache, &self.wanted, arrived).await);
        }
        self.queue.borrow_mut().extend(self.wanted.iter().filter(|entry| !self.has(entry)).rev());
        self.report_progress();

        // The first file goes alone, so that a server that is down or busy is asked only once.
        JsFuture::from(self.clone().work(1)).await?;
        for worker in [(); AT_A_TIME].map(|()| self.clone().work(usize::MAX)) {
            JsFuture::from(worker).await?;
        }

        let stored = match &self.cache {
            Some(cache) => cache.count().await.unwrap_or(0),
            None => 0,
        };
        self.kept.is_stored.set(stored >= self.wanted.len());
        if let Some(failure) = self.failure.take() {
            self.kept.has_failed.set(true);
            return Err(js_sys::Error::new(&failure).into());
        }
        Ok(self.kept.files.borrow().clone())
    }

    /// Downloads up to `most` files from the queue, one after another. A failure empties the queue.
    fn work(self: Rc<Self>, most: usize) -> Promise {
        future_to_promise(async move {
            for _ in 0..most {
                let Some(entry) = self.queue.borrow_mut().pop() else { break };
                if let Err(failure) = self.download(entry).await {
                    self.queue.borrow_mut().clear();
                    self.failure.borrow_mut().get_or_insert(failure);
                }
            }
            Ok(JsValue::UNDEFINED)
        })
    }

    async fn download(&self, entry: Entry) -> Result<(), String> {
        // The browser's own cache may hold the very answer that failed.
        let http_cache =
            if self.kept.has_failed.get() { RequestCache::Reload } else { RequestCache::Default };
        let mut search = self.mirrors.search(entry);
        while !self.cancel.aborted() {
            match request::get(&search.next_address()?, &entry, http_cache, &self.cancel).await {
                Ok(bytes) => {
                    if let Some(cache) = &self.cache {
                        cache.write(entry.sha256, &bytes);
                    }
                    self.kept.files.borrow_mut().insert(entry.name(), &bytes);
                    self.report_progress();
                    return Ok(());
                }
                Err(failure) => search.failed(&failure),
            }
        }
        Err("The download was cancelled.".into())
    }

    fn has(&self, entry: &Entry) -> bool {
        self.kept.files.borrow().has(entry.name())
    }

    fn report_progress(&self) {
        let (mut loaded, mut total) = (0, 0);
        for entry in &self.wanted {
            loaded += if self.has(entry) { entry.size } else { 0 };
            total += entry.size;
        }
        // A listener's own error is no reason to stop.
        let _ = self.progress.call2(&JsValue::UNDEFINED, &loaded.into(), &total.into());
    }
}
