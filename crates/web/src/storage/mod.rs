//! The app's reading and writing, on IndexedDB.
//!
//! Each job runs in the background, and begins its transaction before it waits for anything else.
//! So jobs take effect in the order of the app's commands.

mod database;
mod entries;
mod journal;
mod names;
mod reading;
mod shared;
mod stash;
mod tabs;
mod trash;
mod writing;

use std::rc::Rc;
use std::sync::Arc;

use tilefall_app::{HostEvent, RequestId, StorageFailure, Trouble, UserFiles, Write};
use tilefall_rules::Replay;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use self::shared::Shared;
use crate::mailbox::Alarm;
use crate::timer::Timer;
use crate::{dom, mailbox};

/// `focus` and `visibilitychange` come together, and should make one refresh.
const RETURN_QUIET_MS: f64 = 20.0;

pub(crate) struct Store {
    shared: Rc<Shared>,
    return_timer: Timer,
}

fn failure(error: &JsValue) -> StorageFailure {
    StorageFailure(dom::cause(error))
}

impl Store {
    pub(crate) async fn open() -> Self {
        let shared = Rc::new(Shared::new());
        shared.redo_left_overs();
        // Those jobs begin as soon as this one waits, and must come before any reading.
        dom::log_failure(JsFuture::from(js_sys::Promise::resolve(&JsValue::NULL)).await);
        Self {
            shared,
            return_timer: Timer::new(Alarm::StorageChanged),
        }
    }

    /// The small files. If they cannot be read, the app's first refresh reports why.
    pub(crate) async fn read_user_files(&self) -> UserFiles {
        if let Ok(transaction) = self.shared.database.begin().await
            && let Ok(files) = reading::user_files(&transaction).await
        {
            return files;
        }
        UserFiles::default()
    }

    /// Autosaves are not broadcast, and a tab of an older build broadcasts nothing.
    pub(crate) fn on_tab_returned(&mut self) {
        self.return_timer.set(RETURN_QUIET_MS);
    }

    pub(crate) fn write(&self, id: RequestId, write: Arc<Write>) {
        let shared = self.shared.clone();
        spawn_local(async move {
            let result = shared.write(&write).await;
            let result = result.map_err(|error| failure(&error));
            mailbox::post_event(HostEvent::Written(id, result));
        });
    }

    pub(crate) fn stash(&self, name: String, replay: &Replay) {
        self.shared.stash.borrow_mut().put(name, replay.to_json());
    }

    pub(crate) fn load(&self, id: RequestId, name: String) {
        let shared = self.shared.clone();
        spawn_local(async move {
            let loaded = shared.load(&name).await;
            mailbox::post_event(HostEvent::Replay(id, loaded.map(Box::new)));
        });
    }

    pub(crate) fn refresh(&self, id: RequestId) {
        let shared = self.shared.clone();
        spawn_local(async move {
            if let Err(error) = shared.refresh(id).await {
                shared.report_once(Trouble::StorageUnreadable(dom::cause(&error)));
                // A screen that waits for the list gets the games that were played on this page.
                mailbox::post_event(HostEvent::Library(id, Vec::new()));
            }
        });
    }

    pub(crate) fn read_everything(&self, id: RequestId) {
        let shared = self.shared.clone();
        spawn_local(async move {
            let result = shared.everything().await;
            let result = result.map(Box::new).map_err(|error| failure(&error));
            mailbox::post_event(HostEvent::Everything(id, result));
        });
    }
}
