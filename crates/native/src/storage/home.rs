//! Where things are kept.

use std::fs::File;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use tilefall_app::Kept;

#[derive(Clone, Debug)]
pub(crate) struct Home {
    config: PathBuf,
    data: PathBuf,
}

/// The folder of replays and all else but the settings.
pub fn data_folder() -> PathBuf {
    Home::find().data
}

impl Home {
    /// `TILEFALL_HOME` if that is set, or else the platform's usual folders.
    pub(crate) fn find() -> Self {
        let own = std::env::var_os("TILEFALL_HOME").filter(|path| !path.is_empty());
        match (own, etcetera::base_strategy::choose_native_strategy()) {
            (Some(path), _) => Self::at(path.into()),
            (None, Ok(base)) if cfg!(target_os = "macos") => {
                Self::at(base.data_dir().join("tilefall"))
            }
            (None, Ok(base)) => Self {
                config: base.config_dir().join("tilefall"),
                data: base.data_dir().join("tilefall"),
            },
            (None, Err(_)) => Self::at(".tilefall".into()),
        }
    }

    pub(crate) fn at(path: PathBuf) -> Self {
        Self {
            config: path.clone(),
            data: path,
        }
    }

    pub(crate) fn kept(&self, file: Kept) -> PathBuf {
        if file == Kept::Settings {
            &self.config
        } else {
            &self.data
        }
        .join(file.name())
    }

    pub(crate) fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    pub(crate) fn exports(&self) -> PathBuf {
        self.data.join("exports")
    }

    pub(crate) fn index(&self) -> PathBuf {
        self.data.join("index.cache")
    }

    /// Keeps other copies of the program from writing until the file is dropped.
    /// Where the system has no locks, writes are still atomic.
    pub(crate) fn lock(&self) -> Option<File> {
        std::fs::create_dir_all(&self.data).ok()?;
        File::create(self.data.join(".lock"))
            .ok()
            .filter(|file| file.lock().is_ok())
    }
}
