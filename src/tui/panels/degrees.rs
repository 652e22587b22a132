//! How many nodes have each degree.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::tui::theme;
use crate::tui::widgets::{Axis, Plot, Series};

/// The distributions whose places are `shown`, on axes that hold them all. Each has a colour and a mark. Log scales
/// have no place for degree 0.
pub fn degree_plot(distributions: &[&BTreeMap<usize, usize>], shown: Range<usize>, is_log: bool) -> Plot {
    let points = |index: usize| {
        let shown = distributions[index].range(usize::from(is_log)..);
        shown.map(|(&degree, &count)| (degree as f64, count as f64))
    };
    let all = (0..distributions.len()).flat_map(points);
    let (across, up) = all.fold((5.0, 5.0), |(x, y), (degree, count)| (degree.max(x), count.max(y)));
    let axis = |highest| if is_log { Axis::log(1.0, highest) } else { Axis::up_to(highest) };
    let mut series = Vec::new();
    for index in shown.clone().rev() {
        if !is_log && shown.len() == 1 {
            series.extend(points(index).map(|(x, y)| Series::line([(x, 0.0), (x, y)], theme::lane(index))));
        }
        series.push(Series::marks(if index == 0 { "●" } else { "○" }, points(index), theme::lane(index)));
    }
    Plot { x: axis(across), y: axis(up), series }
}
