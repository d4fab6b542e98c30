//! The symbol tables, which assign a slot to each variable and array and decide which of them a procedure can see.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Compiled;
use crate::amos::code::{ARRAY_HEADER, Definition, MOST_DIMENSIONS, Place, Program, Slot};
use crate::amos::host::Interface;
use crate::amos::value::Type;

/// A name, and whether it names an array. `A` and `A()` are unrelated variables.
type Key = (String, bool);

struct Variable {
    slot: Slot,
    /// For an array, its number of dimensions and the line on which it first appears.
    shape: Option<(usize, usize)>,
    has_dim: bool,
}

/// A compiled `Def Fn`, with its result type and the number of operands in its body.
#[derive(Clone)]
pub struct DefinedFunction {
    pub definition: Arc<Definition>,
    pub result: Type,
    pub operands: u32,
}

/// The symbol table of the main program or of one procedure.
#[derive(Default)]
struct Table {
    variables: HashMap<Key, Variable>,
    functions: HashMap<String, DefinedFunction>,
    /// In the main program's table, the globals that every procedure sees. In a procedure's table, the further globals
    /// that only this procedure sees.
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

/// The symbol tables in scope: the main program's and, inside a procedure, that procedure's.
#[derive(Default)]
pub struct Names {
    main: Table,
    procedure: Option<Table>,
}

impl Names {
    /// Declares the host's globals, and records their layout in `program`.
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

    /// Declares a name as `Global` or `Shared`.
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

    /// Returns a global for the compiler's own use. `name` must contain a lower-case letter, so that it cannot clash
    /// with a program's names, which are all upper case.
    pub fn hidden(&mut self, name: &str) -> Place {
        Place {
            kind: Type::of(name),
            slot: self.main.variable((name.into(), false), false).slot,
            indices: Box::new([]),
        }
    }

    /// Returns the slot of an array that is used on `line`, after checking its number of indices.
    pub fn array(&mut self, name: &str, indices: usize, line: usize) -> Compiled<Slot> {
        let array = self.find((name.into(), true));
        match *array.shape.get_or_insert((indices, line)) {
            _ if indices > MOST_DIMENSIONS => Err(format!("an array has at most {MOST_DIMENSIONS} dimensions")),
            (dimensions, _) if dimensions == indices => Ok(array.slot),
            (1, _) => Err(format!("{name}() takes 1 index, not {indices}")),
            (dimensions, _) => Err(format!("{name}() takes {dimensions} indices, not {indices}")),
        }
    }

    /// Records an array's `Dim`. Fails if it already has one, or if a procedure dimensions a global array.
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

    /// Returns the name and line of the first array that is used but has no `Dim`.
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

    /// Returns the numbers of integer slots and of other slots that the main program's variables need.
    pub fn global_size(&self) -> (usize, usize) {
        (self.main.integers, self.main.others)
    }

    /// Returns the numbers of integer slots and of other slots that the current procedure's variables need.
    pub fn local_size(&self) -> (usize, usize) {
        self.procedure.as_ref().map_or((0, 0), |table| (table.integers, table.others))
    }
}
