//! A lab in progress: the page, what the student is typing, and how it is judged.

mod answer_store;
mod panel;

use std::collections::HashMap;
use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use self::answer_store::{AnswerFileEvent, AnswerStore};
use super::keys::{self, Action, Direction};
use super::targets::Scroll;
use crate::clock::Cost;
use crate::formats::Answer;
use crate::problem::Result;
use crate::scenario::{Hiding, Lab, Page, Scenario, Setting, Standing, Task, TypedNumber};
use crate::sim::{Derived, Jobs, Pending, solving_cost};
use crate::tui::widgets::Field;
use crate::words::numbers;

/// What a file of answers holds for a goal.
const GOAL_MET: &str = "met";

pub struct Lesson {
    lab: Arc<Lab>,
    page: usize,
    pub answers: AnswerStore,
    /// By page, so that turning one loses nothing that was typed.
    fields: HashMap<usize, Field>,
    page_state: PageState,
    is_outdated: bool,
    rereading: Option<Pending<Result<Option<Arc<Lab>>>>>,
    /// The name that the lab was last asked to draw its numbers for.
    drawn_for: String,
}

/// The state of the page that is open.
#[derive(Default)]
struct PageState {
    has_left_question: bool,
    choice: Option<usize>,
    /// The first row in sight, if the student has scrolled. Otherwise the page follows what they do.
    scrolled: Option<usize>,
    was_refused: bool,
    is_revealed: bool,
    shows_hint: bool,
    /// The page is out of the way, so that the view has the whole screen.
    is_folded: bool,
    /// A committed number, which is marked once the model's answer has been computed.
    committed: Option<TypedNumber>,
    /// The editor is part of the way along a row, so the model cannot meet a goal yet.
    is_half_typed: bool,
    /// The model that `expected` and `standing` are computed for. `edition` counts its changes.
    model: Option<Arc<Scenario>>,
    edition: u64,
    expected: Derived<Option<f64>, u64>,
    standing: Derived<Standing, u64>,
}

impl PageState {
    /// Goes by the last standing that was computed, which is the one on the screen.
    fn meets_goal(&self) -> bool {
        self.standing.read().is_ok_and(|standing| standing.is_met)
    }
}

/// Something that happened to the lesson, which the app must react to.
pub enum LessonEvent {
    /// The name that was typed has a file already, with so many answers.
    FileExists(String, usize),
    /// The student's file has brought them to a later page.
    Resumed,
    /// The lab has been read again, and still has pages or not.
    Reread(Result<bool>),
    /// The student's name has given them other numbers than those that they had answered for.
    Renumbered,
}

impl Lesson {
    pub fn new(lab: Arc<Lab>) -> Self {
        let (fields, page_state) = Default::default();
        Self {
            answers: AnswerStore::new(&lab),
            lab,
            page: 0,
            fields,
            page_state,
            is_outdated: false,
            rereading: None,
            drawn_for: String::new(),
        }
    }

    pub fn lab(&self) -> &Arc<Lab> {
        &self.lab
    }

    pub fn page_index(&self) -> usize {
        self.page
    }

    pub fn setting(&self) -> Setting {
        self.lab.setting(self.page)
    }

    /// What the page asks of the screen: a model, a view and a step.
    pub fn screen_setup(&self) -> (Setting, Option<String>, Option<u64>) {
        (self.setting(), self.page().view.as_ref().map(|view| view.get_ref().clone()), self.page().step)
    }

    fn page(&self) -> &Page {
        &self.lab.pages[self.page]
    }

    fn answer(&self) -> Option<&Answer> {
        self.answers.find(&self.lab, self.page)
    }

    pub fn is_open(&self) -> bool {
        self.page().is_question() && self.answer().is_none()
    }

    pub fn has_focus(&self) -> bool {
        self.is_open() && !self.page_state.has_left_question && !self.page_state.is_folded
    }

    /// Whether the screen must keep the model's answers back.
    pub fn withholds(&self) -> bool {
        match self.page().hiding {
            _ if self.skipped().is_some() => true,
            Hiding::Never => false,
            Hiding::WhileAsking => self.is_open(),
            Hiding::Model if self.page().is_question() => self.is_open(),
            Hiding::Throughout | Hiding::Model => !self.page_state.is_revealed,
        }
    }

