//! What a user's settings choose in a file, and the errors where they choose nothing.

use crate::problem::{Problem, Result};
use crate::settings::{ColumnRoles, Reading, Role, SettingValue, Settings};

impl ColumnRoles {
    /// The column that the user gave a `role` among those with these `names`, or else the `usual` one.
    pub(super) fn find(&self, role: Role, names: &[String], usual: Option<usize>) -> Result<Option<usize>> {
        match self.get(role) {
            None => Ok(usual),
            Some(Self::NONE) => Ok(None),
            Some(wanted) => find_column(wanted, names).map(Some),
        }
    }
}

/// A name comes first, since a column may be called by a number.
pub(super) fn find_column(wanted: &str, names: &[String]) -> Result<usize> {
    let exactly = names.iter().position(|name| name == wanted);
    let in_any_case = || names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < names.len());
    let found = exactly.or_else(in_any_case).or_else(by_number);
    found.ok_or_else(|| Problem::unknown("column", wanted, names.iter().filter(|name| !name.is_empty())))
}

impl Settings {
    /// Refuses any setting but the names and the roles that are `usable` for a `kind` of source.
    pub(crate) fn allow_only(&self, usable: &[&str], roles: &[Role], kind: &str) -> Result<()> {
        let stray = self.given().find(|given| given.name != "columns" && !usable.contains(&given.name));
        let stray_role = self.columns.0.iter().find(|(role, _)| !roles.contains(role));
        let stray_role = stray_role
            .map(|(role, column)| SettingValue::new("columns", format!("{}={column}", role.name())));
        stray.or(stray_role).map_or(Ok(()), |stray| Err(Problem::unused(stray, kind)))
    }

    /// Which of a file's parts to read, given their `names`. `kind` is what one of them is called.
    pub(super) fn choose_part(&self, names: &[String], kind: &str) -> Result<usize> {
        let Some(wanted) = &self.part else {
            let read = |name: &String| Reading::new(format!("the {kind} `{name}`")).part(name);
            let problem = Problem::new(format!("the file holds {} {kind}s, and one is needed", names.len()));
            return if names.len() > 1 { Err(problem.readings(names.iter().map(read))) } else { Ok(0) };
        };
        names
            .iter()
            .position(|name| name == wanted)
            .ok_or_else(|| Problem::unknown(kind, wanted, names.iter()))
    }
}
