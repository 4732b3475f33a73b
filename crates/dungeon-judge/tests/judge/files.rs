//! Case files and transcripts: as stored by the first release, as people save them, and broken.
//!
//! The files in `tests/stored/` are a promise to users. A change that needs them edited is a bug.

use dungeon_judge::{Case, FullGuess, Referee, Review, Transcript};
use dungeon_model::{Base, Feedback, QueryLimit, Secret};

const CASE: &str = include_str!("../stored/seed-7.txt");
const GAME: &str = include_str!("../stored/seed-7.interaction");

fn case(seed: u64) -> Case {
    Case::from_seed(QueryLimit::HARDEST, seed)
}

/// The same text as editors, shells and web pages pass it on.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut files = vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into_bytes(),
        text.trim_end().into(),
    ];
    let changes = [
        ("\n", "\r"),
        ("\n", " \n\n\t"),
        (" ", "\t"),
        (" ", "  "),
        (" ", "\u{a0}"),
        (" ", "\u{3000}"),
    ];
    files.extend(changes.map(|(from, to)| text.replace(from, to).into_bytes()));
    files
}

/// The stored game, with line `number` replaced.
fn game_with(number: usize, text: &str) -> String {
    let line = |(at, line)| format!("{}\n", if at == number { text } else { line });
    (1..).zip(GAME.lines()).map(line).collect()
}

fn game_up_to(lines: usize) -> String {
    GAME.split_inclusive('\n').take(lines).collect()
}

fn review(text: &str, case: Option<&Case>) -> Review {
    Review::new(text.as_bytes(), case.map(Case::secret)).unwrap()
}

#[test]
fn a_seed_means_the_stored_case() {
    assert_eq!(case(7).to_string(), CASE);
    assert_eq!(case(u64::MAX).to_string(), include_str!("../stored/seed-max.txt"));
}

#[test]
fn the_contest_is_36_cases_on_consecutive_seeds() {
    let cases = Case::contest(u64::MAX - 1);
    let limits: Vec<u32> = cases.iter().map(|case| case.limit().get()).collect();
    assert_eq!(limits, [[5500; 6], [2000; 6], [750; 6], [600; 6], [450; 6], [450; 6]].concat());
    assert_eq!(cases[1].secret(), case(u64::MAX).secret());
    assert_eq!(cases[9].secret(), case(7).secret());
}

#[test]
fn a_case_reads_the_same_however_it_is_saved() {
    let (limit, codes) = CASE.split_once('\n').unwrap();
    let numbers: Vec<u8> = codes.split_whitespace().map(|code| code.parse().unwrap()).collect();
    let layouts = [
        CASE.to_owned(),
        CASE.replace(' ', "\n"),
        CASE.replace('\n', " "),
        CASE.replace(' ', ";"),
        format!("{limit},,,\n{}", codes.replace(' ', ",")),
        format!("\"{limit}\"\n\"{}\"", codes.trim().replace(' ', "\",\"")),
        format!("{limit}\n{numbers:?}"),
        CASE.replace([' ', '\n'], ".0\n"),
        CASE.replace([' ', '\n'], ".00\n"),
        CASE.replace([' ', '\n'], ".000\n"),
        CASE.replace([' ', '\n'], ".000000\n"),
        CASE.replace([' ', '\n'], ".00E+00\n"),
    ];
    for file in layouts.iter().flat_map(|layout| as_saved(layout)) {
        assert_eq!(Case::parse(&file), Ok(case(7)), "{}", file.escape_ascii());
    }
}

