//! Puts a WebAssembly module's functions in an order that compresses better. wasm-bindgen writes them
//! by size. Sorted by their code, the copies of one generic function lie side by side.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// A function's place counts the module's own functions. Its index counts the imported ones first.
struct NewOrder {
    imported: u32,
    /// The old place of the function at each new place.
    old_places: Vec<usize>,
    /// The new place of the function at each old place.
    new_places: Vec<u32>,
}

impl NewOrder {
    fn of(module: &[u8]) -> anyhow::Result<Self> {
        let mut imported = 0;
        let mut bodies = Vec::new();
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        if matches!(import?.ty, TypeRef::Func(_)) {
                            imported += 1;
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
                _ => {}
            }
        }

        let mut old_places: Vec<usize> = (0..bodies.len()).collect();
        old_places.sort_by_key(|&place| bodies[place]);
        let mut new_places = vec![0; bodies.len()];
        for (new_place, &old_place) in (0..).zip(&old_places) {
            new_places[old_place] = new_place;
        }
        Ok(Self {
            imported,
            old_places,
            new_places,
        })
    }

    /// The items of a section that has one for each function, in the new order.
    fn arrange<T: Clone>(
        &self,
        section: impl IntoIterator<Item = wasmparser::Result<T>>,
    ) -> wasmparser::Result<Vec<T>> {
        let items: Vec<T> = section.into_iter().collect::<Result<_, _>>()?;
        let places = self.old_places.iter();
        Ok(places.map(|&place| items[place].clone()).collect())
    }
}

impl Reencode for NewOrder {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        Ok(match index.checked_sub(self.imported) {
            Some(place) => self.imported + self.new_places[place as usize],
            None => index,
        })
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        for type_index in self.arrange(section)? {
            functions.function(type_index);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        for body in self.arrange(section)? {
            self.parse_function_body(code, body)?;
        }
        Ok(())
    }
}

/// The same program, which Brotli makes smaller.
pub(super) fn sort_functions(module: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut sorted = Module::new();
    NewOrder::of(module)?.parse_core_module(&mut sorted, Parser::new(0), module)?;
    Ok(sorted.finish())
}
