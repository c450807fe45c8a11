//! Finds compilation units by their declared names, and puts them in the order of their dependences (RM 10).

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use probus_ada_syntax::ast::{self, Completion, DeclarationKind, Ident};
use probus_ada_syntax::{Names, Symbol, parse};
use probus_base::{Diagnostic, FileId, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::UnitId;
use crate::predefined;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Requested,
    /// In the folder of a requested file.
    Neighbour,
    Predefined,
}

/// A compilation unit.
#[derive(Clone, Copy)]
pub struct Place {
    file: usize,
    index: usize,
    pub origin: Origin,
}

/// A library unit, which may be missing.
pub struct Entry {
    pub path: Vec<Symbol>,
    pub name: String,
    /// Where it was first named.
    pub span: Span,
    pub parent: Option<UnitId>,
    /// A subprogram body that stands alone is both the declaration and the body.
    pub declaration: Option<Place>,
    pub body: Option<Place>,
    pub subunits: Vec<Place>,
    pub withs: Vec<UnitId>,
}

#[derive(Default)]
pub struct Library {
    files: Vec<ast::File>,
    /// Each after those that its declaration depends on.
    pub entries: Vec<Entry>,
    pub ids: FxHashMap<Vec<Symbol>, UnitId>,
    pub subunits: FxHashMap<Vec<Symbol>, Place>,
    /// The files that hold only configuration pragmas, each with the folder under which they apply.
    configurations: Vec<(PathBuf, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Declaration,
    Body,
    Subunit,
}

struct Loader<'a> {
    sources: &'a mut Sources,
    names: &'a mut Names,
    library: Library,
    index: FxHashMap<(Vec<Symbol>, Role), Vec<Place>>,
    /// The syntax errors of each file, which count once one of its units is needed.
    unreported: Vec<Vec<Diagnostic>>,
    errors: Vec<Diagnostic>,
    /// The requested files, until their folders have been searched.
    unsearched: Vec<PathBuf>,
    in_progress: FxHashSet<Vec<Symbol>>,
}

pub fn symbols(path: &[Ident]) -> Vec<Symbol> {
    path.iter().map(|ident| ident.symbol).collect()
}

fn full_name(unit: &ast::Unit) -> Vec<Ident> {
    unit.separate.iter().flatten().chain(&unit.parents).chain(unit.item.names()).copied().collect()
}

fn block(unit: &ast::Unit) -> Option<&ast::Block> {
    match &unit.item.kind {
        DeclarationKind::Subprogram(_, Completion::Body(block)) => Some(block),
        DeclarationKind::PackageBody(_, block) | DeclarationKind::ConcurrentBody(_, block) => block.as_ref(),
        _ => None,
    }
}

fn role(unit: &ast::Unit) -> Role {
    match (&unit.separate, block(unit)) {
        (Some(_), _) => Role::Subunit,
        (None, Some(_)) => Role::Body,
        (None, None) => Role::Declaration,
    }
}

pub fn is_stub(declaration: &ast::Declaration) -> bool {
    use DeclarationKind::*;
    matches!(declaration.kind, Subprogram(_, Completion::Stub) | PackageBody(_, None) | ConcurrentBody(_, None))
}

impl Library {
    pub fn load(sources: &mut Sources, files: &[FileId], names: &mut Names) -> (Library, Vec<Diagnostic>) {
        let mut loader = Loader {
            unsearched: files.iter().map(|&file| sources.file(file).path.clone()).collect(),
            sources,
            names,
            library: Library::default(),
            index: FxHashMap::default(),
            unreported: Vec::new(),
            errors: Vec::new(),
            in_progress: FxHashSet::default(),
        };
        let requested: Vec<Place> = files.iter().flat_map(|&file| loader.add(file, Origin::Requested)).collect();
        loader.read_configurations();
        loader.errors.extend(loader.unreported.iter_mut().flat_map(std::mem::take));
        if loader.errors.is_empty() {
            loader.close(&requested);
        }
        (loader.library, loader.errors)
    }

