//! Positions among other text: sentences, Markdown, HTML and wrapped lines.

use proptest::prelude::*;
use tilefall_rules::{Position, Replay};

use crate::positions::{positions, shown};
use crate::script::fixed_cases;

const FUMEN: &str = "https://fumen.zui.jp/?v115@bhI8KeAgH";
const PUYOP: &str = "https://www.puyop.com/s/9ai";
const NEXUS: &str = "https://puyonexus.com/chainsim/?w=6&h=12&chain=444500";
const PNDSNG: &str = "https://www.pndsng.com/puyo/index.html?a72b3ecg";
const ISHIKAWA: &str = "https://ishikawapuyo.net/simu/pn.html?9ai_01__u01";
const CODE: &str = "lines@4x4-l1234";

const LINKS: [(&str, &str); 6] = [
    (FUMEN, "#########."),
    (PUYOP, "RRRGGG"),
    (NEXUS, "RRRB.."),
    (PNDSNG, "RRRGBO"),
    (ISHIKAWA, "RRRGGG queue: RR"),
    (CODE, ".... .... .... 1234"),
];

#[test]
fn a_link_is_found_among_other_text() {
    for frame in [
        "LINK",
        "LINK ok",
        "LINK.",
        "Is it LINK?",
        "look at LINK and tell me",
        "first line\nLINK, then the rest",
        "[this](LINK).",
        "[LINK](LINK)",
        "**LINK**",
        "_LINK_",
        "||LINK||",
        "`LINK`",
        "(see LINK)",
        "<fumen>LINK</fumen>",
        "[url]LINK[/url]",
        "[url=LINK]GTR[/url]",
        "LINK\n09:30 Ana",
        "ask bob115@example.org, or see https://example.org/simu/x and LINK",
        "<a href=\"LINK\">LINK</a>",
        "&lt;LINK&gt;",
        "これLINKを見て",
        "> LINK\n\nWhy?",
        "write to bob123@example.org about LINK",
    ] {
        for (link, board) in LINKS {
            let text = frame.replace("LINK", link);
            assert_eq!(shown(&text), board, "{text}");
        }
    }
}

#[test]
fn a_word_on_the_line_after_a_short_link_is_no_part_of_it() {
    assert_eq!(shown(&format!("{PUYOP}\nok")), "RRRGGG");
}

#[test]
fn escapes_are_undone() {
    assert_eq!(shown(&NEXUS.replace('&', "&amp;")), "RRRB..");
    assert_eq!(shown(&NEXUS.replace('&', "&amp;amp;")), "RRRB..");
    assert_eq!(shown(&ISHIKAWA.replace('_', "\\_")), "RRRGGG queue: RR");
    assert_eq!(shown("v115@bhI8\u{200b}Ke<wbr>AgH"), "#########.");
}

#[test]
fn a_fumen_opens_wherever_it_is_wrapped() {
    for at in 1..FUMEN.len() {
        let (head, tail) = FUMEN.split_at(at);
        let text = format!("> look at {head}\r\n> {tail} please");
        assert_eq!(shown(&text), "#########.", "{text}");
    }
}

#[test]
fn a_long_puyop_link_opens_when_it_is_wrapped() {
    let link = format!(
        "https://www.puyop.com/s/pg0ra09i0_{}",
        "0a1i6q7y".repeat(12)
    );
    let whole = Position::read(&link, None).unwrap();
    for width in [24, 40, 60, 72] {
        let lines: Vec<_> = link.as_bytes().chunks(width).collect();
        for gap in [
            "\n",
            "\r\n",
            "\n> ",
            "<br>",
            "<br>\n",
            "\\\n",
            "\n// ",
            " │\n│ ",
        ] {
            let wrapped = String::from_utf8(lines.join(gap.as_bytes())).unwrap();
            let read = Position::read(&format!("{wrapped} ok"), None);
            assert_eq!(read.as_ref(), Ok(&whole), "{wrapped}");
        }
    }
}

#[test]
fn a_word_that_may_be_the_end_of_a_link_is_refused_as_two_readings() {
    for text in [
        "https://www.puyop.com/s/9ai 10 puyos",
        "https://www.puyop.com/s/9ai9ai9ai9ai9ai9ai\nok",
        // The word is a whole page: a field of I, and an action.
        "v115@vhAAgH\nflush",
        "RRGG..\ngroggy",
        "#########.\nqueue: TI list",
    ] {
        assert!(shown(text).contains("two readings"), "{}", shown(text));
    }
}

#[test]
fn of_two_links_it_says_that_there_are_two() {
    for gap in [" ", "\n", " or ", ", "] {
        for (other, _) in &LINKS[1..] {
            let text = format!("{FUMEN}{gap}{other}");
            assert!(shown(&text).contains("two links"), "{text}");
        }
    }
}

#[test]
fn the_shortened_label_of_a_link_is_not_read() {
    assert!(shown("puyop.com/s/9ai9…").contains("cut short"));
    assert!(shown("puyop.com/s/9ai9...").contains("cut short"));
    let labelled = format!("<a href='{PUYOP}'>puyop.com/s/9a...</a>");
    assert_eq!(shown(&labelled), "RRRGGG");
}

#[test]
fn a_wrapped_fumen_that_has_lost_its_end_is_refused() {
    let text = "v115@bhI8KeAgH\nbhA8DeF8Je";
    assert!(Position::read(text, None).is_err());
}

