use probus_ada_syntax::ast::{DeclarationKind, ExprKind};
use probus_ada_syntax::{CHAIN, Names, parse};
use probus_base::{Int, Sources, limits};

/// Each error as `line:column message`.
fn errors(text: &str) -> Vec<String> {
    let run = || {
        let mut sources = Sources::default();
        let (_, errors) = parse(sources.add("x", text), text, &mut Names::default());
        let located = errors.iter().map(|error| (sources.start(error.span), &error.message));
        located.map(|(at, message)| format!("{}:{} {message}", at.line, at.column)).collect()
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(limits::STACK_BYTES).spawn_scoped(scope, run).unwrap().join().unwrap()
    })
}

fn in_body(statements: &str) -> Vec<String> {
    errors(&format!("procedure P is\nbegin\n{statements}\nend P;"))
}

const GRAMMAR: &str = include_str!("grammar.ada");

#[test]
fn every_construct_parses_in_any_case_and_line_ending() {
    for text in [GRAMMAR.into(), GRAMMAR.to_uppercase(), GRAMMAR.replace('\n', "\r\n"), GRAMMAR.replace('\n', "\r")] {
        assert_eq!(errors(&text), [""; 0]);
    }
}

#[test]
fn a_truncated_or_damaged_file_gets_few_errors_and_no_panic() {
    let start = GRAMMAR.find("function Main").unwrap();
    for cut in 0..GRAMMAR.len() - 2 {
        assert!(cut <= start || !errors(&GRAMMAR[..cut]).is_empty(), "{cut}");
        assert!(errors(&format!("{}{}", &GRAMMAR[..cut], &GRAMMAR[cut + 1..])).len() < 30, "{cut}");
    }
}

#[test]
fn independent_errors_are_each_reported_once() {
    let text = "   X := 1\n   if A and B or C then\n      Y = 2;\n   end if;\n   while (Z loop\n      null;\n   \
                end loop;\n   Q (16#G#);";
    let expected = [
        "3:9 missing `;` after this",
        "4:15 `or` after `and` needs parentheses",
        "5:9 expected `:=`, found `=`",
        "7:13 expected `)`, found `loop`",
        "10:7 `G` is not a digit in base 16",
    ];
    assert_eq!(in_body(text), expected);
}

#[test]
fn end_names_must_match() {
    assert_eq!(errors("package A.B is end B;"), ["1:20 expected the name `A.B` after `end`"]);
    assert_eq!(in_body("L : loop null; end loop;"), ["3:24 expected the name `L` after `end`"]);
}

#[test]
fn integer_literals_have_their_values() {
    for (text, value) in [("1_000", 1000), ("16#fF#", 255), ("2#11#E2", 12), ("3e+2", 300), ("16#E#e1", 224)] {
        let (file, _) =
            parse(Default::default(), &format!("package P is N : constant := {text}; end;"), &mut Names::default());
        let DeclarationKind::Package(package) = &file.units[0].item.kind else { panic!() };
        let DeclarationKind::Number(_, number) = &package.visible[0].kind else { panic!() };
        assert!(matches!(&number.kind, ExprKind::Integer(found) if *found == Int::from(value)), "{text}");
    }
    assert_eq!(in_body("X := 1E999999999999;"), ["3:6 this number needs more than 65536 bits"]);
}

#[test]
fn depth_and_length_are_limited() {
    let nest = |open: &str, inner: &str, close: &str, n| format!("{}{inner}{}", open.repeat(n), close.repeat(n));
    assert_eq!(in_body(&format!("X := {};", nest("(", "1", ")", 900))), [""; 0]);
    assert_eq!(in_body(&format!("X := 1{};", " + A.B".repeat(CHAIN - 9))), [""; 0]);
    let refused = [
        (format!("X := {};", nest("(", "1", ")", 100_000)), "nested"),
        (nest("begin ", "null;", " end;", 100_000), "nested"),
        (format!("X := {};", nest("(if A then ", "1", ")", 100_000)), "nested"),
        (format!("X := 1{};", " + 1".repeat(100_000)), "chain"),
        (format!("X := A{};", ".B".repeat(100_000)), "chain"),
        (format!("X := {};", nest("(", "1", &format!("{})", "+1".repeat(1_000)), 100)), "chain"),
        (format!("if A then null;{} end if;", " elsif A then null;".repeat(100_000)), "chain"),
    ];
    for (text, word) in refused {
        let errors = in_body(&text);
        assert!(errors.len() == 1 && errors[0].contains(word), "{errors:?}");
    }
}