    pub fn unit(&self, place: Place) -> &ast::Unit {
        &self.files[place.file].units[place.index]
    }

    pub fn entry(&self, id: UnitId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    /// The pragmas that configure the units of a source file from outside it.
    pub fn configuration(&self, source: &Path) -> impl Iterator<Item = &ast::Pragma> {
        let around = self.configurations.iter().filter(move |(folder, _)| source.starts_with(folder));
        around.flat_map(|&(_, file)| &self.files[file].pragmas)
    }

    /// The unit and its ancestors, innermost first.
    pub fn lineage(&self, id: UnitId) -> impl Iterator<Item = UnitId> {
        std::iter::successors(Some(id), |&id| self.entry(id).parent)
    }
}

impl Loader<'_> {
    fn add(&mut self, file: FileId, origin: Origin) -> Vec<Place> {
        let (tree, errors) = parse(file, &self.sources.file(file).text, self.names);
        let file = self.library.files.len();
        let places: Vec<Place> = (0..tree.units.len()).map(|index| Place { file, index, origin }).collect();
        for (unit, &place) in tree.units.iter().zip(&places) {
            self.index.entry((symbols(&full_name(unit)), role(unit))).or_default().push(place);
        }
        self.library.files.push(tree);
        self.unreported.push(errors);
        places
    }

    /// Each requested file that has no unit, and each `gnat.adc` along the path of a requested file, outermost first.
    fn read_configurations(&mut self) {
        let folders: BTreeSet<PathBuf> =
            self.unsearched.iter().flat_map(|path| path.ancestors().skip(1).map(PathBuf::from)).collect();
        for (file, path) in
            self.unsearched.iter().enumerate().filter(|&(file, _)| self.library.files[file].units.is_empty())
        {
            self.library.configurations.extend(path.parent().map(|folder| (folder.into(), file)));
        }
        for folder in folders {
            let path = folder.join("gnat.adc");
            match path.is_file().then(|| self.sources.read(&path)) {
                Some(Ok(file)) => {
                    self.library.configurations.push((folder, self.library.files.len()));
                    self.add(file, Origin::Neighbour);
                }
                Some(Err(error)) => {
                    let span = Span { file: self.sources.add(&path, ""), start: 0, end: 0 };
                    self.errors.push(Diagnostic::error(span, error.to_string()));
                }
                None => {}
            }
        }
    }

    fn search_folders(&mut self) {
        let requested: BTreeSet<PathBuf> = std::mem::take(&mut self.unsearched).into_iter().collect();
        let folders: BTreeSet<&Path> = requested.iter().filter_map(|path| path.parent()).collect();
        for folder in folders {
            let listing = std::fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
            let paths: BTreeSet<PathBuf> = listing.map(|entry| folder.join(entry.file_name())).collect();
            for path in paths.difference(&requested) {
                let extension = path.extension().unwrap_or_default();
                if ["ads", "adb", "ada"].iter().any(|ada| extension.eq_ignore_ascii_case(ada))
                    && path.is_file()
                    && let Ok(file) = self.sources.read(path)
                {
                    self.add(file, Origin::Neighbour);
                }
            }
        }
    }

    fn find(&mut self, path: &[Symbol], role: Role) -> Option<Place> {
        let key = (path.to_vec(), role);
        if !self.index.contains_key(&key) {
            self.search_folders();
        }
        let places = self.index.get(&key)?;
        let first = places[0];
        if let Some(&second) = places.get(1).filter(|second| second.origin == first.origin) {
            let [first, second] = [first, second].map(|place| self.library.unit(place).item.names()[0].span);
            let (name, path) = (self.sources.text(second), self.sources.file(first.file).path.display());
            self.errors.push(Diagnostic::error(second, format!("the unit `{name}` is also in {path}")));
        }
        self.errors.append(&mut self.unreported[first.file]);
        Some(first)
    }

