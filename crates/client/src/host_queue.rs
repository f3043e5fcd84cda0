//! Where the parts of the client leave what is for the host, and for the player.

use std::sync::Arc;

use tilefall_coach::Task;
use tilefall_rules::Millis;
use tilefall_stage::Cue;

use crate::host::{BotRequest, Command, Lane, RequestId, StorageFailure, Trouble, Write};
use crate::notice::Notice;
use crate::salvage::Salvaged;
use crate::user_file::{FileEdit, UserFile};
use crate::writes::{StorageChange, Writes};

#[derive(Default)]
pub(crate) struct HostQueue {
    pub(crate) commands: Vec<Command>,
    pub(crate) notices: Vec<Notice>,
    /// Each at most once, however many events ask for it in one update.
    pub(crate) cues: Vec<Cue>,
    pub(crate) writes: Writes,
    /// The id given to the most recent request.
    last_request: u64,
}

impl HostQueue {
    pub(crate) fn push(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub(crate) fn edit(&mut self, edit: FileEdit) {
        self.write(Write::Edit(edit));
    }

    pub(crate) fn write(&mut self, write: impl Into<Arc<Write>>) {
        let write = write.into();
        let id = self.new_request();
        self.writes.add(id, write.clone());
        self.push(Command::Write(id, write));
    }

    pub(crate) fn on_written(
        &mut self,
        id: RequestId,
        result: Result<(), StorageFailure>,
        now: Millis,
    ) {
        match result {
            Ok(()) => self.writes.on_written(id),
            Err(StorageFailure(cause)) => {
                let notice = self.writes.on_failed(id, cause, now);
                self.notices.extend(notice);
            }
        }
    }

    /// Gives the host again each write that has failed.
    pub(crate) fn retry_writes(&mut self) {
        for (id, write) in self.writes.take_retries() {
            self.push(Command::Write(id, write));
        }
    }

    /// Retries what is due, and returns whether storage has just recovered from a fault.
    pub(crate) fn tend_writes(&mut self, now: Millis) -> bool {
        if self.writes.is_retry_due(now) {
            self.retry_writes();
        }
        let change = self.writes.watch(now);
        match change {
            Some(StorageChange::Stuck) => self.notify(Notice::Trouble(Trouble::StorageStuck)),
            Some(StorageChange::Recovered) => self.notify(Notice::SavedAtLast),
            None => {}
        }
        change == Some(StorageChange::Recovered)
    }

    pub(crate) fn report_damage(&mut self, file: UserFile, cause: impl ToString) {
        self.notify(Notice::Trouble(Trouble::Unreadable {
            file: file.name().into(),
            cause: cause.to_string(),
        }));
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    pub(crate) fn play(&mut self, cue: Cue) {
        if !self.cues.contains(&cue) {
            self.cues.push(cue);
        }
    }

    pub(crate) fn copy(&mut self, text: String) {
        self.notify(Notice::Copied(text.clone()));
        self.push(Command::Copy(text));
    }

    pub(crate) fn new_request(&mut self) -> RequestId {
        self.last_request += 1;
        RequestId(self.last_request)
    }

    pub(crate) fn ask_bot(&mut self, lane: Lane, task: impl Into<Task>) -> RequestId {
        let id = self.new_request();
        let task = task.into();
        self.push(Command::AskBot(BotRequest { id, lane, task }));
        id
    }

    /// Parses a small file. Damage is reported, and costs only its own lines where it can.
    pub(crate) fn parse(&mut self, file: UserFile, text: &str) -> toml_edit::DocumentMut {
        let salvaged = Salvaged::from(text);
        if let Some(fault) = salvaged.faults.first() {
            self.report_damage(file, fault);
        }
        salvaged.document.into_mut()
    }
}
