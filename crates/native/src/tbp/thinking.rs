//! Gives an outside bot its time for a move.

use std::process::Child;
use std::thread;
use std::time::{Duration, Instant};

/// On a busy machine, we wait up to so many times the CPU time that a bot is due.
const PATIENCE: u32 = 4;
/// A bot that has used less than one part in so many of a wait is not thinking.
const IDLE_SHARE: u32 = 20;
/// A bot that lacks less CPU time than this is not waited for again.
const SHORTEST_WAIT: Duration = Duration::from_micros(500);

/// Returns once a bot has had so much CPU time, however busy the machine is. One that is not
/// thinking gets that much wall time, as does any where the system does not tell.
pub(super) fn let_think(bot: &Child, time: Duration) {
    let deadline = Instant::now() + PATIENCE * time;
    let Some(at_start) = cpu_time(bot) else {
        return thread::sleep(time);
    };
    let mut used = Duration::ZERO;
    while used + SHORTEST_WAIT < time && Instant::now() < deadline {
        let wait = time - used;
        thread::sleep(wait);
        let used_before = used;
        used = cpu_time(bot).map_or(time, |total| total.saturating_sub(at_start));
        let is_idle = used <= used_before + wait / IDLE_SHARE;
        if is_idle && used < time / PATIENCE {
            return;
        }
    }
    thread::sleep(time.saturating_sub(used).min(SHORTEST_WAIT));
}

/// The CPU time of all of a process's threads.
#[cfg(target_os = "linux")]
fn cpu_time(process: &Child) -> Option<Duration> {
    let pid = nix::unistd::Pid::from_raw(i32::try_from(process.id()).ok()?);
    let clock = nix::time::clock_getcpuclockid(pid).ok()?;
    Some(clock.now().ok()?.into())
}

#[cfg(not(target_os = "linux"))]
fn cpu_time(_: &Child) -> Option<Duration> {
    None
}