    /// An earlier question about the same model that a named student can still earn marks for. What this page
    /// shows might answer it.
    pub fn skipped(&self) -> Option<usize> {
        self.answers.file()?;
        self.unmarked().find(|&page| self.lab.setting(page).has_model_of(&self.setting()))
    }

    /// The earlier pages whose questions are still to be marked.
    fn unmarked(&self) -> impl Iterator<Item = usize> {
        (0..self.page)
            .filter(|&page| self.lab.pages[page].is_marked() && self.answers.find(&self.lab, page).is_none())
    }

    /// Whether the screen must keep back the model's own chances too.
    pub fn withholds_model(&self) -> bool {
        self.page().hiding == Hiding::Model && self.withholds()
    }

    /// A parameter may be the answer, so an open question shows only those whose values it gives.
    pub fn withholds_parameter(&self, name: &str) -> bool {
        (self.withholds_model() || self.withholds() && self.is_open()) && !self.page().states_value_of(name)
    }

    fn offers_hint(&self) -> bool {
        self.page().hint.is_some() && self.answer().is_none() && !self.shows_hint()
    }

    fn shows_hint(&self) -> bool {
        self.page_state.shows_hint || !self.attempts().is_empty()
    }

    /// Gives `false` if the page has none.
    pub fn show_hint(&mut self) -> bool {
        (self.page_state.shows_hint, self.page_state.scrolled) = (true, None);
        self.page().hint.is_some()
    }

    fn attempts(&self) -> Vec<&Answer> {
        self.answers.attempts(&self.lab, self.page)
    }

    fn has_tried(&self, choice: usize) -> bool {
        self.attempts().iter().any(|attempt| self.page().choice(&attempt.answer) == Some(choice))
    }

    /// Gives `false` while a question is open, since only its answer reveals anything.
    pub fn reveal(&mut self) -> bool {
        self.page_state.is_revealed = !self.is_open() && self.skipped().is_none();
        self.page_state.is_revealed
    }

    fn typed(&self) -> &str {
        self.fields.get(&self.page).map_or("", Field::text)
    }

    /// The first page with an answer that is typed and not committed.
    pub fn page_with_typing(&self) -> Option<usize> {
        let is_open =
            |&page: &usize| page < self.lab.pages.len() && self.answers.find(&self.lab, page).is_none();
        self.fields
            .iter()
            .filter(|(_, field)| !field.text().trim().is_empty())
            .map(|(&page, _)| page)
            .filter(is_open)
            .min()
    }

    pub fn drop_typing(&mut self) {
        self.fields.clear();
    }

    /// Gives `false` at either end of the lab.
    pub fn turn(&mut self, direction: Direction) -> bool {
        let page = direction.nudge(self.page, self.lab.pages.len());
        let has_turned = page != self.page;
        if has_turned {
            self.open(page);
        }
        has_turned
    }

    pub fn open(&mut self, page: usize) {
        (self.page, self.page_state) = (page.min(self.lab.pages.len() - 1), PageState::default());
    }

    pub fn scroll(&mut self, direction: Direction, Scroll { first, hidden_rows }: Scroll) {
        self.page_state.scrolled = Some(direction.nudge(first, hidden_rows + 1));
    }

    pub fn fold(&mut self) {
        self.page_state.is_folded ^= true;
    }

    pub fn reread(&mut self) {
        self.is_outdated = true;
    }

    pub fn takes_text(&self) -> bool {
        self.has_focus() && !matches!(self.page().task, Task::Choose { .. })
    }

