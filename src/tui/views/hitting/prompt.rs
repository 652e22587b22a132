//! Typing the targets, or the states to avoid.

use std::sync::Arc;

use crate::problem::Result;
use crate::scenario::Scenario;
use crate::tui::keys::StopKind;
use crate::tui::overlay::Request;
use crate::tui::overlays::Prompt;
use crate::tui::screen_state::StopTexts;
use crate::words::Language;

pub fn for_stops(scenario: Arc<Scenario>, kind: StopKind, old: StopTexts) -> Prompt {
    let question = if kind == StopKind::Target { Language::targets_prompt } else { Language::avoided_prompt };
    Prompt::new(question, Language::sets_advice, move |text| {
        Ok(Some(Request::Stop(read(&scenario, text, kind, &old)?)))
    })
}

fn read(scenario: &Scenario, text: &str, kind: StopKind, old: &StopTexts) -> Result<StopTexts> {
    let finite = scenario.finite()?;
    let parts = match finite.chain.names().find(text) {
        Some(_) => vec![text],
        None => text.split([';', '；']).map(str::trim).collect(),
    };
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    let typed: Vec<String> = parts.map(|part| scenario.name_of_label(part).to_owned()).collect();
    let chosen = finite.union(&typed)?;
    // What is typed now overrules anything in the other set that it meets.
    let apart = |others: &[String]| {
        let is_apart = |other: &&String| {
            finite
                .states(other)
                .is_ok_and(|states| states.iter().all(|state| chosen.binary_search(state).is_err()))
        };
        others.iter().filter(is_apart).cloned().collect()
    };
    Ok(match kind {
        StopKind::Target => StopTexts { avoided: apart(&old.avoided), targets: typed },
        StopKind::Avoided => StopTexts { targets: apart(&old.targets), avoided: typed },
    })
}
