//! A class file as an entry of the catalog: what source code outside its package can see of it.

use std::borrow::Cow;

use itertools::Itertools;
use noak::AccessFlags;
use noak::reader::AttributeContent;
use noak::reader::attributes::{Code, LocalVariableTable, MethodParameters, Signature};

use super::Error;
use super::file::{Attributes, ClassFile, dotted};
use super::signature::{self, ClassSignature};
use crate::Name;
use crate::catalog::{CONSTRUCTOR, Class, ClassKind, Field, Flags, Method, OBJECT, Parameter, Primitive, Type};

/// The `since` of a class or member that the JDK marks as a preview. Everything else in a class file has 0.
pub const PREVIEW: u8 = u8::MAX;

/// Reads a class with its public and protected members, or nothing if source code cannot name the class.
///
/// A class that is not public is read too: `StringBuilder` only has bridges to the `length` and `charAt` of its
/// package-private superclass, and javac resolves those calls to that superclass.
pub fn read_class(bytes: &[u8]) -> Result<Option<Class>, Error> {
    let file = ClassFile::open(bytes)?;
    let attributes = file.raw.attributes();
    let (package, file_name) = file.binary_name.rsplit_once('/').unwrap_or(("", &file.binary_name));
    if !is_identifier(file_name)
        || file.is_synthetic(file.access(), &attributes)?
        || file.raw_attribute(&attributes, "EnclosingMethod")?.is_some()
    {
        return Ok(None);
    }
    let Some(name) = file.canonical_name(&file.binary_name) else { return Ok(None) };
    let ClassSignature { type_parameters, mut supertypes } = class_signature(&file)?;
    supertypes.retain(|supertype| !supertype.is(OBJECT));
    let nested = file.member_types().filter(|&(_, access)| is_visible(access)).map(|(name, _)| Name::new(name));
    Ok(Some(Class {
        name,
        package: dotted(package),
        kind: kind(file.access(), &supertypes),
        flags: flags(&file, file.access(), &attributes)?,
        since: since(&file, &attributes)?,
        type_parameters,
        supertypes,
        nested: nested.sorted().collect(),
        fields: file.raw.fields().iter().filter_map(|raw| field(&file, raw).transpose()).try_collect()?,
        methods: file.raw.methods().iter().filter_map(|raw| method(&file, raw).transpose()).try_collect()?,
    }))
}

type Decoded<T> = Result<T, noak::error::DecodeError>;

fn class_signature(file: &ClassFile) -> Result<ClassSignature, Error> {
    if let Some(text) = generic_signature(file, &file.raw.attributes())? {
        return signature::class(file, &text);
    }
    let mut supertypes = Vec::new();
    for index in file.raw.super_class().map(Ok).into_iter().chain(file.raw.interfaces()) {
        supertypes.push(Type::class(file.type_name(&file.class_name(index?)?)));
    }
    Ok(ClassSignature { type_parameters: Vec::new(), supertypes })
}

fn kind(access: AccessFlags, supertypes: &[Type]) -> ClassKind {
    if access.contains(AccessFlags::ANNOTATION) {
        ClassKind::Annotation
    } else if access.contains(AccessFlags::INTERFACE) {
        ClassKind::Interface
    } else if access.contains(AccessFlags::ENUM) {
        ClassKind::Enum
    } else if supertypes.first() == Some(&Type::class("java.lang.Record")) {
        ClassKind::Record
    } else {
        ClassKind::Class
    }
}

fn field<'a>(file: &ClassFile<'a>, raw: Decoded<noak::reader::Field<'a>>) -> Result<Option<Field>, Error> {
    let raw = raw?;
    let (name, access, attributes) = (file.text(raw.name())?, raw.access_flags(), raw.attributes());
    if !is_visible(access) || !is_identifier(&name) || file.is_synthetic(access, &attributes)? {
        return Ok(None);
    }
    let text = generic_signature(file, &attributes)?.unwrap_or(file.text(raw.descriptor())?);
    Ok(Some(Field {
        name: name.into(),
        flags: flags(file, access, &attributes)?,
        since: since(file, &attributes)?,
        ty: signature::field(file, &text)?,
    }))
}

