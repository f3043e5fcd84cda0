//! The games in a real window, with real keys, clicks and sound.

use std::io::Read;
use std::process::Stdio;

use crate::desktop::{Desktop, Process, until};
use crate::{run, verified};

#[test]
fn without_a_display_one_line_says_what_to_do() {
    let (status, _, errors) = run(tempfile::tempdir().unwrap().path(), &["play", "--window"]);
    assert!(
        status == 1 && errors.lines().count() == 1 && errors.contains("window"),
        "{errors}"
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa"]
fn each_game_is_played_and_opengl_draws_what_the_software_renderer_does() {
    // Clicking every cell of Lines in turn picks up each ball and puts it in the next free cell.
    let clicks = (0..81).map(|i| {
        format!(
            "mousemove {} {} click --delay 0 1",
            276 + i % 9 * 51,
            102 + i / 9 * 51
        )
    });
    let clicks = clicks.collect::<Vec<_>>().join(" ");
    let games = [
        (
            "blocks practice",
            "key Home space x End space c z space",
            "pieces",
        ),
        (
            "chains practice",
            "key Home space sleep 1.5 key x End space",
            "pairs",
        ),
        (
            "lines practice",
            &format!("{clicks} sleep 2 key Escape"),
            "turns",
        ),
    ];
    for (game, events, moves) in games {
        let [gl, software] = ["gl", "software"].map(|renderer| {
            let desktop = Desktop::start();
            let mut game = desktop.play(&format!("{game} --seed 3"), renderer);
            desktop.xdotool(events);
            let picture = desktop.still_picture();
            assert!(game.end() && verified(desktop.home())[moves].as_u64() >= Some(2));
            picture
        });
        let apart = gl
            .iter()
            .zip(&software)
            .filter(|(a, b)| a.abs_diff(**b) > 6)
            .count();
        assert!(
            gl.len() == 960 * 640 * 3 && apart < gl.len() / 2000,
            "{game}: {apart} values differ"
        );
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa"]
fn a_held_key_reaches_the_wall_through_a_turn() {
    let desktop = Desktop::start();
    let mut game = desktop.play("blocks practice --seed 3", "");
    desktop.xdotool("keydown Left key x sleep 1 keyup Left");
    desktop.still_picture();
    assert!(game.end());
    assert!(
        verified(desktop.home())["falling"]
            .as_array()
            .unwrap()
            .iter()
            .any(|cell| cell[0] == 0)
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and PulseAudio"]
fn a_move_is_heard_at_the_sound_server() {
    let desktop = Desktop::start();
    let socket = format!(
        "module-native-protocol-unix auth-anonymous=1 socket={}",
        desktop.sound_socket().display()
    );
    let arguments = [
        "-n",
        "--exit-idle-time=-1",
        "--use-pid-file=false",
        "-L",
        &socket,
        "-L",
        "module-null-sink sink_name=nothing",
    ];
    let _server = Process::spawn(
        desktop
            .command("pulseaudio")
            .args(arguments)
            .stderr(Stdio::null()),
    );
    until(|| {
        desktop
            .command("pactl")
            .args(["get-sink-mute", "nothing"])
            .output()
            .unwrap()
            .status
            .success()
    });
    // This seed does not begin with an O, which cannot turn.
    let _game = desktop.play("blocks practice --seed 3", "software");
    let arguments = [
        "--device=nothing.monitor",
        "--format=s16le",
        "--channels=1",
        "--latency-msec=20",
    ];
    let mut recorder = Process::spawn(
        desktop
            .command("parec")
            .args(arguments)
            .stdout(Stdio::piped()),
    );
    let (mut recording, mut bytes) = (recorder.0.stdout.take().unwrap(), [0; 16_384]);
    let mut loudest = || {
        recording.read_exact(&mut bytes).unwrap();
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| i16::from_le_bytes(pair))
            .max()
    };
    assert_eq!(loudest(), Some(0));
    until(|| {
        desktop.xdotool("key x");
        loudest() > Some(500)
    });
}
