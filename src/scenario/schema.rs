//! The JSON Schema of scenario files, derived from the types that read them.
//!
//! `Spanned` has no schema, so a key that keeps its place names its bare type in `schemars(with)`.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, ReplaceConstValue};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::Text;
use super::document::{Atom, Document, Either, Entries, Translations};
use super::quantity::MEASURES;

/// In draft 7, which TOML editors read, and with no references for them to follow.
pub fn json_schema() -> Value {
    let settings = SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true)
        .with_transform(RecursiveTransform(fit_to_toml))
        .with_transform(ReplaceConstValue::default());
    settings.into_generator().into_root_schema_for::<Document>().to_value()
}

/// Removes the null that stands for a missing key, which TOML cannot write, and Rust's number formats.
fn fit_to_toml(schema: &mut Schema) {
    schema.remove("format");
    for keyword in ["type", "enum", "anyOf"] {
        if let Some(Value::Array(options)) = schema.get_mut(keyword) {
            options.retain(|option| !(option.is_null() || option == "null" || option["type"] == "null"));
        }
    }
    if let Some(kinds) = schema.get_mut("type")
        && let Some([only]) = kinds.as_array().map(Vec::as_slice)
    {
        *kinds = only.clone();
    }
}

/// Allows a second spelling of a key, since schemars passes over serde's `alias`.
pub(super) fn alias(key: &'static str, spelling: &'static str) -> impl FnMut(&mut Schema) {
    move |schema| {
        if let Some(keys) = schema.get_mut("properties") {
            keys[spelling] = keys[key].clone();
        }
    }
}

/// The name of a network's measure.
pub(super) enum MeasureName {}

/// A value for some of a network's measures.
pub(super) enum MeasureValues {}

/// Gives a schema to each type that is read by hand.
macro_rules! schemas {
    ($($name:ident $(<$($parameter:ident),*>)? => $schema:expr,)*) => {
        $(impl$(<$($parameter: JsonSchema),*>)? JsonSchema for $name$(<$($parameter),*>)? {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let schema: fn(&mut SchemaGenerator) -> Schema = $schema;
                schema(generator)
            }
        })*
    };
}

schemas! {
    Atom => |_| json_schema!({ "type": ["string", "number"] }),
    Text => |generator| json_schema!({
        "anyOf": [{ "type": ["string", "integer"] }, generator.subschema_for::<Translations>()]
    }),
    Either<Plain, Table> => |generator| json_schema!({
        "anyOf": [generator.subschema_for::<Plain>(), generator.subschema_for::<Table>()]
    }),
    Entries<Entry> => |generator| json_schema!({
        "type": "object", "additionalProperties": generator.subschema_for::<Entry>()
    }),
    MeasureName => |_| json_schema!({ "enum": MEASURES.map(|(name, _)| name) }),
    MeasureValues => |generator| {
        let keys = MEASURES.map(|(name, _)| {
            let mut value = generator.subschema_for::<Atom>();
            value.insert("description".into(), format!("The value that `{name}` must have.").into());
            (name, value)
        });
        json_schema!({ "type": "object", "properties": Value::from_iter(keys), "additionalProperties": false })
    },
}