fn method<'a>(file: &ClassFile<'a>, raw: Decoded<noak::reader::Method<'a>>) -> Result<Option<Method>, Error> {
    let raw = raw?;
    let (name, access, attributes) = (file.text(raw.name())?, raw.access_flags(), raw.attributes());
    let is_constructor = name == CONSTRUCTOR;
    if !is_visible(access) || !(is_constructor || is_identifier(&name)) || file.is_synthetic(access, &attributes)? {
        return Ok(None);
    }
    let erased = signature::method(file, &file.text(raw.descriptor())?)?;
    let mut names = parameter_names(file, &raw, &erased.parameters)?;
    // The enclosing instance comes first in a descriptor, and in a generic signature only with some compilers.
    // The extra parameters of an enum need no such care: its constructors are private.
    if is_constructor && file.is_inner() && !names.is_empty() {
        names.remove(0);
    }
    let generic = generic_signature(file, &attributes)?.map(|text| signature::method(file, &text)).transpose()?;
    let declared = generic.filter(|generic| generic.parameters.len() >= names.len()).unwrap_or(erased);
    let types = declared.parameters.into_iter().tail(names.len());
    let parameters = names.into_iter().zip(types).map(|(name, ty)| Parameter { name, ty }).collect_vec();

    let mut flags = flags(file, access, &attributes)?;
    let ends_in_array = matches!(parameters.last(), Some(Parameter { ty: Type::Array(_), .. }));
    flags.set(Flags::VARARGS, access.contains(AccessFlags::VARARGS) && ends_in_array);
    Ok(Some(Method {
        name: name.into(),
        flags,
        since: since(file, &attributes)?,
        type_parameters: declared.type_parameters,
        parameters,
        returns: declared.returns,
    }))
}

/// One name for each parameter of the descriptor: from `javac -parameters`, else from `javac -g`, else empty.
fn parameter_names<'a>(
    file: &ClassFile<'a>,
    method: &noak::reader::Method<'a>,
    types: &[Type],
) -> Result<Vec<Name>, Error> {
    let mut names = vec![Name::default(); types.len()];
    if let Some(code) = file.attribute::<Code>(&method.attributes())?
        && let Some(table) = file.attribute::<LocalVariableTable>(&code.attributes())?
    {
        let first_slot = usize::from(!method.access_flags().contains(AccessFlags::STATIC));
        let slots = types.iter().scan(first_slot, |slot, ty| {
            let width = if matches!(ty, Type::Primitive(Primitive::Long | Primitive::Double)) { 2 } else { 1 };
            Some(std::mem::replace(slot, *slot + width))
        });
        let slots = slots.collect_vec();
        for local in table.locals() {
            let local = local?;
            if local.range().start.as_u32() == 0
                && let Ok(position) = slots.binary_search(&local.index().into())
            {
                names[position] = file.text(local.name())?.into();
            }
        }
    }
    if let Some(table) = file.attribute::<MethodParameters>(&method.attributes())? {
        let parameters: Vec<_> = table.parameters().iter().try_collect()?;
        for (name, parameter) in names.iter_mut().rev().zip(parameters.iter().rev()) {
            if let Some(index) = parameter.name() {
                *name = file.text(index)?.into();
            }
        }
    }
    Ok(names)
}

fn generic_signature<'a>(file: &ClassFile<'a>, attributes: &Attributes<'a>) -> Result<Option<Cow<'a, str>>, Error> {
    file.attribute::<Signature>(attributes)?.map(|attribute| file.text(attribute.signature())).transpose()
}

fn flags<'a>(file: &ClassFile<'a>, access: AccessFlags, attributes: &Attributes<'a>) -> Result<Flags, Error> {
    let mut flags = Flags::empty();
    flags.set(Flags::PUBLIC, access.contains(AccessFlags::PUBLIC));
    flags.set(Flags::PROTECTED, access.contains(AccessFlags::PROTECTED));
    flags.set(Flags::PRIVATE, access.contains(AccessFlags::PRIVATE));
    flags.set(Flags::STATIC, access.contains(AccessFlags::STATIC));
    flags.set(Flags::ABSTRACT, access.contains(AccessFlags::ABSTRACT));
    flags.set(Flags::DEPRECATED, file.raw_attribute(attributes, "Deprecated")?.is_some());
    Ok(flags)
}

fn since<'a>(file: &ClassFile<'a>, attributes: &Attributes<'a>) -> Result<u8, Error> {
    /// How `ct.sym` marks a preview, and how the JDK's own classes do.
    const MARKS: [&str; 2] = ["Ljdk/internal/PreviewFeature+Annotation;", "Ljdk/internal/javac/PreviewFeature;"];
    /// noak decodes nested annotation values by recursion, so only a list as short as the JDK's are is safe to read.
    const MAX_ANNOTATION_BYTES: usize = 256;

    if let Some(attribute) = file.raw_attribute(attributes, "RuntimeInvisibleAnnotations")?
        && attribute.content().len() <= MAX_ANNOTATION_BYTES
        && let AttributeContent::RuntimeInvisibleAnnotations(list) = attribute.read_content(file.pool())?
    {
        for annotation in list.annotations() {
            if MARKS.contains(&file.text(annotation?.type_())?.as_ref()) {
                return Ok(PREVIEW);
            }
        }
    }
    Ok(0)
}

fn is_visible(access: AccessFlags) -> bool {
    access.intersects(AccessFlags::PUBLIC | AccessFlags::PROTECTED)
}

/// False for `<clinit>`, `package-info` and `module-info`, and for the names that Kotlin hides from Java with a `-`.
fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..))
}
