//! The labels of the Text and Orders views.

phrases! {
    view_text() => "Text", "テキスト";
    view_orders() => "Orders", "次数";
    letters_of_order(order: usize) => "Letters, order {order}", "文字、{order} 次";
    words_of_order(order: usize) => "Words, order {order}", "単語、{order} 次";
    uniform_letters() => "Uniform letters", "一様な文字";
    uniform_words() => "Uniform words", "一様な単語";
    novelty_legend() => "new  ○ in the source", "新しい  ○ 原文にある";
    novel_count(novel: usize, all: usize) => "{novel} of {all} new", "{all} 個中 {novel} 個が新しい";
    choices_after(context: &str) => "After {context}", "{context} の次";
    choices_at_start() => "To begin", "書き出し";
    choices_anywhere() => "After anything", "何の次でも";
    seen_once() => "seen once", "原文に 1 回";
    seen_times(count: &str) => "seen {count} times", "原文に {count} 回";
    end_of_sample() => "(end)", "(終わり)";
    space_letter() => "(space)", "(空白)";
    hint_order() => "order", "次数";
    hint_by_words() => "words", "単語";
    hint_by_letters() => "letters", "文字";
}
