"""Aggregate each question's answers, one submission at a time, into the data of a chart."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from formwright.json_values import JsonObject
from formwright.runtime.answers.question import Question
from formwright.server.headings import join_titles
from formwright.server.pages.localization import Locale
from formwright.server.pages.number_statistics import (
    MAX_HISTOGRAM_BINS,
    NumberStore,
    Statistics,
    compute_histogram,
    compute_statistics,
    divide_and_round,
    to_decimal,
)
from formwright.server.pages.truncation import truncate_value

_MAX_BARS = 15
_LATEST_ANSWER_COUNT = 5
_MAX_PREVIEW_LENGTH = 4000


class Bar(NamedTuple):
    label: str
    fraction: float
    """The bar's length, from 0 to 1."""
    value_text: str


class Chart(NamedTuple):
    bars: list[Bar]
    statistics: Sequence[tuple[str, str]] = ()
    """Captions with their formatted values."""
    is_vertical: bool = False


class Summary:
    """Count a question's answers. A secret question has no other statistics."""

    def __init__(self, question: Question, locale: Locale, numbers: NumberStore) -> None:
        self.question = question
        self.option_labels = _get_option_labels(question, locale)
        self.children = create_summaries(question.children or {}, locale, numbers)
        self.answer_count = 0
        self.latest_answers: deque[Any] = deque(maxlen=_LATEST_ANSWER_COUNT)
        self._locale, self._numbers = locale, numbers
        self._counts: Counter[Any] = Counter()

    def add_answer(self, value: Any) -> None:
        self.answer_count += 1
        self._aggregate_value(value)

    def build_chart(self) -> Chart:
        return Chart([])

    def iterate_cards(self, heading: str, total_count: int) -> Iterator[tuple[str, "Summary", int]]:
        """Yield the heading, summary and number of possible answers of this question and of each nested one."""
        yield heading, self, total_count

    def _aggregate_value(self, value: Any) -> None:
        pass

    def _build_percentage_chart(self, counts: list[tuple[str, int]]) -> Chart:
        bars = []
        for label, count in counts:
            percent = divide_and_round(100 * count, self.answer_count, 0)
            value_text = self._locale.format_message("share", n=count, percent=percent)
            bars.append(Bar(label, count / self.answer_count, value_text))
        return Chart(bars)


class _GroupSummary(Summary):
    """Pass each entry's answers to the summaries of the group's fields, and count a repeated group's entries."""

    entry_count = 0

    def _aggregate_value(self, value: Any) -> None:
        for entry in value if isinstance(value, list) else (value,):
            self.entry_count += 1
            add_answers(self.children, entry)

    def build_chart(self) -> Chart:
        return Chart([], [(self._locale.format_message("entries"), self._locale.format_number(self.entry_count))])

    def iterate_cards(self, heading: str, total_count: int) -> Iterator[tuple[str, Summary, int]]:
        if self.question.answer.get("multiple"):
            yield heading, self, total_count
            total_count = self.entry_count
        for child in self.children.values():
            yield from child.iterate_cards(join_titles(heading, child.question.label), total_count)


class _LatestSummary(Summary):
    """Keep the most recent distinct answers."""

    def _aggregate_value(self, value: Any) -> None:
        if (preview := truncate_value(value, _MAX_PREVIEW_LENGTH)) not in self.latest_answers:
            self.latest_answers.appendleft(preview)


class _ChoiceSummary(_LatestSummary):
    """Count each option's selections. Custom values count as "Other"."""

    def _aggregate_value(self, value: Any) -> None:
        has_custom_value = False
        for choice in value if isinstance(value, list) else (value,):
            if choice in self.option_labels:
                self._counts[choice] += 1
            else:
                has_custom_value = True
                super()._aggregate_value(choice)
        self._counts[None] += has_custom_value

    def build_chart(self) -> Chart:
        rows = [(label, self._counts[value]) for value, label in self.option_labels.items()]
        if len(rows) > _MAX_BARS:
            rows = sorted((row for row in rows if row[1]), key=lambda row: -row[1])
        if custom_count := self._counts[None]:
            rows.append((self.question.field.get("customLabel", self._locale.messages["form"]["other"]), custom_count))
        return self._build_percentage_chart(rows)


class _RankSummary(Summary):
    """Compute each option's mean rank."""

    def _aggregate_value(self, value: Any) -> None:
        for rank, choice in enumerate(value, 1):
            self._counts[choice] += rank

    def build_chart(self) -> Chart:
        option_count, bars = len(self.option_labels), []
        for value in sorted(self.option_labels, key=self._counts.__getitem__):
            mean_rank = divide_and_round(self._counts[value], self.answer_count, 1)
            fraction = (option_count + 1 - float(mean_rank)) / option_count
            bars.append(Bar(self.option_labels[value], fraction, self._locale.format_message("mean-rank", n=mean_rank)))
        return Chart(bars)


