//! `tilefall backup` and `tilefall restore`.

use std::fs;

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::formats::{home_with, v1_replays};
use crate::{assert_contains, replays, run, run_line};

const FILES: [&str; 3] = ["settings.toml", "accounts.toml", "mistakes.toml"];

/// All that the first release stored, and `backup.json` of it.
fn backed_up_home() -> TempDir {
    let home = home_with(&FILES);
    let folder = home.path().join("replays");
    fs::create_dir(&folder).unwrap();
    for replay in v1_replays() {
        fs::copy(&replay, folder.join(replay.file_name().unwrap())).unwrap();
    }
    run_line(home.path(), "backup backup.json").succeeded();
    home
}

#[test]
fn a_new_home_gets_every_file_byte_for_byte_and_only_once() {
    let old = backed_up_home();
    let new = tempdir().unwrap();
    let backup = old.path().join("backup.json");
    let restore = || run(new.path(), &["restore", backup.to_str().unwrap(), "--json"]).succeeded();

    let games = v1_replays().len();
    assert_eq!(restore().json()["added"], games);
    assert_eq!(
        restore().json(),
        json!({"added": 0, "present": games, "files": [], "damaged": [], "other_accounts": []})
    );
    let small_files = FILES.map(|name| old.path().join(name));
    for path in replays(old.path()).iter().chain(&small_files) {
        let copy = new.path().join(path.strip_prefix(old.path()).unwrap());
        assert_eq!(fs::read(copy).unwrap(), fs::read(path).unwrap(), "{path:?}");
    }
}

#[test]
fn a_backup_replaces_no_file() {
    let home = backed_up_home();
    let output = run_line(home.path(), "backup settings.toml");
    assert_eq!(output.status, 1);
    assert_contains(&output.stderr, "already there");
}

#[test]
#[cfg(unix)]
fn only_its_owner_can_read_a_backup() {
    use std::os::unix::fs::PermissionsExt;

    let home = backed_up_home();
    let metadata = fs::metadata(home.path().join("backup.json")).unwrap();
    assert_eq!(metadata.permissions().mode() & 0o077, 0);
}

#[test]
fn a_replay_is_no_backup() {
    let home = backed_up_home();
    let output = run_line(home.path(), "restore replays/blocks-dig.json");
    assert_eq!(output.status, 1);
    assert_contains(&output.stderr, "no tilefall backup");
}
