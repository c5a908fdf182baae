//! The files that were given and are not used.

use std::collections::BTreeMap;

/// A folder with more files than this that are left out for one reason is named in place of them.
const MOST_NAMED_IN_FOLDER: usize = 12;

/// A file that is not used, or not wholly.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unused {
    /// Its path as it was given, through any archives.
    pub path: String,
    /// Why, as a clause: "it is only a link".
    pub reason: String,
}

impl Unused {
    pub(super) fn new(path: &str, reason: impl ToString) -> Self {
        Self { path: path.to_owned(), reason: reason.to_string() }
    }
}

/// Each reason with the paths that it applies to, the rarest reason first, as that is the likeliest surprise.
pub fn by_reason(unused: &[Unused]) -> Vec<(&str, Vec<String>)> {
    let mut reasons: BTreeMap<&str, BTreeMap<&str, Vec<&str>>> = BTreeMap::new();
    for Unused { path, reason } in unused {
        let folder = &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        reasons.entry(reason).or_default().entry(folder).or_default().push(path);
    }
    let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
    for (reason, folders) in reasons {
        let mut names = Vec::new();
        for (folder, paths) in folders {
            if paths.len() > MOST_NAMED_IN_FOLDER && !folder.is_empty() {
                names.push(format!("{} files in {folder}", paths.len()));
            } else {
                names.extend(paths.into_iter().map(String::from));
            }
        }
        groups.push((reason, names));
    }
    groups.sort_by_key(|(_, names)| names.len());
    groups
}
