//! HTML's character references, which GML, Pajek and DOT all use in labels.

/// Replaces each reference by its character. Any other `&` stands for itself, as in `AT&T`. A browser would
/// also take `&copy` with no semicolon, and read the numbers from 128 to 159 as Windows does.
pub fn decode(text: &str) -> String {
    let mut parts = text.split('&');
    let mut decoded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let reference = part.split_once(';').and_then(|(name, rest)| Some((meaning(name)?, rest)));
        let (meaning, rest) = reference.unwrap_or(("&".to_owned(), part));
        decoded.extend([&meaning, rest]);
    }
    decoded
}

fn meaning(name: &str) -> Option<String> {
    let Some(digits) = name.strip_prefix('#') else {
        let bytes = htmlize::ENTITIES.get(format!("&{name};").as_bytes())?;
        return String::from_utf8(bytes.to_vec()).ok();
    };
    let code = match digits.strip_prefix(['x', 'X']) {
        Some(digits) => u32::from_str_radix(digits, 16).ok()?,
        None => digits.parse().ok()?,
    };
    char::from_u32(code).map(String::from)
}
