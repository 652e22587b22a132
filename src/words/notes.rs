//! What was assumed or changed while reading.

use super::Language;
use crate::formats::Note;

impl Language {
    pub fn note(self, note: &Note) -> String {
        match note {
            Note::Rescaled { state, sum, count: 1 } => self.rescaled(state, *sum),
            Note::Rescaled { state, sum, count } => self.rescaled_several(state, *sum, *count),
            Note::DeadEnds { node, count: 1 } => self.dead_end(node),
            Note::DeadEnds { node, count } => self.dead_ends(node, *count),
            Note::ReadAsDirected => self.read_as_directed(),
            Note::RepeatedEdges(count) => self.repeated_edges(*count),
            Note::SkippedTitle(count) => self.skipped_title(*count),
            Note::SharedLabels(count) => self.shared_labels(*count),
            Note::ReadAsWeights { state, sum } => self.read_as_weights(state, *sum),
            Note::LookAlikes(name) => self.look_alikes(name),
            Note::LabelsAsWeights => self.labels_as_weights(),
            Note::PlaceholderRows(count) => self.placeholder_rows(*count),
        }
    }
}

phrases! {
    rescaled(state: &str, sum: f64) =>
        "the chances from `{state}` sum to {sum}, and were rescaled to 1",
        "`{state}` からの確率の合計が {sum} だったため、1 に調整しました";
    rescaled_several(state: &str, sum: f64, count: usize) =>
        "{count} rounded rows were rescaled to 1; the first, `{state}`, summed to {sum}",
        "丸められた {count} 行の合計を 1 に調整しました (最初は `{state}`、合計 {sum})";
    dead_end(node: &str) =>
        "`{node}` has no way out, so it keeps the walker",
        "`{node}` には出口がないため、ウォーカーはそこにとどまります";
    dead_ends(node: &str, count: usize) =>
        "{count} nodes have no way out, so they keep the walker; the first is `{node}`",
        "{count} 個のノードに出口がなく、ウォーカーはそこにとどまります (最初は `{node}`)";
    read_as_directed() =>
        "edges are read from the first column to the second; add --undirected if they go both ways",
        "辺は1列目から2列目への向きで読みました。両方向なら --undirected を付けてください";
    repeated_edges(count: usize) =>
        "repeated edges added their weights ({count} in all)",
        "重複する辺 {count} 本は重みを足し合わせました";
    skipped_title(count: usize) =>
        "rows above the data were taken for a title or header ({count} in all)",
        "データの上の {count} 行は表題または見出しとして読み飛ばしました";
    shared_labels(count: usize) =>
        "{count} nodes share their label with another, so their ids were added to their names",
        "{count} 個のノードはラベルが重複するため、名前に id を付けました";
    read_as_weights(state: &str, sum: f64) =>
        "the chances from `{state}` would sum to {sum}, so the matrix is read as a network's weights",
        "`{state}` からの合計が {sum} のため、行列をネットワークの重みとして読みました";
    look_alikes(name: &str) =>
        "`{name}` is also written with other characters that look the same, so it is two nodes",
        "`{name}` には見た目が同じで文字の異なる表記があり、別々のノードとして読みました";
    labels_as_weights() =>
        "the numbers that label the edges are read as their weights",
        "辺のラベルの数値を重みとして読みました";
    placeholder_rows(count: usize) =>
        "rows of weight 0 are not edges: they keep every node, in its order ({count} in all)",
        "重み 0 の {count} 行は辺ではなく、ノードとその順序を保つための行です";
}
