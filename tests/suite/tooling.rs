//! What walklab gives to editors and shells: the schema of scenarios, and completions.

use serde_json::Value;
use walklab::scenario::{PRESETS, TEMPLATE, json_schema};

use crate::fixtures::Folder;

fn options<'a>(schema: &'a Value, keyword: &str) -> Option<&'a [Value]> {
    schema.get(keyword).map(|given| given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice))
}

/// Validation by the keywords that the schema uses for structure.
fn fits(schema: &Value, value: &Value) -> bool {
    let is_kind = |kind: &Value| match kind.as_str().unwrap() {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "integer" => value.is_i64(),
        _ => value.is_number(),
    };
    let any = |keyword, test: &dyn Fn(&Value) -> bool| {
        options(schema, keyword).is_none_or(|all| all.iter().any(test))
    };
    let key_fits =
        |(key, value)| fits(schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]), value);
    let has_key = |key: &Value| value.get(key.as_str().unwrap()).is_some();
    schema != false
        && any("type", &is_kind)
        && any("enum", &|choice| choice == value)
        && any("anyOf", &|option| fits(option, value))
        && any("oneOf", &|option| fits(option, value))
        && options(schema, "required").is_none_or(|keys| keys.iter().all(has_key))
        && value.as_object().is_none_or(|table| table.iter().all(key_fits))
        && value.as_array().is_none_or(|list| list.iter().all(|item| fits(&schema["items"], item)))
}

fn is_valid(scenario: &str) -> bool {
    fits(&json_schema(), &toml::from_str(scenario).unwrap())
}

#[test]
fn the_schema_takes_every_preset_and_no_misspelling() {
    for text in PRESETS.iter().map(|preset| preset.text).chain([TEMPLATE]) {
        assert!(is_valid(text), "{text}");
    }
    for (right, wrong, text) in [
        ("title", "titel", "title = 'x'"),
        ("ja", "jp", "title = { ja = 'x' }"),
        ("matrix", "matirx", "[chain]\nmatrix = [['1/1']]"),
        ("riffle", "rifle", "[shuffle]\ncards = 3\nmethod = 'riffle'"),
        ("3", "'3'", "[board]\nsquares = 3"),
        ("neighbours", "neigbors", "[growth]\nmodel = 'small-world'\nnodes = 9\nneighbours = 2"),
        ("diameter", "diametre", "[[lesson]]\nanswer = { network = 'diameter' }"),
        ("edges", "egdes", "[[lesson]]\ngoal = { network = { edges = 3 } }"),
    ] {
        assert!(is_valid(text) && !is_valid(&text.replace(right, wrong)), "{text}");
    }
}

#[test]
fn every_key_of_the_schema_has_a_line_of_description() {
    let printed: Value = serde_json::from_str(&Folder::with(&[]).text("schema")).unwrap();
    let (mut waiting, mut described) = (vec![&printed], 0);
    while let Some(part) = waiting.pop() {
        for (key, schema) in part["properties"].as_object().into_iter().flatten() {
            assert!(schema["description"].as_str().is_some_and(|text| !text.contains('\n')), "{key}");
            assert_eq!(part["additionalProperties"], false, "{key}");
            described += 1;
        }
        waiting.extend(part.as_object().into_iter().flat_map(|table| table.values()));
        waiting.extend(part.as_array().into_iter().flatten());
    }
    assert!(described > 70, "{described}");
}

#[test]
fn completions_are_written_for_each_shell_and_a_closed_pipe_is_quiet() {
    let folder = Folder::with(&[]);
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(folder.text(&format!("completions {shell}")).contains("stationary"));
    }
    let zsh = folder.text("completions zsh");
    assert!(zsh.contains("{compadd animals ") && zsh.contains("{_walklab_commands; compadd animals "));
    for command in ["completions bash", "schema"] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = folder.command(command).stdout(closed).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_source_from_presets_and_files() {
    let folder = Folder::with(&[("cats and dogs.csv", "")]);
    std::fs::write(folder.0.path().join("script"), folder.text("completions bash")).unwrap();
    let tab = r#". ./script; COMP_WORDS=(walklab walk ca); COMP_CWORD=2
                 _walklab_with_files walklab ca walk; printf '%s|' "${COMPREPLY[@]}""#;
    let output = std::process::Command::new("bash").args(["-c", tab]).current_dir(folder.0.path()).output();
    assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), "casino|cats and dogs.csv|");
}
