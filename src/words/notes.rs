//! What was assumed or changed while reading.

use super::Language;
use crate::formats::{Note, Remark};

impl Language {
    pub fn note(self, note: &Note) -> String {
        match note {
            Note::Rescaled { state, sum, count: 1 } => self.rescaled(state, *sum),
            Note::Rescaled { state, sum, count } => self.rescaled_several(state, *sum, *count),
            Note::DeadEnds { node, count: 1 } => self.dead_end(node),
            Note::DeadEnds { node, count } => self.dead_ends(node, *count),
            Note::ReadAsDirected => self.read_as_directed(),
            Note::RepeatedEdges(count) => self.repeated_edges(*count),
            Note::MissingWeights(count) => self.missing_weights(*count),
            Note::SkippedTitle(count) => self.skipped_title(*count),
            Note::SharedLabels(count) => self.shared_labels(*count),
            Note::ReadAsWeights { state, sum } => self.read_as_weights(state, *sum),
            Note::LookAlikes(name) => self.look_alikes(name),
            Note::Retyped(first, second) => self.retyped(first, second),
            Note::SameNumber(name) => self.same_number(name),
            Note::MayBeMissing(name) => self.may_be_missing(name),
            Note::RowNumbers => self.row_numbers(),
            Note::Totals(name) => self.totals_left_out(name),
            Note::DrawnDirections(count) => self.drawn_directions(*count),
            Note::PlaceholderRows(count) => self.placeholder_rows(*count),
            Note::MissingRows { state, count } => self.missing_rows(state, *count),
            Note::Comments { line, count } => self.line_is_comment(*line, *count),
            Note::Letters => self.read_as_letters(),
            Note::MissingItems(count) => self.missing_items(*count),
            Note::Gaps { line, count } => self.gaps_in_time(*line, *count),
            Note::SameTimes(count) => self.same_times(*count),
            Note::Fluency { remark, count, first } => match remark {
                Remark::Cleaned => self.items_cleaned(*count, first),
                Remark::Corrected => self.items_corrected(*count, first),
                Remark::NoItem => self.items_skipped(*count, first),
                Remark::HalfPair => self.half_pairs(*count, first),
                Remark::TwoCorrections => self.two_corrections(*count, first),
                Remark::Variant => self.label_variants(*count, first),
                Remark::Scattered => self.scattered_lists(*count, first),
                Remark::SharedId => self.shared_ids(*count, first),
                Remark::Total => self.total_rows(*count, first),
                Remark::Reordered => self.reordered_lists(*count, first),
                Remark::Dropped => self.items_dropped(*count, first),
                Remark::Intrusion => self.intrusions_dropped(*count, first),
                Remark::NoNode => self.items_without_node(*count, first),
            },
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
    missing_weights(count: usize) =>
        "edges with no weight, among others that have one, weigh 1 ({count} in all)",
        "重みの書かれていない辺 {count} 本は、重み 1 として読みました";
    skipped_title(count: usize) =>
        "rows above the data were taken for a title or header ({count} in all)",
        "データの上の {count} 行は表題または見出しとして読み飛ばしました";
    line_is_comment(line: usize, count: usize) =>
        "line {line} was left out as a comment ({count} in all); if it is data, put its first name in quotation marks",
        "{line} 行目はコメントとして読み飛ばしました（全 {count} 行）。データなら最初の名前を引用符で囲んでください";
    missing_rows(state: &str, count: usize) =>
        "states that have a column and no row are made absorbing ({count} in all, the first `{state}`)",
        "列だけがあって行のない {count} 個の状態は吸収状態としました (最初は `{state}`)";
    read_as_letters() =>
        "the file has no separators, so each character is read as a symbol",
        "区切りがないため、1文字ずつを記号として読みました";
    missing_items(count: usize) =>
        "items are missing ({count} in all); no step is counted across one, and a hidden model steps over it",
        "欠損している項目が {count} 個あります。それをまたぐ遷移は数えず、隠れモデルでは観測なしの1ステップとします";
    gaps_in_time(line: usize, count: usize) =>
        "a gap in time breaks the sequence before line {line} ({count} in all); `--gaps ignore` joins it",
        "{line} 行目の前で時刻が空いているため、系列を区切りました（全 {count} か所）。つなげるには `--gaps ignore` を付けてください";
    same_times(count: usize) =>
        "rows with the same time keep their order in the file ({count} in all)",
        "時刻が同じ {count} 行は、ファイルの順のまま読みました";
    shared_labels(count: usize) =>
        "{count} nodes share their label with another, so their ids were added to their names",
        "{count} 個のノードはラベルが重複するため、名前に id を付けました";
    read_as_weights(state: &str, sum: f64) =>
        "the chances from `{state}` would sum to {sum}, so the matrix is read as a network's weights",
        "`{state}` からの合計が {sum} のため、行列をネットワークの重みとして読みました";
    look_alikes(name: &str) =>
        "`{name}` is also written with other characters that look the same, so it is two nodes",
        "`{name}` には見た目が同じで文字の異なる表記があり、別々のノードとして読みました";
    retyped(first: &str, second: &str) =>
        "`{first}` and `{second}` are two items; if they are one, type them alike",
        "`{first}` と `{second}` は別の項目として読みました。同じものなら表記をそろえてください";
    same_number(name: &str) =>
        "`{name}` and `{name}.0` are read as two names; if they are one, write the ids as whole numbers",
        "`{name}` と `{name}.0` は別の名前として読みました。同じものなら整数で書いてください";
    may_be_missing(name: &str) =>
        "`{name}` is read as a name; if it marks a missing value, remove it",
        "`{name}` は名前として読みました。欠損値なら取り除いてください";
    row_numbers() =>
        "the first column numbers the rows, and was left out",
        "1列目は行番号とみなして読み飛ばしました";
    totals_left_out(name: &str) =>
        "the totals under `{name}` were left out",
        "`{name}` は合計なので読み飛ばしました";
    drawn_directions(count: usize) =>
        "edges with a `dir` go the way their arrows are drawn ({count} in all)",
        "`dir` のある辺は、描かれる矢印の向きで読みました（全 {count} 本）";
    items_cleaned(count: usize, first: &str) =>
        "items were reduced to lower-case letters and digits ({count} in all, the first {first})",
        "{count} 個の項目を小文字と数字だけに直しました (最初は {first})";
    items_corrected(count: usize, first: &str) =>
        "spellings were corrected ({count} in all, the first {first})",
        "{count} 個の項目の綴りを訂正しました (最初は {first})";
    items_skipped(count: usize, first: &str) =>
        "items that are missing or have no letters or digits were skipped ({count} in all, the first on line {first})",
        "空欄または文字のない {count} 個の項目を読み飛ばしました (最初は {first} 行目)";
    half_pairs(count: usize, first: &str) =>
        "rows without two words were skipped ({count} in all, the first at {first})",
        "語が2つそろっていない {count} 行を読み飛ばしました (最初は {first})";
    two_corrections(count: usize, first: &str) =>
        "where an item has two corrections, the later is used ({count} in all, the first {first})",
        "訂正が2通りある {count} 個の項目には後のものを使いました (最初は {first})";
    label_variants(count: usize, first: &str) =>
        "labels that are written almost alike were read as one ({count} in all, the first {first})",
        "表記がわずかに異なる {count} 個のラベルを同じものとして読みました (最初は {first})";
    scattered_lists(count: usize, first: &str) =>
        "lists whose rows are apart were joined in the order of the file ({count} in all, the first {first})",
        "行が離れている {count} 個のリストをファイルの順につなげました (最初は {first})";
    shared_ids(count: usize, first: &str) =>
        "an id in several groups is a separate person in each ({count} in all, the first {first})",
        "複数のグループにある {count} 個の id は、グループごとに別の人として読みました (最初は {first})";
    total_rows(count: usize, first: &str) =>
        "rows of totals were left out ({count} in all, the first on line {first})",
        "合計の {count} 行を読み飛ばしました (最初は {first} 行目)";
    reordered_lists(count: usize, first: &str) =>
        "lists were put in the order of `itemnum` ({count} in all, the first {first})",
        "{count} 個のリストを `itemnum` の順に並べ替えました (最初は {first})";
    items_without_node(count: usize, first: &str) =>
        "items that are not in the network make their lists impossible, unless you add --unknown drop ({count} in all, the first {first})",
        "ネットワークにない項目が {count} 個あり、--unknown drop を付けない限り、それを含むリストの確率は 0 です (最初は {first})";
    items_dropped(count: usize, first: &str) =>
        "items that are not in the network are left out ({count} in all, the first {first})",
        "ネットワークにない項目 {count} 個を除きました (最初は {first})";
    intrusions_dropped(count: usize, first: &str) =>
        "items that are in no category are left out ({count} in all, the first {first})",
        "どのカテゴリーにもない項目 {count} 個を除きました (最初は {first})";
    placeholder_rows(count: usize) =>
        "rows of weight 0 are not edges: they keep every node, in its order ({count} in all)",
        "重み 0 の {count} 行は辺ではなく、ノードとその順序を保つための行です";
}
