//! The drawers and files of a volume, whatever its format.

use std::collections::BTreeMap;

use crate::game::steers;

pub const MOST_ENTRIES: usize = 250_000;
pub const DEEPEST: usize = 64;
const LONGEST_NAME: usize = 255;
const MOST_REMARKS: usize = 20;

/// A node's place in its tree.
pub type Id = usize;
pub const ROOT: Id = 0;

pub enum Node {
    Drawer { children: BTreeMap<Box<str>, Id>, depth: usize },
    File { size: u64, place: u64 },
}

pub struct Tree {
    nodes: Vec<Node>,
    /// What could not be listed.
    pub damage: Vec<String>,
}

/// A volume has more than [`MOST_ENTRIES`].
pub struct Overfull;

impl From<Overfull> for String {
    fn from(_: Overfull) -> String {
        format!("too many files and drawers: the limit is {MOST_ENTRIES}")
    }
}

/// A name as one step of a path, and as one line of text.
pub fn harmless(name: &str) -> String {
    let is_unfit = |letter| std::path::is_separator(letter) || cfg!(windows) && letter == ':' || steers(letter);
    let name: String =
        name.chars().take(LONGEST_NAME).map(|letter| if is_unfit(letter) { '_' } else { letter }).collect();
    if matches!(&*name, "" | "." | "..") { format!("_{name}") } else { name }
}

impl Tree {
    pub fn new() -> Tree {
        Tree { nodes: vec![Node::Drawer { children: BTreeMap::new(), depth: 0 }], damage: Vec::new() }
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id]
    }

    pub fn children(&self, drawer: Id) -> impl Iterator<Item = (&str, Id)> {
        let children = if let Node::Drawer { children, .. } = self.node(drawer) { Some(children) } else { None };
        children.into_iter().flatten().map(|(name, &id)| (&**name, id))
    }

    /// As on an Amiga, the case of the letters need not be right.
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
        if self.damage.len() < MOST_REMARKS && !self.damage.contains(&what) {
            self.damage.push(what);
        }
    }

    /// The drawer of that name, which is made if need be. There is none if a file has the name, or it lies too deep.
    pub fn drawer(&mut self, within: Id, name: &str) -> Result<Option<Id>, Overfull> {
        let &Node::Drawer { depth, .. } = self.node(within) else { return Ok(None) };
        if depth == DEEPEST {
            self.note_damage(format!("drawers more than {DEEPEST} deep are left out"));
            return Ok(None);
        }
        let id = self.add(within, name, Node::Drawer { children: BTreeMap::new(), depth: depth + 1 })?;
        Ok(id.filter(|&id| matches!(self.node(id), Node::Drawer { .. })))
    }

    /// Of two files with one name, the first counts.
    pub fn file(&mut self, within: Id, name: &str, size: u64, place: u64) -> Result<(), Overfull> {
        self.add(within, name, Node::File { size, place }).map(drop)
    }

    /// Adds an archive's member, which is a drawer if there is no size and place of a `file`.
    pub fn member(&mut self, path: &str, file: Option<(u64, u64)>) -> Result<(), Overfull> {
        let mut names: Vec<&str> =
            path.split(['/', '\\', ':']).filter(|name| !["", ".", ".."].contains(name)).collect();
        let file = file.and_then(|file| Some((names.pop()?, file)));
        let mut within = ROOT;
        for name in names {
            let Some(drawer) = self.drawer(within, name)? else { return Ok(()) };
            within = drawer;
        }
        file.map_or(Ok(()), |(name, (size, place))| self.file(within, name, size, place))
    }

    fn add(&mut self, within: Id, name: &str, node: Node) -> Result<Option<Id>, Overfull> {
        let fresh = self.nodes.len();
        let Node::Drawer { children, .. } = &mut self.nodes[within] else { return Ok(None) };
        let id = *children.entry(harmless(name).into()).or_insert(fresh);
        if id == fresh {
            self.nodes.push(node);
        }
        if self.nodes.len() > MOST_ENTRIES + 1 { Err(Overfull) } else { Ok(Some(id)) }
    }
}
