//! Making the engine's module small to download.
//!
//! gzip sees only 32 KB at a time, and Rust compiles a generic function many times over. So the
//! functions are first put in the order of their names, which brings the copies together.

use std::collections::HashMap;
use std::convert::Infallible;
use std::num::NonZero;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

/// More would take longer, and save next to nothing.
const ROUNDS: NonZero<u64> = NonZero::new(3).unwrap();

/// `module` without its names, compressed with gzip.
pub fn squeeze(module: &[u8]) -> Result<Vec<u8>> {
    let mut sorted = Module::new();
    Order::of(module)?.parse_core_module(&mut sorted, Parser::new(0), module)?;
    let options = zopfli::Options { iteration_count: ROUNDS, ..Default::default() };
    let mut packed = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, sorted.as_slice(), &mut packed)?;
    Ok(packed)
}

struct Order {
    /// The place that each of the module's own functions had among them, in their new order.
    places: Vec<usize>,
    /// The new index of each of them, by the old. Imported ones keep theirs.
    indices: HashMap<u32, u32>,
}

impl Order {
    fn of(module: &[u8]) -> Result<Self> {
        let (mut imported, mut sizes, mut names) = (0, Vec::new(), HashMap::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    let imports = imports.into_imports().flatten();
                    imported = imports.filter(|it| matches!(it.ty, TypeRef::Func(_))).count();
                }
                Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
                Payload::CustomSection(section) => names.extend(function_names(&section)),
                _ => {}
            }
        }
        let index = |place: usize| (imported + place) as u32;
        let mut places = Vec::from_iter(0..sizes.len());
        places.sort_by_cached_key(|&it| (names.get(&index(it)).map(|it| family(it)), sizes[it]));
        let indices =
            places.iter().enumerate().map(|(new, &old)| (index(old), index(new))).collect();
        Ok(Self { places, indices })
    }
}

/// What a function's name has in common with those that are most like it. The methods of one trait
/// go together whatever their type, and so do serde's of one name.
fn family(name: &str) -> (bool, &str) {
    let name = name.rsplit_once("::h").map_or(name, |(without_hash, _)| without_hash);
    let is_serde = name.contains("serde");
    let after = name.rsplit(if is_serde { "::" } else { " as " }).next();
    (is_serde, after.unwrap_or(name))
}

/// Each with its index.
fn function_names<'a>(section: &CustomSectionReader<'a>) -> Vec<(u32, &'a str)> {
    let KnownCustom::Name(parts) = section.as_known() else { return Vec::new() };
    let maps = parts
        .flatten()
        .filter_map(|it| if let Name::Function(map) = it { Some(map) } else { None });
    maps.flatten().flatten().map(|it| (it.index, it.name)).collect()
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices.get(&old).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.places.iter().for_each(|&place| _ = functions.function(types[place]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut in_order = self.places.clone().into_iter().map(|place| bodies[place].clone());
        in_order.try_for_each(|body| self.parse_function_body(code, body))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}
