//! The names of columns that walklab knows. Capitals, spaces and punctuation do not count.

const TIMES: [&str; 9] = ["t", "time", "date", "timestamp", "datetime", "year", "wave", "visit", "step"];
const IDS: [&str; 5] = ["id", "subj", "subject", "patient", "user"];
const TOTALS: [&str; 7] = ["all", "sum", "total", "totals", "grandtotal", "合計", "総計"];

/// Names for the two ends of an edge that are a header wherever they stand.
const ENDS: [[&str; 2]; 6] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["node1", "node2"],
    ["source", "destination"],
    ["item1", "item2"],
];
/// Names for them that nodes might have too.
const USUAL_ENDS: [[&str; 2]; 8] = [
    ["v1", "v2"],
    ["x1", "x2"],
    ["var1", "var2"],
    ["sender", "receiver"],
    ["sender", "recipient"],
    ["origin", "destination"],
    ["parent", "child"],
    ["ego", "alter"],
];

/// The words of a name, in lower case. A unit in brackets is no part of it.
pub fn words(name: &str) -> Vec<String> {
    let name = name.split(['(', '[', '（']).next().unwrap_or_default();
    name.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

pub fn plain(name: &str) -> String {
    words(name).concat()
}

/// A name without its digits, which `t1` and `t2` share.
pub fn stem(name: &str) -> String {
    plain(name).replace(|letter: char| letter.is_ascii_digit(), "")
}

pub fn is_time(name: &str) -> bool {
    TIMES.contains(&&*plain(name))
}

/// Also `start_date`, `created_at` and the like.
pub fn is_like_time(name: &str) -> bool {
    words(name).last().is_some_and(|last| TIMES.contains(&&**last) || last == "at")
}

pub fn is_id(name: &str) -> bool {
    IDS.contains(&&*plain(name))
        || words(name).last().is_some_and(|last| last == "id")
        || name.ends_with("ID")
}

pub fn is_total(name: &str) -> bool {
    TOTALS.contains(&&*plain(name))
}

/// The source and the target among some `names`, and whether only a header could call them so.
pub fn ends(names: &[String]) -> Option<([usize; 2], bool)> {
    let plain: Vec<String> = names.iter().map(|name| plain(name)).collect();
    // The bare name comes first, so that `Source` is chosen over `Source Id`.
    let find = |end: &str| {
        let endings = ["", "node", "nodeid", "id", "state", "name"].into_iter();
        endings.flat_map(|ending| plain.iter().position(|name| name.strip_prefix(end) == Some(ending))).next()
    };
    let any = |side: usize| ENDS.iter().find_map(|pair| find(pair[side]));
    let certain = any(0).zip(any(1)).map(|ends| (ends.into(), true));
    certain.or_else(|| USUAL_ENDS.iter().find_map(|pair| Some(([find(pair[0])?, find(pair[1])?], false))))
}

/// What `--columns` calls a column: its name, or its number if the name would not do.
pub fn reference(names: &[String], column: usize) -> String {
    let name = &names[column];
    let is_usable = !name.is_empty() && name != "none" && !name.contains([',', '=']) && !name.contains("..");
    if is_usable && !names[..column].contains(name) { name.clone() } else { (column + 1).to_string() }
}
