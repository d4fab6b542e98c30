//! The directory tree of a volume, independent of its format.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::game::steers;

pub const MOST_ENTRIES: usize = 250_000;
pub const DEEPEST: usize = 64;
const LONGEST_NAME: usize = 255;
const MOST_REMARKS: usize = 20;

/// The index of a node in its [`Tree`].
pub type Id = usize;
pub const ROOT: Id = 0;

/// A drawer or a file. A file's `place` is a format-specific location of its data.
pub enum Node {
    Drawer { children: BTreeMap<Arc<str>, Id>, depth: usize },
    File { size: u64, place: u64 },
}

/// All the drawers and files of a volume, with notes on anything that could not be listed.
pub struct Tree {
    nodes: Vec<Node>,
    /// Each node's parent and name. Storing full paths would take many times as much memory.
    places: Vec<(Id, Arc<str>)>,
    /// Messages about entries that could not be listed because they are damaged.
    pub damage: Vec<String>,
    /// Messages about entries that were skipped although they may be intact.
    pub omissions: Vec<String>,
}

/// The error for a volume with more than [`MOST_ENTRIES`] files and drawers.
pub struct TooManyEntries;

impl From<TooManyEntries> for String {
    fn from(_: TooManyEntries) -> String {
        format!("too many files and drawers: the limit is {MOST_ENTRIES}")
    }
}

/// Sanitises a name so that it is a single path component and is safe to print on one line.
pub fn harmless(name: &str) -> String {
    let is_unfit = |letter| std::path::is_separator(letter) || cfg!(windows) && letter == ':' || steers(letter);
    let name: String =
        name.chars().take(LONGEST_NAME).map(|letter| if is_unfit(letter) { '_' } else { letter }).collect();
    if matches!(&*name, "" | "." | "..") { format!("_{name}") } else { name }
}

fn note(remarks: &mut Vec<String>, what: String) {
    if remarks.len() < MOST_REMARKS && !remarks.contains(&what) {
        remarks.push(what);
    }
}

impl Tree {
    pub fn new() -> Tree {
        Tree {
            nodes: vec![Node::Drawer { children: BTreeMap::new(), depth: 0 }],
            places: vec![(ROOT, "".into())],
            damage: Vec::new(),
            omissions: Vec::new(),
        }
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id]
    }

    pub fn name(&self, id: Id) -> &str {
        &self.places[id].1
    }

    /// Returns the names on the path from the drawer `top` (exclusive) down to its descendant `id`.
    pub fn way(&self, top: Id, id: Id) -> Vec<&str> {
        let upwards = std::iter::successors(Some(id), |&id| Some(self.places[id].0));
        let mut names: Vec<&str> = upwards.take_while(|&id| id != top && id != ROOT).map(|id| self.name(id)).collect();
        names.reverse();
        names
    }

    pub fn children(&self, drawer: Id) -> impl Iterator<Item = (&str, Id)> {
        let children = if let Node::Drawer { children, .. } = self.node(drawer) { Some(children) } else { None };
        children.into_iter().flatten().map(|(name, &id)| (&**name, id))
    }

    /// Looks up a child by name. An exact match is preferred; otherwise case is ignored, as on an Amiga.
    pub fn child(&self, drawer: Id, name: &str) -> Option<Id> {
        let Node::Drawer { children, .. } = self.node(drawer) else { return None };
        let small = |name: &'_ str| name.chars().flat_map(char::to_lowercase).collect::<String>();
        let in_any_case = || {
            let wanted = small(name);
            children.iter().find(|(known, _)| known.len() == name.len() && small(known) == wanted).map(|(_, id)| id)
        };
        children.get(name).or_else(in_any_case).copied()
    }

    pub fn total_size(&self) -> u64 {
        let size = |node: &Node| if let Node::File { size, .. } = node { *size } else { 0 };
        self.nodes.iter().map(size).fold(0, u64::saturating_add)
    }

    pub fn note_damage(&mut self, what: String) {
        note(&mut self.damage, what);
    }

    pub fn note_omission(&mut self, what: String) {
        note(&mut self.omissions, what);
    }

    /// Returns the drawer called `name`, creating it if necessary. Returns `None` if it would be nested too deeply.
    pub fn drawer(&mut self, within: Id, name: &str) -> Result<Option<Id>, TooManyEntries> {
        let &Node::Drawer { depth, .. } = self.node(within) else { return Ok(None) };
        if depth == DEEPEST {
            self.note_omission(format!("drawers more than {DEEPEST} deep are left out"));
            return Ok(None);
        }
        self.add(within, name, Node::Drawer { children: BTreeMap::new(), depth: depth + 1 }).map(Some)
    }

    pub fn file(&mut self, within: Id, name: &str, size: u64, place: u64) -> Result<(), TooManyEntries> {
        self.add(within, name, Node::File { size, place }).map(drop)
    }

    /// Adds an archive member and its parent drawers. `file` is a file's size and place, or `None` for a drawer.
    pub fn member(&mut self, path: &str, file: Option<(u64, u64)>) -> Result<(), TooManyEntries> {
        let mut names: Vec<&str> =
            path.split(['/', '\\', ':']).filter(|name| !["", ".", ".."].contains(name)).collect();
        if file.is_some() && names.is_empty() {
            self.note_omission("an entry without a name is left out".into());
        }
        let file = file.and_then(|file| Some((names.pop()?, file)));
        let mut within = ROOT;
        for name in names {
            let Some(drawer) = self.drawer(within, name)? else { return Ok(()) };
            within = drawer;
        }
        file.map_or(Ok(()), |(name, (size, place))| self.file(within, name, size, place))
    }

    /// Adds a node. Drawers of the same name are merged; any other duplicate name gets a number, as in `Boards (2)`.
    fn add(&mut self, within: Id, name: &str, node: Node) -> Result<Id, TooManyEntries> {
        let (fresh, plain) = (self.nodes.len(), harmless(name));
        let is_drawer = |node: &Node| matches!(node, Node::Drawer { .. });
        let Node::Drawer { children, .. } = self.node(within) else { unreachable!("only a drawer holds anything") };
        // After 9 the numbers jump to the node's index, which avoids quadratic time with many duplicates.
        let mut numbered = (2..10).chain(fresh..).map(|number| format!("{plain} ({number})"));
        let mut name = plain.clone();
        while let Some(&known) = children.get(&*name) {
            if is_drawer(&node) && is_drawer(self.node(known)) {
                return Ok(known);
            }
            name = numbered.next().expect("the numbers are endless");
        }
        if fresh > MOST_ENTRIES {
            return Err(TooManyEntries);
        }
        let name = Arc::<str>::from(name);
        if let Node::Drawer { children, .. } = &mut self.nodes[within] {
            children.insert(name.clone(), fresh);
        }
        self.nodes.push(node);
        self.places.push((within, name));
        Ok(fresh)
    }
}
