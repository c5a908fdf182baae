//! Downloaded files in IndexedDB, each under its SHA-256.
//!
//! Whatever is read back is hashed again, so no source, and no damage, can pass one file off as another.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

use super::request::window;

const VERSION: u32 = 1;
const STORE: &str = "files";
/// A blocked or broken IndexedDB can stay silent for ever.
const PATIENCE_MILLISECONDS: i32 = 5000;

pub struct Cache(IdbDatabase);

impl Cache {
    pub async fn open(scope: &str) -> Result<Self, JsValue> {
        let factory = window().indexed_db()?.ok_or(JsValue::NULL)?;
        let request = factory.open_with_u32(&format!("gloom-download:{scope}"), VERSION)?;
        let opening = request.clone();
        let create = Closure::once_into_js(move || {
            // If this fails, so does every later use, and the game plays from memory.
            let _ = opening.result().map(|database| IdbDatabase::from(database).create_object_store(STORE));
        });
        request.set_onupgradeneeded(Some(create.unchecked_ref()));
        Ok(Self(result_of(&request).await?.into()))
    }

    pub async fn read_all(&self) -> Result<impl Iterator<Item = Vec<u8>>, JsValue> {
        let request = self.store(IdbTransactionMode::Readonly)?.get_all()?;
        let values: Array = result_of(&request).await?.unchecked_into();
        Ok(values.into_iter().filter_map(|value| Some(value.dyn_ref::<Uint8Array>()?.to_vec())))
    }

    /// Starts to store a file.
    pub fn write(&self, sha256: &str, bytes: &[u8]) {
        let _ = self
            .store(IdbTransactionMode::Readwrite)
            .and_then(|store| store.put_with_key(&Uint8Array::from(bytes), &sha256.into()));
    }

    /// How many files are stored, once every write so far has ended.
    pub async fn count(&self) -> Result<usize, JsValue> {
        let count = result_of(&self.store(IdbTransactionMode::Readonly)?.count()?).await?;
        Ok(count.as_f64().unwrap_or(0.0) as usize)
    }

    fn store(&self, mode: IdbTransactionMode) -> Result<IdbObjectStore, JsValue> {
        self.0.transaction_with_str_and_mode(STORE, mode)?.object_store(STORE)
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.0.close();
    }
}

async fn result_of(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let done = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
        let _ =
            window().set_timeout_with_callback_and_timeout_and_arguments_0(&reject, PATIENCE_MILLISECONDS);
    });
    JsFuture::from(done).await?;
    request.result()
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test]
    async fn files_outlast_a_connection_and_stay_in_their_scope() {
        let cache = Cache::open("first").await.unwrap();
        cache.write("a", &[1, 2]);
        cache.write("b", &[3]);
        cache.write("a", &[4]);
        assert_eq!(cache.count().await.unwrap(), 2);
        drop(cache);

        let files: Vec<_> = Cache::open("first").await.unwrap().read_all().await.unwrap().collect();
        assert_eq!(files, [[4], [3]]);
        assert_eq!(Cache::open("second").await.unwrap().count().await.unwrap(), 0);
    }
}
