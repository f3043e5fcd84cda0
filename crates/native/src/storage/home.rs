//! Where the player's files are.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use tilefall_app::UserFile;
use tilefall_rules::limits;

use super::files::{FileError, read_text};

/// The player's two folders, which may be the same one.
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
        if let Some(path) = std::env::var_os("TILEFALL_HOME")
            && !path.is_empty()
        {
            return Self::at(path.into());
        }
        let Ok(platform) = etcetera::base_strategy::choose_native_strategy() else {
            return Self::at(".tilefall".into());
        };
        let data = platform.data_dir().join("tilefall");
        if cfg!(target_os = "macos") {
            return Self::at(data);
        }
        Self {
            config: platform.config_dir().join("tilefall"),
            data,
        }
    }

    pub(crate) fn at(path: PathBuf) -> Self {
        Self {
            config: path.clone(),
            data: path,
        }
    }

    pub(crate) fn user_file(&self, file: UserFile) -> PathBuf {
        let folder = if file == UserFile::Settings {
            &self.config
        } else {
            &self.data
        };
        folder.join(file.name())
    }

    /// A file that does not exist yet reads as empty.
    pub(crate) fn read_user_file(&self, file: UserFile) -> Result<String, FileError> {
        let path = self.user_file(file);
        if !path.exists() {
            return Ok(String::new());
        }
        read_text(&path, limits::TEXT_BYTES)
    }

    pub(super) fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    pub(super) fn trash(&self) -> PathBuf {
        self.data.join("trash")
    }

    pub(super) fn exports(&self) -> PathBuf {
        self.data.join("exports")
    }

    pub(super) fn index(&self) -> PathBuf {
        self.data.join("index.cache")
    }

    pub(super) fn lock_file(&self) -> PathBuf {
        self.data.join(".lock")
    }
}
