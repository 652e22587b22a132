//! The labels of networks: their measures, their ranking and their growth.

use super::Language;
use crate::network::growth::{Rule, Survey};

impl Language {
    pub fn rule(self, rule: Rule) -> String {
        match rule {
            Rule::Random { .. } => self.random_rule(),
            Rule::SmallWorld { .. } => self.small_world_rule(),
            Rule::Preferential { .. } => self.preferential_rule(),
        }
    }

    pub fn survey(self, survey: &Survey) -> String {
        let mut parts = vec![
            format!("{} {:.2}", self.mean_degree(), survey.mean_degree),
            format!("{} {}", self.components(), survey.components),
            format!("{} {:.2}", self.clustering(), survey.clustering),
        ];
        parts.extend(survey.mean_path.map(|mean| format!("{} {mean:.2}", self.mean_path())));
        parts.join("   ")
    }
}

phrases! {
    view_measures() => "Measures", "指標";
    nodes() => "nodes", "ノード数";
    edges() => "edges", "辺の数";
    mean_degree() => "mean degree", "平均次数";
    highest_degree() => "top degree", "最大次数";
    components() => "components", "連結成分";
    largest_component() => "the largest", "最大の成分";
    clustering() => "clustering", "クラスタ係数";
    transitivity() => "transitivity", "推移性";
    mean_path() => "mean path", "平均経路長";
    diameter() => "diameter", "直径";
    diameter_title(steps: usize) => "The diameter: length {steps}", "直径: 長さ {steps}";
    shortest_path_title(steps: usize) => "A shortest path from the walker: length {steps}", "ウォーカーからの最短経路: 長さ {steps}";
    not_joined(from: &str, to: &str) => "No path joins {from} and {to}", "{from} と {to} を結ぶ経路はありません";
    degrees_title() => "Degree distribution", "次数分布";
    nodes_by_degree() => "nodes, by degree", "次数ごとのノード数";
    log_log() => "nodes by degree, log-log", "次数別ノード数 (両対数)";
    long_run_title() => "Long-run probability", "長期の確率";
    against_degree() => "by degree", "横軸は次数";
    hint_path_to() => "path to", "経路";
    hint_scale() => "scale", "目盛";

    ranking_title() => "Ranking", "ランキング";
    hint_damping() => "damping", "ダンピング";
    dial_stops() => "The dial goes no further, or this model has none.", "これ以上は変えられないか、このモデルには変える値がありません。";

    view_growth() => "Growth", "成長";
    random_rule() => "Random", "ランダム";
    small_world_rule() => "Small-world", "スモールワールド";
    preferential_rule() => "Preferential", "優先的選択";
    network_size(nodes: &str, edges: &str) => "nodes {nodes}, edges {edges}", "ノード {nodes}、辺 {edges}";
    too_large_to_draw() => "Too large to draw whole. Enter walks on it.", "大きすぎて全体は描けません。Enter で歩けます。";
    growth_step(step: u64, last: u64) => "Step {step} of {last}", "ステップ {step} / {last}";
    edge_added(from: usize, to: usize) => "A new edge joins {from} and {to}.", "{from} と {to} が新しい辺で結ばれました。";
    edge_rewired(from: usize, old: usize, new: usize) => "The edge from {from} leaves {old} for {new}.", "{from} の辺が {old} から {new} へつなぎ替わりました。";
    node_arrived(node: usize, chosen: &str) => "Node {node} arrives, and joins {chosen}.", "ノード {node} が加わり、{chosen} とつながりました。";
    fully_grown() => "That is all: Enter walks on it.", "これで完成です。Enter で歩けます。";
    grown_to(step: u64) => "Network, as grown to step {step}", "ステップ {step} まで成長したネットワーク";
    against_step() => "by step", "横軸はステップ";
    clustering_title() => "Clustering", "クラスタ係数";
    mean_path_title() => "Mean path", "平均経路長";
    hub_title() => "Highest degree", "最大のハブの次数";
    largest_title(share: &str) => "Largest component: {share}", "最大の連結成分: {share}";
    connected_title(seeds: usize, share: &str) => "Connected: {share} of {seeds} seeds", "連結: {share} ({seeds} シード中)";
    giant_threshold() => "giant at mean degree 1", "平均次数 1 で巨大成分";
    connection_threshold(degree: &str) => "connected near {degree}", "平均次数 {degree} で連結";
    hint_walk_it() => "walk it", "歩く";
    hint_other_rule() => "other rule", "別の規則";
    hint_other_seed() => "other seed", "別のシード";
}
