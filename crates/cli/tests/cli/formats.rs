//! What version 1 stored still opens, whole.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};

use crate::{replays, run};

fn v1() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/v1")
}

fn home_with(files: &[&str]) -> TempDir {
    let home = tempdir().unwrap();
    files
        .iter()
        .for_each(|name| _ = fs::copy(v1().join(name), home.path().join(name)).unwrap());
    home
}

#[test]
fn every_mode_and_match_ends_as_it_did() {
    let mut files = replays(&v1());
    files.sort();
    let names = files.iter().map(|file| file.to_str().unwrap());
    let (status, out, errors) = run(
        home_with(&[]).path(),
        &Vec::from_iter(["verify", "--json"].into_iter().chain(names)),
    );
    assert_eq!((status, errors.as_str(), out.lines().count()), (0, "", 24));
    for (now, then) in out.lines().zip(
        fs::read_to_string(v1().join("results.jsonl"))
            .unwrap()
            .lines(),
    ) {
        let [now, then] =
            [now, then].map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        then.as_object()
            .unwrap()
            .iter()
            .for_each(|(field, value)| assert_eq!(&now[field], value, "{field} of {then}"));
    }
}

/// A replay that a person wrote holds no rules, so it depends on the mode as it is built in.
#[test]
fn every_mode_has_the_rules_that_it_had() {
    for file in replays(&v1()) {
        let replay =
            tilefall_rules::Replay::from_json(&fs::read_to_string(&file).unwrap()).unwrap();
        assert!(replay.setup().rules().is_standard(), "{}", file.display());
    }
}

#[cfg(unix)]
#[test]
fn settings_and_mistakes_open() {
    let home = home_with(&["settings.toml", "mistakes.toml"]);
    let mut pty = crate::pty::Pty::start(home.path(), "play blocks practice");
    pty.sees("Práctica").send("jfi\x03").ends();
    assert!(!String::from_utf8_lossy(&pty.bytes).contains("settings.toml"));
    let saved = fs::read_to_string(&replays(home.path())[0]).unwrap();
    for part in [
        "\"left\"",
        "\"cw\"",
        "\"hard\"",
        r#""das_ms":101,"arr_ms":7,"dcd_ms":13,"sdf":35"#,
    ] {
        assert!(saved.contains(part), "{part} in {saved}");
    }
    let mut pty = crate::pty::Pty::start(home.path(), "play --lang en");
    pty.sees("Mistakes")
        .send("\x1b[F\x1b[D\x1b[D\x1b[D\x1b[D\r")
        .sees("Blocks · Practice · #5");
    pty.sees("Chains · Practice")
        .sees("Lines · 98")
        .send("\r")
        .sees("Find a better move");
}

#[cfg(all(target_os = "linux", feature = "server"))]
#[test]
fn a_server_s_database_and_its_player_s_token_open() {
    use tilefall_referee::GameStart;
    use tilefall_rules::GameKind;

    let home = home_with(&["server.db"]);
    let host = crate::host::Host::start_in(home, "--listen 127.0.0.1:0");
    let (_, page) = host.get("leaderboards/blocks/marathon");
    assert_eq!(
        (&page["entries"][0]["name"], &page["entries"][0]["score"]),
        (&"Ana".into(), &38.into())
    );
    for id in [
        page["entries"][0]["replay"].as_str().unwrap(),
        "20261225-101454-blocks-versus-e525d0857a0b",
        "ff4eca93521937c1",
    ] {
        let replay = host.get(&format!("replays/{id}")).1.to_string();
        tilefall_rules::Replay::from_json(&replay)
            .unwrap()
            .verify()
            .unwrap();
    }
    let accounts = fs::read_to_string(v1().join("accounts.toml")).unwrap();
    let token = accounts.split('"').nth_back(1).unwrap();
    let GameStart::View { visible, .. } =
        host.client(token).enter(GameKind::Lines, "classic").dealt()
    else {
        panic!()
    };
    assert_eq!(
        visible.board.to_text().concat(),
        ".2.............5........4..7..........7.........................................."
    );

    let client = home_with(&[]);
    fs::write(
        client.path().join("accounts.toml"),
        accounts.replace("127.0.0.1:7878", &host.address),
    )
    .unwrap();
    crate::pty::Pty::start(client.path(), &format!("join {}", host.address)).sees("Online · Ana");
}