#[test]
fn a_fumen_whose_last_run_is_one_cell_too_long_is_read() {
    assert_eq!(shown("v115@bhA8DeF8JeAgH"), "#....#####");
}

#[test]
fn an_ishikawa_goal_may_have_a_fourth_digit() {
    let read = |goal| {
        let link = format!("https://ishikawapuyo.net/simu/pn.html?19_01__{goal}");
        Position::read(&link, None).unwrap()
    };
    assert_eq!(read("u016"), read("u01"));
}

#[test]
fn a_pndsng_link_needs_all_of_its_cells() {
    assert!(shown(&PNDSNG.replace("ecg", "ec")).contains("77 of 78"));
    assert!(shown(&PNDSNG.replace("a72", "a99999999999999999999")).contains("more than"));
}

#[test]
fn the_field_file_of_solution_finder_is_read() {
    assert_eq!(
        shown("2\nXXX____XXX\nXXXX__XXXX\n"),
        "###....### ####..####"
    );
}

#[test]
fn a_board_may_be_quoted_introduced_or_drawn_with_spaces() {
    for text in [
        "> XXX____XXX",
        "My board:\nXXX____XXX",
        "|XXX    XXX|",
        "XXX    XXX",
    ] {
        assert_eq!(shown(text), "###....###", "{text}");
    }
}

#[test]
fn x_is_nuisance_in_chains() {
    assert_eq!(shown("RRXx.."), "RROO..");
}

#[test]
fn a_board_may_be_in_a_code_fence() {
    for text in ["```text\nRRG...\n```", "```RRG...```", "`RRG...`"] {
        assert_eq!(shown(text), "RRG...", "{text}");
    }
}

#[test]
fn a_comment_may_hold_a_link_or_an_escape() {
    for comment in [FUMEN, "115@", "https://example.org", "100%25"] {
        let position = Position::read(&format!("RRG...\ncomment: {comment}"), None).unwrap();
        assert_eq!(position.pages()[0].remark(), comment);
    }
}

#[test]
fn other_text_is_said_to_be_no_position() {
    let png = "\u{fffd}PNG\r\n\u{1a}\n\0\0\0\rIHDR\0\u{fffd}646@x\n....\nIEND";
    for text in ["hello world", "hello", "Dear all,\nhow are you?", png] {
        let error = shown(text);
        assert!(error.contains("no position or replay"), "{error}");
        assert!(error.contains("a fumen"), "{error}");
    }
}

#[test]
fn a_game_with_more_pages_than_the_limit_is_refused() {
    // Each piece is a full row, which falls, locks and clears by itself.
    let replay = r####"{"version": 1, "game": "blocks", "mode": "endless", "seed": 1,
        "inputs": [], "end_ms": 604800000, "rules": {"width": 64, "height": 64, "hidden_rows": 64,
        "row_us": [1], "lock_delay_ms": 1, "pieces": [PIECES]}}"####;
    let pieces = ('A'..='H').zip((-28..).step_by(8)).map(|(name, x)| {
        format!(r####"{{"name": "{name}", "turns": [["ROW"]], "offset": [{x}, 0]}}"####)
    });
    let pieces: Vec<String> = pieces.collect();
    let replay = replay.replace("PIECES", &pieces.join(","));
    let replay = Replay::from_json(&replay.replace("ROW", &"#".repeat(8))).unwrap();
    let error = Position::of_replay(replay).unwrap_err();
    assert!(error.to_string().contains("256 MiB"), "{error}");
}

/// Words of a chat, among them ones that are spelt with the letters of cells or of a link.
const WORDS: &str = "ok I a is it to so list lost groggy go by pro look at this and tell me what \
                     do you think? Thanks! lol flush flame GTR TSD PC B2B 2nd 10 3 4-wide 1v1 \
                     0815 20261229 09:30 T-spin YouTube don't (really) e.g. w/ - ... :) да 見て";

fn words() -> impl Strategy<Value = String> {
    let all: Vec<&str> = WORDS.split(' ').collect();
    let words = prop::collection::vec(prop::sample::select(all), 0..4);
    words.prop_map(|words| words.join(" "))
}

fn gaps() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&[" ", "\n", "\r\n\r\n"][..])
}

proptest! {
    #![proptest_config(fixed_cases(2000, 12))]

    #[test]
    fn a_link_among_words_reads_back_the_same_or_is_refused(
        position in positions(),
        before in words(),
        after in words(),
        gaps in [gaps(), gaps()],
        stop in "[.,!?)]?",
    ) {
        let link = position.to_link().unwrap();
        let text = format!("{before}{}{link}{stop}{}{after}", gaps[0], gaps[1]);
        if let Ok(read) = Position::read(&text, None) {
            prop_assert_eq!(read, Position::read(&link, None).unwrap(), "{}", text);
        }
    }

    #[test]
    fn a_board_among_words_reads_back_the_same_or_is_refused(
        position in positions(),
        before in words(),
        after in words(),
        gaps in [gaps(), gaps()],
    ) {
        let board = position.pages()[0].to_text(position.game());
        let text = format!("{before}{}{board}{}{after}", gaps[0], gaps[1]);
        if let Ok(read) = Position::read(&text, None) {
            prop_assert_eq!(read, position, "{}", text);
        }
    }
}
