//! Descriptors (4.3) and generic signatures (4.7.9.1), whose grammars are close enough to share a parser.

use super::Error;
use super::file::{ClassFile, MAX_DEPTH};
use crate::catalog::{OBJECT, Primitive, Type, TypeParameter};

pub struct ClassSignature {
    pub type_parameters: Vec<TypeParameter>,
    pub supertypes: Vec<Type>,
}

pub struct MethodSignature {
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Type>,
    pub returns: Type,
}

pub fn class(file: &ClassFile, text: &str) -> Result<ClassSignature, Error> {
    parse(file, text, |parser| {
        let type_parameters = parser.type_parameters()?;
        let mut supertypes = Vec::new();
        while !parser.rest.is_empty() {
            supertypes.push(parser.any_type(0)?);
        }
        Some(ClassSignature { type_parameters, supertypes })
    })
}

pub fn method(file: &ClassFile, text: &str) -> Result<MethodSignature, Error> {
    parse(file, text, |parser| {
        let type_parameters = parser.type_parameters()?;
        parser.expect('(')?;
        let mut parameters = Vec::new();
        while !parser.eat(')') {
            parameters.push(parser.any_type(0)?);
        }
        let returns = parser.any_type(0)?;
        while parser.eat('^') {
            parser.any_type(0)?;
        }
        Some(MethodSignature { type_parameters, parameters, returns })
    })
}

pub fn field(file: &ClassFile, text: &str) -> Result<Type, Error> {
    parse(file, text, |parser| parser.any_type(0))
}

fn parse<T>(file: &ClassFile, text: &str, rule: impl FnOnce(&mut Parser) -> Option<T>) -> Result<T, Error> {
    let mut parser = Parser { file, rest: text };
    rule(&mut parser).filter(|_| parser.rest.is_empty()).ok_or_else(|| Error::Signature(text.to_owned()))
}

struct Parser<'a> {
    file: &'a ClassFile<'a>,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn type_parameters(&mut self) -> Option<Vec<TypeParameter>> {
        let mut parameters = Vec::new();
        if self.eat('<') {
            while !self.eat('>') {
                let name = self.name()?.into();
                let mut bounds = Vec::new();
                while self.eat(':') {
                    // Where all bounds are interfaces, the place of the class stays empty.
                    if !self.rest.starts_with([':', '>']) {
                        bounds.push(self.any_type(0)?);
                    }
                }
                bounds.retain(|bound| !bound.is(OBJECT));
                parameters.push(TypeParameter { name, bounds });
            }
        }
        Some(parameters)
    }

    fn any_type(&mut self, depth: usize) -> Option<Type> {
        let (tag, rest) = self.rest.split_at_checked(1).filter(|_| depth < MAX_DEPTH)?;
        self.rest = rest;
        Some(match tag {
            "B" => Type::Primitive(Primitive::Byte),
            "C" => Type::Primitive(Primitive::Char),
            "D" => Type::Primitive(Primitive::Double),
            "F" => Type::Primitive(Primitive::Float),
            "I" => Type::Primitive(Primitive::Int),
            "J" => Type::Primitive(Primitive::Long),
            "S" => Type::Primitive(Primitive::Short),
            "V" => Type::Primitive(Primitive::Void),
            "Z" => Type::Primitive(Primitive::Boolean),
            "[" => self.any_type(depth + 1)?.array(),
            "L" => self.class_type(depth)?,
            "T" => {
                let name = self.name()?;
                self.expect(';')?;
                Type::Variable(name.into())
            }
            _ => return None,
        })
    }

    /// Of `Outer<A>.Inner<B>` only the last arguments are kept, as a [`Type`] has no place for the others.
    fn class_type(&mut self, depth: usize) -> Option<Type> {
        let mut name = String::from(self.file.type_name(self.name()?));
        let mut arguments = self.type_arguments(depth)?;
        while self.eat('.') {
            name.extend([".", self.name()?]);
            arguments = self.type_arguments(depth)?;
        }
        self.expect(';')?;
        Some(Type::Class(name.into(), arguments.into()))
    }

    fn type_arguments(&mut self, depth: usize) -> Option<Vec<Type>> {
        let mut arguments = Vec::new();
        if self.eat('<') {
            while !self.eat('>') {
                arguments.push(if self.eat('*') {
                    Type::Extends(Type::class(OBJECT).into())
                } else if self.eat('+') {
                    Type::Extends(self.any_type(depth + 1)?.into())
                } else if self.eat('-') {
                    Type::Super(self.any_type(depth + 1)?.into())
                } else {
                    self.any_type(depth + 1)?
                });
            }
        }
        Some(arguments)
    }

    fn name(&mut self) -> Option<&'a str> {
        let end = self.rest.find(['.', ';', '[', '<', '>', ':']).filter(|&end| end > 0)?;
        let (name, rest) = self.rest.split_at(end);
        self.rest = rest;
        Some(name)
    }

    fn expect(&mut self, character: char) -> Option<()> {
        self.rest = self.rest.strip_prefix(character)?;
        Some(())
    }

    fn eat(&mut self, character: char) -> bool {
        self.expect(character).is_some()
    }
}
