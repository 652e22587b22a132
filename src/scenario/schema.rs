//! The JSON Schema of scenario files, derived from the types that read them.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, ReplaceConstValue};
use serde_json::Value;

use super::document::Document;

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
