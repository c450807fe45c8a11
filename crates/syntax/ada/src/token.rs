//! The kinds of token, and how messages spell them.

use logos::Logos;

macro_rules! tokens {
    (delimiters { $($delimiter:ident $mark:tt)* } reserved { $($word:ident $text:literal)* }) => {
        #[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
        #[logos(skip r"[ \t\r\n\x0B\x0C\x1A]+")]
        #[logos(skip r"--[^\r\n]*")]
        pub enum Kind {
            #[regex(r"[a-zA-Z\u{80}-\u{10FFFF}][a-zA-Z0-9_\u{80}-\u{10FFFF}]*")]
            Identifier,
            /// The lexer takes the rest of a number or a string by hand, to say what is wrong with a bad one.
            #[regex("[0-9]")]
            Number,
            #[token("\"")]
            String,
            Character,
            Eof,
            $(#[token($mark)] $delimiter,)*
            $($word,)*
        }

        impl Kind {
            pub fn reserved(lower_case: &str) -> Option<Kind> {
                match lower_case {
                    $($text => Some(Kind::$word),)*
                    _ => None,
                }
            }

            pub fn is_reserved(self) -> bool {
                matches!(self, $(Kind::$word)|*)
            }

            pub fn describe(self) -> &'static str {
                match self {
                    Kind::Identifier => "a name",
                    Kind::Number => "a number",
                    Kind::String => "a string",
                    Kind::Character => "a character literal",
                    Kind::Eof => "the end of the file",
                    $(Kind::$delimiter => concat!("`", $mark, "`"),)*
                    $(Kind::$word => concat!("`", $text, "`"),)*
                }
            }
        }
    };
}

tokens! {
    delimiters {
        Ampersand "&" Tick "'" Open "(" Close ")" OpenSquare "[" CloseSquare "]" Star "*" Plus "+" Comma ","
        Minus "-" Dot "." Slash "/" Colon ":" Semicolon ";" Less "<" Equal "=" Greater ">" Bar "|" Target "@"
        Arrow "=>" Dots ".." Power "**" Assign ":=" NotEqual "/=" GreaterEqual ">=" LessEqual "<="
        OpenLabel "<<" CloseLabel ">>" Box "<>"
    }
    reserved {
        Abort "abort" Abs "abs" Abstract "abstract" Accept "accept" Access "access" Aliased "aliased" All "all"
        And "and" Array "array" At "at" Begin "begin" Body "body" Case "case" Constant "constant"
        Declare "declare" Delay "delay" Delta "delta" Digits "digits" Do "do" Else "else" Elsif "elsif" End "end"
        Entry "entry" Exception "exception" Exit "exit" For "for" Function "function" Generic "generic"
        Goto "goto" If "if" In "in" Interface "interface" Is "is" Limited "limited" Loop "loop" Mod "mod"
        New "new" Not "not" Null "null" Of "of" Or "or" Others "others" Out "out" Overriding "overriding"
        Package "package" Pragma "pragma" Private "private" Procedure "procedure" Protected "protected"
        Raise "raise" Range "range" Record "record" Rem "rem" Renames "renames" Requeue "requeue"
        Return "return" Reverse "reverse" Select "select" Separate "separate" Some "some" Subtype "subtype"
        Synchronized "synchronized" Tagged "tagged" Task "task" Terminate "terminate" Then "then" Type "type"
        Until "until" Use "use" When "when" While "while" With "with" Xor "xor"
    }
}