#[test]
fn a_bad_case_names_the_line_and_the_cause() {
    let column =
        |codes: std::ops::Range<u8>| codes.map(|code| format!("{code}\r\n")).collect::<String>();
    for (text, message) in [
        (" \n\n".to_owned(), "line 1: the file is empty: a case is Q, then 100 codes"),
        ("\n450\n".to_owned(), "line 2: expected 100 codes after Q = 450, found 0"),
        (format!("450\n{}", column(0..99)), "line 100: expected 100 codes after Q = 450, found 99"),
        (
            format!("9\n{}1\n2", column(0..100)),
            "line 102: expected 100 codes after Q = 9, found 102",
        ),
        (
            format!("450\n7\n{}", column(1..100)),
            "line 9: duplicate code: slots 1 and 8 both hold 07",
        ),
        (format!("450\n{}", column(1..101)), "line 101: `100` is not a code from 00 to 99"),
        ("450\n7.5e+00".to_owned(), "line 2: `7.5e+00` is not a code from 00 to 99"),
        (
            CASE.replace("450", "2.000"),
            "line 1: the limit Q: `2.000` is not a number made of the digits 0-9",
        ),
        ("450\n+7".to_owned(), "line 2: `+7` is not a code from 00 to 99"),
        ("450\n\u{1b}c".to_owned(), "line 2: `\\u{1b}c` is not a code from 00 to 99"),
        (CASE.replace("450", "2,000"), "line 1: `000` is not a code from 00 to 99"),
        (
            CASE.replace("450", "0"),
            "line 1: the limit Q: Q is 0, but a game needs at least 1 query",
        ),
        (CASE.replace("450", "100001"), "line 1: the limit Q: 100001 is more than 100000"),
        (CASE.to_owned() + &" ".repeat(1 << 16), "line 3: the file is larger than 65536 bytes"),
    ] {
        assert_eq!(Case::parse(text.as_bytes()).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_referee_writes_the_stored_transcript() {
    let stored = Transcript::parse(GAME.as_bytes()).unwrap();
    let mut referee = Referee::from(&case(7));
    for (query, feedback) in stored.exchanges() {
        assert_eq!(referee.answer(query.clone()).unwrap(), *feedback);
    }
    assert_eq!(referee.transcript().to_string(), GAME);
}

#[test]
fn a_transcript_reads_the_same_however_it_is_saved() {
    let lines: Vec<&str> = GAME.lines().collect();
    let batched = [0, 1, 3, 2, 4, 5, 6].map(|index| lines[index]).join("\n");
    let layouts = [GAME.to_owned(), GAME.replace('<', "< ").replace('>', "> "), batched];
    for file in layouts.iter().flat_map(|layout| as_saved(layout)) {
        assert_eq!(Transcript::parse(&file).unwrap().to_string(), GAME, "{}", file.escape_ascii());
    }
}

#[test]
fn a_bad_transcript_names_the_first_bad_line() {
    let guesses = |count| format!(">{}", "0? ".repeat(count));
    for (text, message) in [
        (String::new(), "line 1: the file is empty"),
        (CASE.to_owned(), "line 1: expected the judge's Q, such as `<450`, found `450`"),
        (game_with(2, &guesses(81)), "line 2: query 1: expected 100 guesses, found 81"),
        (game_with(2, &guesses(2000)), "line 2: the line is longer than 4096 bytes"),
        (game_with(4, "<1 2 97"), "line 4: expected query 2, found a line of the judge's"),
        (game_with(4, "debug"), "line 4: `debug` starts with neither `<` (judge) nor `>` (player)"),
        (game_with(3, "<9 1 0"), "line 3: feedback to query 1: the counts add up to 10, not 100"),
        (
            game_with(3, "<99 0 1"),
            "line 3: feedback to query 1: the query cannot produce these counts",
        ),
        (game_with(1, "<2"), "line 7: feedback to query 3: past the limit of Q = 2"),
        (GAME.repeat(2), "line 8: the game was already won at query 3"),
    ] {
        assert_eq!(Transcript::parse(text.as_bytes()).unwrap_err().to_string(), message);
    }
    let error = Transcript::parse(&vec![b'0'; Transcript::MAX_BYTES + 1]).unwrap_err();
    assert_eq!(error.to_string(), "line 1: the file is larger than 67108864 bytes");
}

#[test]
fn a_wrong_score_shows_once_the_secret_is_known() {
    let lie = game_with(3, "<100 0 0");
    let right = &GAME.lines().nth(2).unwrap()[1..];
    assert_eq!(
        review(&lie, None).error.unwrap().to_string(),
        format!("line 3: query 1 is wrongly scored `100 0 0`: the winning query gives `{right}`")
    );

    let lost: String = lie.split_inclusive('\n').take(5).collect();
    assert_eq!(review(&lost, None).error, None);
    assert_eq!(review(&lost, Some(&case(7))).error.unwrap().line(), 3);
    assert_eq!(review(&(lost + "junk"), Some(&case(7))).error.unwrap().line(), 3);
}

#[test]
fn the_game_before_a_malformed_line_is_kept() {
    let review = review(&game_with(6, ">oops"), None);
    assert_eq!((review.transcript.queries(), review.error.unwrap().line()), (2, 6));
}

#[test]
fn a_last_query_without_feedback_wins_only_if_it_is_known_to_be_the_secret() {
    let ending = |game: &str, case: Option<&Case>| {
        let review = review(game, case);
        (review.winning_query, review.undecided_query)
    };
    assert_eq!(ending(GAME, None), (Some(3), None));
    assert_eq!(ending(&game_up_to(6), Some(&case(7))), (Some(3), None));
    assert_eq!(ending(&game_up_to(6), None), (None, Some(3)));
    assert_eq!(review(&game_up_to(6), None).secret, None);
    assert_eq!(ending("<9\n>11 00 10 ??\n<1 0 3\n>11 00 10 01\n", None), (Some(2), None));

    assert_eq!(ending(&game_up_to(4), Some(&case(7))), (None, None));
    assert_eq!(ending(&game_up_to(6).replace("<450", "<2"), None), (None, None));
    let repeated = game_up_to(5) + GAME.lines().nth(3).unwrap();
    assert_eq!(ending(&repeated, None), (None, None));
}

#[test]
fn lost_games_of_every_base_read_back() {
    for base in Base::all() {
        let secret = Secret::from_seed(base, 1);
        let mut codes = secret.codes().to_vec();
        codes.rotate_left(1);
        let wrong = Secret::new(base, codes).unwrap().to_query();
        let mut referee = Referee::new(secret, QueryLimit::new(1).unwrap());
        assert!(matches!(referee.answer(wrong.clone()), Ok(Feedback { p2: 0, .. })));
        referee.answer(wrong).unwrap_err();
        let text = referee.transcript().to_string();
        assert_eq!(&Transcript::parse(text.as_bytes()).unwrap(), referee.transcript());
    }
}

#[test]
fn a_case_of_every_base_reads_back() {
    for base in Base::all() {
        let case = Case::new(QueryLimit::HARDEST, Secret::from_seed(base, 1));
        for file in as_saved(&case.to_string()) {
            assert_eq!(Case::parse(&file).as_ref(), Ok(&case));
        }
    }
}

#[test]
fn a_case_that_was_cut_short_is_not_taken_for_a_smaller_one() {
    let cut = &CASE[.."450\n".len() + 81 * "07 ".len()];
    assert_eq!(
        Case::parse(cut.as_bytes()).unwrap_err().to_string(),
        "line 2: 81 codes, not 100, make a case in base 9, but slot 2 has a digit outside base 9"
    );
}

#[test]
fn a_first_query_in_the_wrong_base_is_as_malformed_in_the_transcript() {
    for (ours, theirs) in Base::all().flat_map(|ours| Base::all().map(move |theirs| (ours, theirs)))
    {
        let mut referee = Referee::new(Secret::from_seed(ours, 0), QueryLimit::HARDEST);
        let line = Secret::from_seed(theirs, 1).to_query().to_string();
        let Err(fault) = referee.respond(Some(line.as_bytes())) else { continue };
        for file in as_saved(&referee.transcript().to_string()) {
            let review = Review::new(&file, None).unwrap();
            assert_eq!((review.is_won(), review.transcript.base()), (false, ours));
            assert!(review.error.unwrap().to_string().ends_with(&fault.to_string()));
        }
    }
}

#[test]
fn a_malformed_line_of_any_bytes_has_the_same_fault_in_the_transcript() {
    let every_byte = (0..=u8::MAX).filter(|&byte| byte != b'\n').map(|byte| vec![b'x', byte, b'y']);
    let others = [r"\0", r"\u{0}", r"a\", "é", "0\u{a0}0", "\u{feff}00"].map(Vec::from);
    for line in every_byte.chain(others).chain([vec![0x1b; 4096]]) {
        let mut referee = Referee::from(&case(0));
        let fault = referee.respond(Some(&line)).unwrap_err();
        let text = referee.transcript().to_string();
        assert!(text.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)), "{text}");
        let error = review(&text, None).error.unwrap();
        assert_eq!(error.to_string(), format!("line 2: {fault}"));
    }
}

#[test]
fn a_transcript_with_an_error_proves_no_win() {
    for (game, is_won, is_wrongly_scored) in [
        (GAME.to_owned(), true, false),
        (game_up_to(6), true, false),
        (game_with(3, "<100 0 0"), false, true),
        (game_up_to(6) + "junk", false, false),
        (GAME.to_owned() + "junk", false, false),
    ] {
        let review = review(&game, Some(&case(7)));
        assert_eq!((review.is_won(), review.is_wrongly_scored()), (is_won, is_wrongly_scored));
        assert_eq!(review.wrongly_scored_query, is_wrongly_scored.then_some(1));
    }
}

#[test]
fn a_secret_does_not_override_the_base_that_a_transcript_states() {
    let game = format!("<450\n# base 3\n>{}", case(7).secret());
    let error = Review::new(game.as_bytes(), Some(case(7).secret())).unwrap_err();
    assert_eq!(error.to_string(), "line 1: the game is in base 3, but the secret in base 10");
}

#[test]
fn a_query_keeps_its_number_when_an_earlier_reply_is_missing() {
    let review = review("<9\n>0? ?? ?? ??\n<4 0 0\n>?1 ?? ?? ??\n>11 00 10 01\n<0 0 4\n", None);
    assert!(review.error.is_some());
    assert_eq!(FullGuess::last(&review.transcript).unwrap().query, 3);
}