    /// Gathers the requested units and all that they need.
    fn close(&mut self, requested: &[Place]) {
        let mut subunits = Vec::new();
        for &place in requested {
            let mut name = full_name(self.library.unit(place));
            if role(self.library.unit(place)) == Role::Subunit {
                let path = symbols(&name);
                name.pop();
                while name.len() > 1 && self.find(&symbols(&name), Role::Subunit).is_some() {
                    name.pop();
                }
                subunits.extend(self.declare(&name).map(|root| (root, path, place)));
            } else {
                self.declare(&name);
            }
        }
        let mut next = 0;
        while let Some(entry) = self.library.entries.get(next) {
            let (path, declaration, body) = (entry.path.clone(), entry.declaration, entry.body);
            for place in declaration.into_iter().chain(body) {
                self.complete(UnitId(next as u32), &path, place);
            }
            next += 1;
        }
        // Those that no stub leads to.
        for (root, path, place) in subunits {
            if !self.library.subunits.contains_key(&path) {
                self.library.entries[root.0 as usize].subunits.push(place);
            }
        }
    }

    fn withed_names(&self, place: Place) -> Vec<Vec<Ident>> {
        self.library.unit(place).withs.iter().filter(|with| !with.is_limited).map(|with| with.path.clone()).collect()
    }

    /// Adds a library unit after those that its declaration depends on.
    fn declare(&mut self, name: &[Ident]) -> Option<UnitId> {
        let path = symbols(name);
        if let Some(&id) = self.library.ids.get(&path) {
            return Some(id);
        }
        let span = name[0].span.to(name[name.len() - 1].span);
        let written = name.iter().map(|ident| self.sources.text(ident.span)).collect::<Vec<_>>().join(".");
        if !self.in_progress.insert(path.clone()) {
            self.errors.push(Diagnostic::error(span, format!("`{written}` depends on itself through with clauses")));
            return None;
        }
        if let Some((file_name, text)) = predefined::unit(&written)
            && !self.index.contains_key(&(path.clone(), Role::Declaration))
        {
            let file = self.sources.add(file_name, text);
            self.add(file, Origin::Predefined);
        }
        let mut declaration = self.find(&path, Role::Declaration);
        let is_predefined = declaration.is_some_and(|place| place.origin == Origin::Predefined);
        let body = if is_predefined { None } else { self.find(&path, Role::Body) };
        let is_subprogram =
            |&place: &Place| matches!(self.library.unit(place).item.kind, DeclarationKind::Subprogram(..));
        declaration = declaration.or(body.filter(is_subprogram));
        let parent = if name.len() > 1 { self.declare(&name[..name.len() - 1]) } else { None };
        for withed in declaration.map(|place| self.withed_names(place)).unwrap_or_default() {
            self.declare(&withed);
        }
        let id = UnitId(self.library.entries.len() as u32);
        self.library.ids.insert(path.clone(), id);
        let withs = parent.into_iter().collect();
        self.library.entries.push(Entry {
            path,
            name: written,
            span,
            parent,
            declaration,
            body,
            subunits: Vec::new(),
            withs,
        });
        Some(id)
    }

    /// Adds what one part of a unit withs, and its subunits.
    fn complete(&mut self, id: UnitId, path: &[Symbol], place: Place) {
        for name in self.withed_names(place) {
            let withed = self.declare(&name).filter(|&withed| withed != id);
            self.library.entries[id.0 as usize].withs.extend(withed);
        }
        let declarations = block(self.library.unit(place)).into_iter().flat_map(|block| &block.declarations);
        let stubs: Vec<Symbol> = declarations.filter(|item| is_stub(item)).map(|item| item.names()[0].symbol).collect();
        for stub in stubs {
            let path = [path, &[stub]].concat();
            if !self.library.subunits.contains_key(&path)
                && let Some(subunit) = self.find(&path, Role::Subunit)
            {
                self.library.subunits.insert(path.clone(), subunit);
                self.library.entries[id.0 as usize].subunits.push(subunit);
                self.complete(id, &path, subunit);
            }
        }
    }
}
