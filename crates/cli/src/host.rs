//! The choice of terminal or window, for the commands that open the app.

use std::process::ExitCode;

use tilefall_app::{Language, Launch};
use tilefall_native::{Bot, Options, system_language, terminal};

use crate::output::print_error;

#[derive(Default, clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// Open a window instead of using the terminal
    #[arg(long)]
    window: bool,
    /// The language: en, es, ru, ja or zh [default: from the settings, or the system's]
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
}

impl Arguments {
    /// The language for what a command prints in the place of opening the app.
    pub(crate) fn language(&self) -> Language {
        self.lang.unwrap_or_else(system_language)
    }

    pub(crate) fn run(&self, launch: Launch) -> anyhow::Result<ExitCode> {
        self.run_with(launch, None)
    }

    /// Opens the app with the bot that plays for [`tilefall_app::Player::Outside`].
    pub(crate) fn run_with(
        &self,
        launch: Launch,
        outside: Option<Bot>,
    ) -> anyhow::Result<ExitCode> {
        let options = Options {
            launch,
            language: self.lang,
            outside,
        };
        let warnings = if self.window {
            #[cfg(not(feature = "window"))]
            anyhow::bail!("this build has no window: build it with the `window` feature");
            #[cfg(feature = "window")]
            tilefall_native::window::run(options)?
        } else {
            terminal::run(options)?
        };
        for warning in &warnings {
            print_error(warning);
        }
        Ok(ExitCode::SUCCESS)
    }
}
