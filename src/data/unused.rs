//! The files that were given and are not used.

use std::collections::BTreeMap;

use super::names;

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
    let mut reasons: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for Unused { path, reason } in unused {
        reasons.entry(reason).or_default().push(path);
    }
    let mut groups: Vec<_> = reasons.into_iter().map(|(reason, paths)| (reason, summarise(&paths))).collect();
    groups.sort_by_key(|(_, names)| names.len());
    groups
}

/// Names each file, or in their place a folder that has many. A tree of backups is one entry.
fn summarise(paths: &[&str]) -> Vec<String> {
    let mut folders: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for path in paths {
        folders.entry(folder_of(path)).or_default().push(path);
    }
    let mut trees: BTreeMap<&str, Vec<(&str, Vec<&str>)>> = BTreeMap::new();
    for (folder, files) in folders {
        trees.entry(names::subfolder_around(folder).unwrap_or(folder)).or_default().push((folder, files));
    }
    let mut names = Vec::new();
    for (top, folders) in trees {
        let count: usize = folders.iter().map(|(_, files)| files.len()).sum();
        match &*folders {
            _ if count <= MOST_NAMED_IN_FOLDER || top.is_empty() => {
                names.extend(folders.iter().flat_map(|(_, files)| files).map(|&path| path.to_owned()));
            }
            [(folder, _)] => names.push(format!("{count} files in {folder}")),
            _ => names.push(format!("{count} files under {top}")),
        }
    }
    names
}

/// With its `/`, or empty.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
}
