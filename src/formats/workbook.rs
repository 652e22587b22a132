//! A sheet of an `.xlsx` workbook as CSV, so that every reader of tables takes it. Line `n` is row `n`.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::{Settings, write_csv_row};
use crate::limits;
use crate::limits::check_memory;
use crate::problem::{Problem, Result};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The sheet that `settings` name, or else the only visible one with anything in it.
pub fn sheet_as_csv(bytes: &[u8], settings: &Settings) -> Result<Vec<u8>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(broken)?;
    let mut names = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        let is_offered = sheet.visible == SheetVisible::Visible || settings.part.is_some();
        if sheet.typ == SheetType::WorkSheet
            && is_offered
            && !cells(&mut workbook, &sheet.name, 1)?.is_empty()
        {
            names.push(sheet.name);
        }
    }
    if names.is_empty() {
        return Err(Problem::new("the workbook has no data"));
    }
    as_csv(cells(&mut workbook, &names[settings.choose_part(&names, "sheet")?], usize::MAX)?)
}

/// The row, the column and the text of a cell.
type Cell = (u32, u32, String);

/// The first cells that are not empty, at `most` so many.
fn cells(workbook: &mut Workbook, sheet: &str, most: usize) -> Result<Vec<Cell>> {
    let (mut reader, mut cells) = (workbook.worksheet_cells_reader(sheet).map_err(broken)?, Vec::new());
    let mut bytes = 0;
    while let Some(cell) = reader.next_cell().map_err(broken)?.filter(|_| cells.len() < most) {
        let ((row, column), text) = (cell.get_position(), text(cell.get_value()));
        // Many cells can share one long text, so a small file may stand for a huge table.
        bytes += text.len() as u64;
        Problem::check_limit(bytes, limits::DOCUMENT_BYTES, "bytes in one sheet")?;
        cells.extend((!text.is_empty()).then_some((row, column, text)));
    }
    Ok(cells)
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => text.replace(['\r', '\n'], " "),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.replace(['\r', '\n'], " ")
        }
        DataRef::DateTime(time) if time.is_duration() => time.as_f64().to_string(),
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, 0) => format!("{year:04}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, milli) => {
                format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{milli:03}")
            }
        },
    }
}

/// Every row is as wide as the widest, as when a spreadsheet saves CSV.
fn as_csv(mut cells: Vec<Cell>) -> Result<Vec<u8>> {
    cells.sort_by_key(|&(row, column, _)| (row, column));
    let width = cells.iter().map(|cell| u64::from(cell.1) + 1).max().unwrap_or(0);
    let size = width.saturating_mul(cells.last().map_or(0, |cell| u64::from(cell.0) + 1));
    Problem::check_limit(size, limits::DOCUMENT_BYTES, "cells in one sheet")?;
    check_memory(size, 2, "cells")?;
    let (mut csv, mut next_row) = (Vec::new(), 0);
    for row in cells.chunk_by(|cell, next| cell.0 == next.0) {
        csv.extend(std::iter::repeat_n(b'\n', row[0].0 as usize - next_row));
        next_row = row[0].0 as usize + 1;
        let mut texts = vec![""; width as usize];
        row.iter().for_each(|(_, column, text)| texts[*column as usize] = text);
        write_csv_row(&mut csv, texts).map_err(|error| Problem::new(error.to_string()))?;
    }
    Ok(csv)
}

fn broken(error: XlsxError) -> Problem {
    Problem::new(format!("this is not an .xlsx workbook that can be read: {error}"))
        .help("open it in a spreadsheet, and save it again as .xlsx or as CSV")
}