    /// Whether a key is the question's. All others reach the simulation, even while it has the focus.
    pub fn takes(&self, key: KeyEvent) -> bool {
        let is_chord = key.modifiers == KeyModifiers::CONTROL;
        match (&self.page().task, key.code) {
            (_, KeyCode::Enter) => self.is_open(),
            _ if !self.has_focus() => false,
            (_, KeyCode::Esc) => true,
            (Task::Choose { .. }, KeyCode::Up | KeyCode::Down) => true,
            (Task::Choose { choices, .. }, code) => {
                chosen_by(code).is_some_and(|place| place < choices.len())
            }
            (_, KeyCode::Char('c' | 's' | 'z')) if is_chord => false,
            // No number has these, so they keep their use.
            (Task::Number { .. }, _) if matches!(keys::action(key), Some(Action::Hint | Action::Help)) => {
                false
            }
            (_, KeyCode::Char(_) | KeyCode::Backspace | KeyCode::Delete) => true,
            (_, KeyCode::Left | KeyCode::Right | KeyCode::Home | KeyCode::End) => !self.typed().is_empty(),
            _ => false,
        }
    }

    pub fn press(&mut self, key: KeyEvent) {
        let page_state = &mut self.page_state;
        (page_state.was_refused, page_state.committed, page_state.scrolled) = (false, None, None);
        match (&self.lab.pages[self.page].task, key.code) {
            (_, KeyCode::Esc) => page_state.has_left_question = true,
            (_, KeyCode::Enter) if page_state.has_left_question || page_state.is_folded => {
                (page_state.has_left_question, page_state.is_folded) = (false, false)
            }
            (_, KeyCode::Enter) => self.commit(),
            (Task::Choose { choices, .. }, KeyCode::Up) => {
                page_state.choice =
                    Some(Direction::Less.cycle(page_state.choice.unwrap_or_default(), choices.len()));
            }
            (Task::Choose { choices, .. }, KeyCode::Down) => {
                page_state.choice =
                    Some(page_state.choice.map_or(0, |choice| Direction::More.cycle(choice, choices.len())));
            }
            (Task::Choose { .. }, code) => page_state.choice = chosen_by(code),
            _ => drop(self.fields.entry(self.page).or_default().press(key)),
        }
    }

    /// A click gives the question the focus, and a second one on a choice commits it.
    pub fn click(&mut self, choice: Option<usize>) {
        self.page_state.has_left_question = false;
        match choice {
            Some(_) if choice == self.page_state.choice && self.is_open() => self.commit(),
            _ => self.page_state.choice = choice.or(self.page_state.choice),
        }
    }

    fn commit(&mut self) {
        self.page_state.scrolled = None;
        let typed = self.typed().trim().to_owned();
        match (&self.lab.pages[self.page].task, self.page_state.choice) {
            // A choice that is known to be wrong costs no second attempt.
            (Task::Choose { .. }, Some(choice)) if self.has_tried(choice) => self.page_state.choice = None,
            (Task::Choose { choices, right }, Some(choice)) => {
                self.page_state.choice = None;
                let text = choices[choice].english.trim().to_owned();
                self.answers.add(&self.lab, self.page, text, right.map(|right| right == choice));
            }
            (Task::Write, _) if !typed.is_empty() => self.answers.add(&self.lab, self.page, typed, None),
            (Task::Number { .. }, _) => {
                self.page_state.committed = numbers::typed_number(&typed);
                self.page_state.was_refused = self.page_state.committed.is_none();
            }
            _ => self.page_state.was_refused = true,
        }
    }

    /// The page's number, unless the model has changed so much that it would contradict the verdict.
    fn expected_of(&self, answer: &Answer) -> Option<f64> {
        let Task::Number { tolerance, .. } = self.page().task else { return None };
        let (given, expected) =
            (numbers::typed_number(&answer.answer)?, (*self.page_state.expected.read().ok()?)?);
        (answer.is_correct == Some(given.is_right(expected, tolerance))).then_some(expected)
    }

    /// `model` is the page's scenario, once that is on show.
    pub fn refresh(
        &mut self,
        model: Option<&Arc<Scenario>>,
        is_half_typed: bool,
        jobs: &mut Jobs,
    ) -> Option<LessonEvent> {
        self.page_state.is_half_typed = is_half_typed;
        if let Some(model) = model {
            self.judge(model, jobs);
        }
        let found = self.answers.refresh(self.rereading.is_none().then_some(&self.drawn_for), jobs);
        if let Some(AnswerFileEvent::File { name, answers }) = found {
            return Some(LessonEvent::FileExists(name, answers));
        }
        if found.is_some() && self.page == 0 {
            let answered =
                (0..self.lab.pages.len()).rfind(|&page| self.answers.find(&self.lab, page).is_some())?;
            self.open(answered + 1);
            return Some(LessonEvent::Resumed);
        }
        self.refresh_lab(jobs)
    }