class _PeriodSummary(Summary):
    """Count dates or times by the shortest period that gives at most `_MAX_BARS` bars."""

    def __init__(self, question: Question, locale: Locale, numbers: NumberStore) -> None:
        super().__init__(question, locale, numbers)
        formats = ("HH:MM", "HH") if question.answer["format"] == "time" else ("YYYY-MM-DD", "YYYY-MM", "YYYY")
        self._prefix_lengths = list(map(len, formats))

    def _aggregate_value(self, value: Any) -> None:
        self._counts[value[: self._prefix_lengths[0]]] += 1
        while len(self._counts) > _MAX_BARS and len(self._prefix_lengths) > 1:
            del self._prefix_lengths[0]
            previous_counts, self._counts = self._counts, Counter()
            for period, count in previous_counts.items():
                self._counts[period[: self._prefix_lengths[0]]] += count

    def build_chart(self) -> Chart:
        label_format = "{0}:00–{0}:59" if self._prefix_lengths[0] == len("HH") else "{0}"
        rows = [(label_format.format(period), count) for period, count in sorted(self._counts.items())]
        return self._build_percentage_chart(rows)


class _NumberSummary(Summary):
    def _aggregate_value(self, value: Any) -> None:
        self._numbers.add_value(id(self), value)

    def build_chart(self) -> Chart:
        locale = self._locale
        statistics = compute_statistics(self._numbers.iterate_counts(id(self)), self.answer_count)
        if statistics.counts:
            counts, suffix = dict.fromkeys(self._get_scale_steps(statistics), 0) | statistics.counts, ""
        else:
            counts, suffix = compute_histogram(self._numbers.iterate_counts(id(self)), statistics), "+"
        max_count = max(counts.values())
        bars = [
            Bar(locale.format_number(value) + suffix, count / max_count, locale.format_number(count))
            for value, count in counts.items()
        ]
        captions = map(locale.format_message, ("mean", "median", "lowest", "highest"))
        values = map(locale.format_number, (statistics.mean, statistics.median, statistics.minimum, statistics.maximum))
        return Chart(bars, list(zip(captions, values, strict=True)), is_vertical=True)

    def _get_scale_steps(self, statistics: Statistics) -> list[Decimal]:
        """Return every step of a short integer range, so that those with no answers are shown too."""
        answer = self.question.answer
        first = to_decimal(answer["minimum"]) if "minimum" in answer else statistics.minimum
        last = to_decimal(answer["maximum"]) if "maximum" in answer else statistics.maximum
        is_integral = all(value == int(value) for value in (first, last, *(statistics.counts or ())))
        if not is_integral or int(last) - int(first) >= MAX_HISTOGRAM_BINS:
            return []
        return [Decimal(step) for step in range(int(first), int(last) + 1)]


def create_summaries(questions: Mapping[str, Question], locale: Locale, numbers: NumberStore) -> dict[str, Summary]:
    normalized = {id: _normalize_list_question(question) for id, question in questions.items()}
    return {id: _select_summary_class(question)(question, locale, numbers) for id, question in normalized.items()}


def add_answers(summaries: Mapping[str, Summary], answers: JsonObject) -> None:
    for id, value in answers.items():
        summaries[id].add_answer(value)


def _normalize_list_question(question: Question) -> Question:
    """Convert an array of options to a multiple choice."""
    item = question.answer.get("items", {})
    if "enum" in item and not item.get("multiple"):
        return replace(question, answer={"complete": question.answer.get("complete"), **item, "multiple": True})
    return question


def _select_summary_class(question: Question) -> type[Summary]:
    answer = question.answer
    if question.secret:
        return Summary
    if answer["type"] == "group":
        return _GroupSummary
    if "enum" in answer or answer["type"] == "boolean":
        return _RankSummary if answer.get("complete") else _ChoiceSummary
    if answer.get("multiple"):
        return _LatestSummary
    if answer["type"] in ("number", "integer"):
        return _NumberSummary
    return _PeriodSummary if answer.get("format") in ("date", "datetime", "time") else _LatestSummary


def _get_option_labels(question: Question, locale: Locale) -> dict[Any, str]:
    """Return the label of each selectable value, or `{}` if `question` is not a choice."""
    field, answer = question.field, question.answer
    if answer["type"] == "boolean":
        yes_label, no_label = (field.get(f"{key}Label", locale.messages["form"][key]) for key in ("yes", "no"))
        return {True: yes_label, False: no_label}
    options = field["options"] if isinstance(field.get("options"), list) else []
    labels = {option.get("value"): option.get("label") for option in options if isinstance(option, dict)}
    return {value: labels.get(value) or str(value) for value in answer.get("enum", ())}
