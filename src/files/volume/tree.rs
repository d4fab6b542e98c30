//! The drawers and files of a volume, whatever its format.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::game::steers;

pub const MOST_ENTRIES: usize = 250_000;
pub const DEEPEST: usize = 64;
const LONGEST_NAME: usize = 255;
const MOST_REMARKS: usize = 20;

/// A node's place in its tree.
pub type Id = usize;
pub const ROOT: Id = 0;

pub enum Node {
    Drawer { children: BTreeMap<Arc<str>, Id>, depth: usize },
    File { size: u64, place: u64 },
}

pub struct Tree {
    nodes: Vec<Node>,
    /// Each node's drawer and name. Whole paths would take many times the memory of the names in them.
    places: Vec<(Id, Arc<str>)>,
    /// What could not be listed because it is broken.
    pub damage: Vec<String>,
    /// What is left out though it may be sound.
    pub omissions: Vec<String>,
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

    /// The names that lead from the drawer `top` down to a node within it.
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
        note(&mut self.damage, what);
    }

    pub fn note_omission(&mut self, what: String) {
        note(&mut self.omissions, what);
    }

    /// The drawer of that name, which is made if need be. There is none if it lies too deep.
    pub fn drawer(&mut self, within: Id, name: &str) -> Result<Option<Id>, Overfull> {
        let &Node::Drawer { depth, .. } = self.node(within) else { return Ok(None) };
        if depth == DEEPEST {
            self.note_omission(format!("drawers more than {DEEPEST} deep are left out"));
            return Ok(None);
        }
        self.add(within, name, Node::Drawer { children: BTreeMap::new(), depth: depth + 1 }).map(Some)
    }

    pub fn file(&mut self, within: Id, name: &str, size: u64, place: u64) -> Result<(), Overfull> {
        self.add(within, name, Node::File { size, place }).map(drop)
    }

    /// Adds an archive's member, which is a drawer if there is no size and place of a `file`.
    pub fn member(&mut self, path: &str, file: Option<(u64, u64)>) -> Result<(), Overfull> {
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

    /// Drawers of one name are one drawer. Anything else whose name is taken gets a number, as in `Boards (2)`.
    fn add(&mut self, within: Id, name: &str, node: Node) -> Result<Id, Overfull> {
        let (fresh, plain) = (self.nodes.len(), harmless(name));
        let is_drawer = |node: &Node| matches!(node, Node::Drawer { .. });
        let Node::Drawer { children, .. } = self.node(within) else { unreachable!("only a drawer holds anything") };
        // Counting on from 10 would take for ever in an archive of nothing but namesakes.
        let mut numbered = (2..10).chain(fresh..).map(|number| format!("{plain} ({number})"));
        let mut name = plain.clone();
        while let Some(&known) = children.get(&*name) {
            if is_drawer(&node) && is_drawer(self.node(known)) {
                return Ok(known);
            }
            name = numbered.next().expect("the numbers are endless");
        }
        if fresh > MOST_ENTRIES {
            return Err(Overfull);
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