    /// Loads the lab again when the student has given their name, or its file has changed.
    fn refresh_lab(&mut self, jobs: &mut Jobs) -> Option<LessonEvent> {
        let (lab, student) = (self.lab.clone(), self.answers.student().to_owned());
        if self.drawn_for != student && self.rereading.is_none() {
            self.drawn_for.clone_from(&student);
            let cost = if lab.numbers().is_empty() || lab.source.is_preset() { 0.0 } else { Cost::INFINITY };
            self.rereading = Some(jobs.start(cost, move |_| lab.for_student(&student).map(Some)));
        } else if self.rereading.is_none() && std::mem::take(&mut self.is_outdated) {
            self.rereading = Some(jobs.start(Cost::INFINITY, move |_| lab.reread()));
        }
        let reread = self.rereading.as_ref()?.take()?;
        self.rereading = None;
        // An empty job brings another refresh, for the answers and the changes that have waited for this one.
        jobs.start(0.0, |_| ());
        let Ok(Some(lab)) = reread else { return Some(LessonEvent::Reread(reread.map(|_| false))) };
        let has_dropped = lab.student() != self.lab.student() && self.answers.drop_other_numbers(&lab);
        self.lab = lab;
        self.page = self.page.min(self.lab.pages.len() - 1);
        let reopened = self.unmarked().next().filter(|_| has_dropped);
        self.open(reopened.unwrap_or(self.page));
        Some(if has_dropped { LessonEvent::Renumbered } else { LessonEvent::Reread(Ok(true)) })
    }

    fn judge(&mut self, model: &Arc<Scenario>, jobs: &mut Jobs) {
        let (page_state, is_answered) =
            (&mut self.page_state, self.answers.find(&self.lab, self.page).is_some());
        if !page_state.model.replace(model.clone()).is_some_and(|old| Arc::ptr_eq(&old, model)) {
            page_state.edition += 1;
        }
        let (edition, model) = (page_state.edition, model.clone());
        let cost = model.finite().map_or(0.0, |finite| solving_cost(&finite.chain));
        match self.lab.pages[self.page].task.clone() {
            Task::Number { answer, tolerance } => {
                // A student's own numbers are in the question, so turning the dial must not change its answer.
                let (lab, page) = (self.lab.clone(), self.page);
                let is_as_given = !lab.numbers().is_empty() && !lab.is_built_by_student(page);
                page_state.expected.demand(edition, cost, jobs, move |progress| {
                    Ok(match is_as_given {
                        true => lab.answer_at(page, progress).ok().flatten(),
                        false => answer.get_ref().value(&model.model, progress).ok(),
                    })
                });
                if let (Ok(&expected), true) =
                    (page_state.expected.read(), page_state.expected.key() == Some(&edition))
                    && let Some(given) = page_state.committed.take()
                {
                    let is_correct = expected.map(|expected| given.is_right(expected, tolerance));
                    self.answers.add(&self.lab, self.page, numbers::narrowed(self.typed()), is_correct);
                    self.fields.remove(&self.page);
                }
            }
            Task::Build { goal, tolerance } => {
                page_state.standing.demand(edition, cost, jobs, move |progress| {
                    Ok(goal.get_ref().standing(tolerance, &model.model, progress))
                });
                let is_judged = page_state.standing.key() == Some(&edition) && !page_state.is_half_typed;
                if !is_answered && is_judged && page_state.meets_goal() {
                    self.answers.add(&self.lab, self.page, GOAL_MET.to_owned(), Some(true));
                }
            }
            _ => {}
        }
    }
}

/// The choice that a digit picks, counted from 0.
fn chosen_by(key: KeyCode) -> Option<usize> {
    (numbers::narrow(key.as_char()?).to_digit(10)? as usize).checked_sub(1)
}
