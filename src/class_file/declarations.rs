//! The calls and field accesses in a class file's methods, so that a jar without sources can be a project.

use std::borrow::Cow;

use itertools::Itertools;
use noak::AccessFlags;
use noak::reader::AttributeContent;
use noak::reader::attributes::{Code, LocalVariableTable, RawInstruction};
use noak::reader::cpool::{self, Index, Item};
use rustc_hash::FxHashMap;

use super::Error;
use super::compiler_made::{self, Member, Step};
use super::file::ClassFile;
use crate::Name;

/// A method or constructor that uses something.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Declaration {
    /// The canonical name of its class, or for a local or anonymous class the binary name: `demo.Main$1`.
    pub class: Name,
    /// Its name, or [`CONSTRUCTOR`](crate::catalog::CONSTRUCTOR).
    pub name: Name,
    /// What it uses, in the order of its bytecode. A lambda's body stands where the lambda is made.
    pub usages: Vec<Usage>,
}

/// A call or a field access.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Usage {
    /// The class that the bytecode names: the receiver's type, which may only inherit the member.
    pub owner: Name,
    /// The member's name, or [`CONSTRUCTOR`](crate::catalog::CONSTRUCTOR).
    pub member: Name,
    /// Whether the member is a field.
    pub is_field: bool,
}

/// Reads what each method uses, without what the compiler added where that can be told from what was written.
pub fn read_declarations(bytes: &[u8]) -> Result<Vec<Declaration>, Error> {
    let file = ClassFile::open(bytes)?;
    if file.is_synthetic(file.access(), &file.raw.attributes())? {
        return Ok(Vec::new());
    }
    let reader = Reader { lambda_targets: lambda_targets(&file)?, file: &file };
    let is_enum = file.access().contains(AccessFlags::ENUM);
    let mut written = Vec::new();
    let mut synthetic = FxHashMap::default();
    for method in file.raw.methods() {
        let method = method?;
        let Some(code) = file.attribute::<Code>(&method.attributes())? else { continue };
        let (name, descriptor) = (file.text(method.name())?, file.text(method.descriptor())?);
        if file.is_synthetic(method.access_flags(), &method.attributes())? {
            synthetic.insert((name, descriptor), code);
        } else if !compiler_made::is_implicit_method(&name, &descriptor, is_enum) {
            written.push((name, code));
        }
    }
    let class = file.type_name(&file.binary_name);
    let mut declarations = Vec::new();
    for (name, code) in written {
        let usages = reader.usages(&code, &mut synthetic)?;
        if !usages.is_empty() {
            declarations.push(Declaration { class: class.clone(), name: name.into(), usages });
        }
    }
    Ok(declarations)
}

/// Method bodies by name and descriptor.
type Bodies<'a> = FxHashMap<(Cow<'a, str>, Cow<'a, str>), Code<'a>>;

struct Reader<'f, 'a> {
    file: &'f ClassFile<'a>,
    /// For each bootstrap method, the method of this class that it makes a lambda of.
    lambda_targets: Vec<Option<Member<'a>>>,
}

