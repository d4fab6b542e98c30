//! Gives each variable and array its slot, and decides which of them a procedure can see.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Compiled;
use crate::amos::code::{ARRAY_HEADER, Definition, MOST_DIMENSIONS, Place, Program, Slot};
use crate::amos::host::Interface;
use crate::amos::value::Type;

/// A name, and whether it is an array's: `A` and `A()` have nothing to do with each other.
type Key = (String, bool);

struct Variable {
    slot: Slot,
    /// An array's number of dimensions, and the line that first showed it.
    shape: Option<(usize, usize)>,
    has_dim: bool,
}

/// A `Def Fn`, with the type of its result and the size of its expression.
#[derive(Clone)]
pub struct DefinedFunction {
    pub definition: Arc<Definition>,
    pub result: Type,
    pub operands: u32,
}

/// The names of the main program or of one procedure.
#[derive(Default)]
struct Table {
    variables: HashMap<Key, Variable>,
    functions: HashMap<String, DefinedFunction>,
    /// The main program's names that all procedures see, or those that this procedure sees besides.
    shared: HashSet<Key>,
    integers: usize,
    others: usize,
}

impl Table {
    fn variable(&mut self, key: Key, is_local: bool) -> &mut Variable {
        self.variables.entry(key).or_insert_with_key(|(name, is_array)| {
            let used = if *is_array || Type::of(name) == Type::Integer { &mut self.integers } else { &mut self.others };
            let slot = Slot { offset: *used as u32, is_local };
            *used += if *is_array { ARRAY_HEADER } else { 1 };
            Variable { slot, shape: None, has_dim: false }
        })
    }
}

/// The names that the compiler knows at one point of a program.
#[derive(Default)]
pub struct Names {
    main: Table,
    procedure: Option<Table>,
}

impl Names {
    /// Declares the host's globals, and notes in the `program` where they lie.
    pub fn new(interface: &Interface, program: &mut Program) -> Names {
        let mut names = Names::default();
        let size = |sizes: &[usize]| sizes.iter().product::<usize>();
        program.host_size = interface.globals.iter().map(|(_, sizes)| size(sizes)).sum();
        names.main.integers = program.host_size;
        let mut start = 0;
        for &(name, sizes) in &interface.globals {
            let key = (name.to_string(), !sizes.is_empty());
            names.main.shared.insert(key.clone());
            if sizes.is_empty() {
                let slot = Slot { offset: start as u32, is_local: false };
                names.main.variables.insert(key, Variable { slot, shape: None, has_dim: false });
            } else {
                let array = names.main.variable(key, false);
                (array.shape, array.has_dim) = (Some((sizes.len(), 0)), true);
                let header = [start].iter().chain(sizes).map(|&number| number as i32).collect();
                program.host_arrays.push((array.slot, header));
            }
            start += size(sizes);
        }
        names
    }

    pub fn begin_procedure(&mut self) {
        self.procedure = Some(Table::default());
    }

    pub fn is_in_procedure(&self) -> bool {
        self.procedure.is_some()
    }

    fn current(&mut self) -> &mut Table {
        self.procedure.as_mut().unwrap_or(&mut self.main)
    }

    /// Carries out `Global` or `Shared`.
    pub fn share(&mut self, name: &str, is_array: bool) {
        self.current().shared.insert((name.into(), is_array));
    }

    fn find(&mut self, key: Key) -> &mut Variable {
        match &mut self.procedure {
            Some(table) if !table.shared.contains(&key) && !self.main.shared.contains(&key) => {
                table.variable(key, true)
            }
            _ => self.main.variable(key, false),
        }
    }

    pub fn variable(&mut self, name: &str) -> Place {
        Place { kind: Type::of(name), slot: self.find((name.into(), false)).slot, indices: Box::new([]) }
    }

    /// A global that the compiler needs for itself. No program can spell a `name` that has small letters.
    pub fn hidden(&mut self, name: &str) -> Place {
        Place {
            kind: Type::of(name),
            slot: self.main.variable((name.into(), false), false).slot,
            indices: Box::new([]),
        }
    }

    /// The slot of an array that a `line` uses with this many indices.
    pub fn array(&mut self, name: &str, indices: usize, line: usize) -> Compiled<Slot> {
        let array = self.find((name.into(), true));
        match *array.shape.get_or_insert((indices, line)) {
            _ if indices > MOST_DIMENSIONS => Err(format!("an array has at most {MOST_DIMENSIONS} dimensions")),
            (dimensions, _) if dimensions == indices => Ok(array.slot),
            (1, _) => Err(format!("{name}() takes 1 index, not {indices}")),
            (dimensions, _) => Err(format!("{name}() takes {dimensions} indices, not {indices}")),
        }
    }

    /// Notes that an array has a `Dim`.
    pub fn dimension(&mut self, name: &str) -> Compiled {
        let is_in_procedure = self.is_in_procedure();
        let array = self.find((name.into(), true));
        if std::mem::replace(&mut array.has_dim, true) {
            Err(format!("{name}() is already dimensioned"))
        } else if is_in_procedure && !array.slot.is_local {
            Err(format!("{name}() is global, so its `Dim` belongs in the main program"))
        } else {
            Ok(())
        }
    }

    /// The first array that is used and has no `Dim`, with the line that uses it.
    pub fn array_without_dim(&mut self) -> Option<(String, usize)> {
        let Names { main, procedure } = self;
        let table = procedure.as_ref().unwrap_or(main);
        let shared = table.shared.iter().filter_map(|key| main.variables.get_key_value(key));
        let lacking = table.variables.iter().chain(shared).filter(|(_, array)| !array.has_dim);
        let first = lacking.filter_map(|((name, _), array)| Some((array.shape?.1, name))).min();
        first.map(|(line, name)| (name.clone(), line))
    }

    pub fn define(&mut self, name: &str, function: DefinedFunction) {
        self.current().functions.insert(name.into(), function);
    }

    pub fn function(&self, name: &str) -> Option<&DefinedFunction> {
        self.procedure.iter().chain([&self.main]).find_map(|table| table.functions.get(name))
    }

    /// How many integers and how many other values the main program's variables need.
    pub fn global_size(&self) -> (usize, usize) {
        (self.main.integers, self.main.others)
    }

    /// How many integers and how many other values the current procedure's variables need.
    pub fn local_size(&self) -> (usize, usize) {
        self.procedure.as_ref().map_or((0, 0), |table| (table.integers, table.others))
    }
}
