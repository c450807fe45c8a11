//! The extent and value of numeric, character and string literals (RM 2.4 to 2.6).

use probus_base::{Int, limits};

/// The length of the numeric literal that starts `text`.
pub fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let run = |from: usize, member: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|&byte| member(byte) || *byte == b'_').count()
    };
    let digit_at = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let mut end = run(0, u8::is_ascii_digit);
    if bytes.get(end) == Some(&b'#') {
        end = run(end + 1, |byte| byte.is_ascii_alphanumeric() || *byte == b'.');
        end += usize::from(bytes.get(end) == Some(&b'#'));
    } else if bytes.get(end) == Some(&b'.') && digit_at(end + 1) {
        end = run(end + 1, u8::is_ascii_digit);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let digits = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
        if digit_at(digits) {
            end = run(digits, u8::is_ascii_digit);
        }
    }
    end
}

/// The value of an integer literal, or `None` for a real one.
pub fn number(text: &str) -> Result<Option<Int>, String> {
    if let Ok(small) = text.parse::<u64>() {
        return Ok(Some(small.into()));
    }
    let (base, digits, exponent) = match text.split('#').collect::<Vec<_>>()[..] {
        [base, digits, exponent] => (base.replace('_', "").parse().unwrap_or(0), digits, exponent),
        [_] => {
            let (digits, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
            (10, digits, exponent)
        }
        _ => return Err("this based number lacks its closing `#`".into()),
    };
    if !(2..=16).contains(&base) {
        return Err("the base of a number must be between 2 and 16".into());
    }
    if digits.split(['_', '.']).any(str::is_empty) || exponent.ends_with('_') {
        return Err("a digit is missing from this number".into());
    }
    if let Some(digit) = digits.chars().find(|&digit| !digit.is_digit(base) && digit != '_' && digit != '.') {
        return Err(format!("`{digit}` is not a digit in base {base}"));
    }
    if digits.contains('.') {
        return Ok(None);
    }
    if exponent.contains('-') {
        return Err("an integer literal cannot have a negative exponent".into());
    }
    let exponent = exponent.get(1..).map_or(Ok(0), |exponent| exponent.replace('_', "").parse::<usize>());
    let fits = |exponent: &usize| exponent.saturating_add(digits.len()) <= limits::INTEGER_BITS / base.ilog2() as usize;
    let exponent = exponent.ok().filter(fits);
    let exponent = exponent.ok_or_else(|| format!("this number needs more than {} bits", limits::INTEGER_BITS))?;
    let mantissa = Int::from_str_radix(&digits.replace('_', ""), base).map_err(|error| error.to_string())?;
    Ok(Some(mantissa * Int::from(base).pow(exponent)))
}

/// The first character of `text` and its length in bytes. GNAT writes any character as `["03C0"]`.
pub fn character(text: &str) -> Option<(char, usize)> {
    let bracketed = text.strip_prefix("[\"").and_then(|rest| {
        let digits = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
        (matches!(digits, 2 | 4 | 6 | 8) && rest[digits..].starts_with("\"]")).then_some(())?;
        let code = u32::from_str_radix(&rest[..digits], 16).ok()?;
        Some((char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), digits + 4))
    });
    // The same, under its switch -gnatWh.
    let escaped = || {
        let code = u32::from_str_radix(text.strip_prefix('\x1B')?.get(..4)?, 16).ok()?;
        Some((char::from_u32(code.max(128))?, 5))
    };
    let plain = || text.chars().next().filter(|first| !matches!(first, '\r' | '\n'));
    bracketed.or_else(escaped).or_else(|| plain().map(|first| (first, first.len_utf8())))
}

/// Reads the string literal that starts `text`, passing on each character. Gives its length, as an error if the
/// line ends first.
pub fn string(text: &str, mut each: impl FnMut(char)) -> Result<usize, usize> {
    let mut end = 1;
    loop {
        let (next, length) = character(&text[end..]).ok_or(end)?;
        end += length;
        if next == '"' && length == 1 {
            if !text[end..].starts_with('"') {
                return Ok(end);
            }
            end += 1;
        }
        each(next);
    }
}
