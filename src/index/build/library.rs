//! The catalog of a layer that is being built, on top of that of the layers below.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Name;
use crate::catalog::{Catalog, Class, Flags, is_core};
use crate::index::facts::ParameterNames;
use crate::index::{Package, Reader};

/// The classes that a new layer adds.
pub struct Library<'a> {
    pub(super) base: &'a Reader<'a>,
    pub(super) classes: FxHashMap<Name, Arc<Class>>,
    pub(super) packages: BTreeMap<Name, Package>,
    /// The new classes of Java's core library by simple name.
    core: FxHashMap<Name, Vec<Name>>,
    /// The new classes that are not the JDK's.
    pub(super) of_inputs: FxHashSet<Name>,
}

impl<'a> Library<'a> {
    /// Starts with no class of its own.
    pub fn new(base: &'a Reader<'a>) -> Self {
        Self {
            base,
            classes: FxHashMap::default(),
            packages: BTreeMap::new(),
            core: FxHashMap::default(),
            of_inputs: FxHashSet::default(),
        }
    }

    /// Adds a class of an input, as opposed to one of the JDK.
    pub fn add_input(&mut self, class: Class, is_compiled: bool, javadoc: &str) {
        self.of_inputs.insert(class.name.clone());
        self.add(class, is_compiled, javadoc);
    }

    /// Adds the classes of an input's sources. No other code can import those of the unnamed package.
    pub fn add_sources(&mut self, classes: Vec<Class>, javadoc: &str) {
        for class in classes.into_iter().filter(|class| !class.package.is_empty()) {
            self.add_input(class, false, javadoc);
        }
    }

    /// Whether some input gave a class.
    pub fn has_input_classes(&self) -> bool {
        !self.of_inputs.is_empty()
    }

    /// Gives parameters the names that sources have for them.
    pub fn name_parameters(&mut self, names: &ParameterNames) {
        for name in names.classes() {
            self.classes.get_mut(name).into_iter().for_each(|class| names.apply(Arc::make_mut(class)));
        }
    }

    /// Adds a class, unless one of its name was added before. `is_compiled` says that its whole package comes with it.
    pub fn add(&mut self, class: Class, is_compiled: bool, javadoc: &str) {
        if self.classes.contains_key(&class.name) {
            return;
        }
        let package = || Package { name: class.package.clone(), is_whole: is_compiled, javadoc: javadoc.into() };
        self.packages.entry(class.package.clone()).or_insert_with(package);
        if is_core(&class.name) && class.flags.contains(Flags::PUBLIC) {
            self.core.entry(class.simple_name().into()).or_default().push(class.name.clone());
        }
        self.classes.insert(class.name.clone(), Arc::new(class));
    }
}

impl Catalog for Library<'_> {
    fn class(&self, name: &str) -> Option<Arc<Class>> {
        let is_replaced =
            |class: &Arc<Class>| self.packages.get(&class.package).is_some_and(|package| package.is_whole);
        self.classes.get(name).cloned().or_else(|| self.base.class(name).filter(|class| !is_replaced(class)))
    }

    /// Nothing is counted yet, so of the new classes only the core library's are offered, `java.util` first.
    fn namesakes(&self, simple_name: &str) -> Vec<(Name, u32)> {
        let users = |class: &Name| if class.starts_with("java.util.") { 100 } else { 10 };
        let new = self.core.get(simple_name).into_iter().flatten().map(|class| (class.clone(), users(class)));
        self.base.namesakes(simple_name).into_iter().chain(new).collect()
    }
}