impl<'a> Reader<'_, 'a> {
    /// A lambda's body is taken out of `synthetic` when it is first met, so cycles end and nothing is read twice.
    fn usages(&self, code: &Code<'a>, synthetic: &mut Bodies<'a>) -> Result<Vec<Usage>, Error> {
        let mut usages = Vec::new();
        let mut pending = self.written_steps(code)?;
        pending.reverse();
        while let Some(step) = pending.pop() {
            let is_field = matches!(step, Step::Field(_));
            match step {
                Step::Call(member) | Step::Field(member) => {
                    let owner = self.file.type_name(&member.owner);
                    usages.push(Usage { owner, member: member.name.into(), is_field });
                }
                Step::Lambda(body) => {
                    if let Some(code) = synthetic.remove(&(body.name, body.descriptor)) {
                        pending.extend(self.written_steps(&code)?.into_iter().rev());
                    }
                }
                _ => {}
            }
        }
        Ok(usages)
    }

    fn written_steps(&self, code: &Code<'a>) -> Result<Vec<Step<'a>>, Error> {
        let table = self.file.attribute::<LocalVariableTable>(&code.attributes())?;
        let locals: Vec<_> = table.iter().flat_map(LocalVariableTable::locals).try_collect()?;
        let scopes = locals.iter().map(|local| (local.index(), local.range())).into_group_map();
        let mut steps = Vec::new();
        for instruction in code.raw_instructions() {
            let (offset, instruction) = instruction?;
            let load = |slot: u16| {
                let is_named =
                    scopes.get(&slot).is_some_and(|scopes| scopes.iter().any(|scope| scope.contains(&offset)));
                Step::Load { is_named }
            };
            steps.push(self.step(instruction, load)?);
        }
        compiler_made::erase(&mut steps, self.file.raw.version().major);
        Ok(steps)
    }

    fn step(&self, instruction: RawInstruction<'a>, load: impl Fn(u16) -> Step<'a>) -> Result<Step<'a>, Error> {
        use RawInstruction::*;
        Ok(match instruction {
            InvokeVirtual { index } => Step::Call(member(self.file, index)?),
            InvokeInterface { index, .. } => Step::Call(member(self.file, index)?),
            InvokeSpecial { index } | InvokeStatic { index } => Step::Call(member(self.file, index)?),
            GetField { index } | GetStatic { index } | PutField { index } | PutStatic { index } => {
                Step::Field(member(self.file, index)?)
            }
            InvokeDynamic { index } => {
                let bootstrap = usize::from(self.file.pool().get(index)?.bootstrap_method_attr);
                self.lambda_targets.get(bootstrap).cloned().flatten().map_or(Step::Other, Step::Lambda)
            }
            ALoad0 => load(0),
            ALoad1 => load(1),
            ALoad2 => load(2),
            ALoad3 => load(3),
            ALoad { index } => load(index.into()),
            ALoadW { index } => load(index),
            AStore0 | AStore1 | AStore2 | AStore3 | AStore { .. } | AStoreW { .. } => Step::Store,
            New { .. } => Step::New,
            Dup => Step::Duplicate,
            Pop => Step::Discard,
            IALoad => Step::IntElement,
            LookupSwitch(_) | TableSwitch(_) => Step::Switch,
            IConst0 | IConst1 | IConst2 | IConst3 | IConst4 | IConst5 | BIPush { .. } | SIPush { .. } => Step::Number,
            _ => Step::Other,
        })
    }
}

fn lambda_targets<'a>(file: &ClassFile<'a>) -> Result<Vec<Option<Member<'a>>>, Error> {
    let attribute = file.raw_attribute(&file.raw.attributes(), "BootstrapMethods")?;
    let content = attribute.map(|attribute| attribute.read_content(file.pool())).transpose()?;
    let Some(AttributeContent::BootstrapMethods(table)) = content else { return Ok(Vec::new()) };
    let mut targets = Vec::new();
    for bootstrap in table.methods() {
        // Both methods of `LambdaMetafactory` take the implementation as their second static argument.
        let argument = bootstrap?.arguments().iter().nth(1).transpose()?;
        let target = match argument.map(|index| file.pool().get(index)).transpose()? {
            Some(Item::MethodHandle(handle)) => Some(member(file, handle.reference)?),
            _ => None,
        };
        targets.push(target.filter(|target| target.owner == file.binary_name));
    }
    Ok(targets)
}

fn member<'a, I>(file: &ClassFile<'a>, index: Index<I>) -> Result<Member<'a>, Error> {
    let (Item::FieldRef(cpool::FieldRef { class, name_and_type })
    | Item::MethodRef(cpool::MethodRef { class, name_and_type })
    | Item::InterfaceMethodRef(cpool::InterfaceMethodRef { class, name_and_type })) =
        file.pool().get(Index::<Item>::new(index.as_u16())?)?
    else {
        return Err(Error::Malformed("an instruction names something that is not a member"));
    };
    let name_and_type = file.pool().get(*name_and_type)?;
    Ok(Member {
        owner: file.class_name(*class)?,
        name: file.text(name_and_type.name)?,
        descriptor: file.text(name_and_type.descriptor)?,
    })
}
