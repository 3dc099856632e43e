"""One program through every metric."""

import logging
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from esop.contracts import Advice, Metric, Phrase, Program, Reading, Value
from esop.judge import Source
from esop.measuring.measurement import Measurement
from esop.measuring.registry import known_metrics
from esop.measuring.weights import reweigh
from esop.syntax import LANGUAGES, Content, ParsedFile, parse

log = logging.getLogger(__name__)

MAX_ADVICE = 5  # from one metric: more would not be read


def measure(
    sources: Sequence[Source],
    starter: Sequence[Source] = (),
    metrics: Mapping[str, Metric] | None = None,
) -> Measurement:
    """Measure the files of one program, by default with every installed metric. Never raises.

    The comments of `starter`, the files that the teacher gave out, earn nothing.
    """
    metrics = known_metrics() if metrics is None else metrics
    sizes = Counter[str]()
    for source in sources:
        sizes[source.language] += len(source.text)
    language = max(sizes, key=sizes.__getitem__, default=None)
    readings = {name: Reading(dict.fromkeys(each.figures)) for name, each in metrics.items()}
    if language and language not in LANGUAGES:
        return Measurement(
            language, readings, Phrase("Programs in this language are not measured.")
        )
    try:
        program = _parse(sources, starter)
    except Exception as error:
        log.exception("A program could not be parsed")
        reason = Phrase("The program could not be measured.")
        return Measurement(language, readings, reason, {"syntax": repr(error)})
    if not any(file.tokens for file in program.files):
        return Measurement(language, readings, Phrase("There is no code to measure."))
    faults = {}
    for name, metric in metrics.items():
        try:
            readings[name] = _tidy(metric, metric.measure(program))
        except Exception as error:  # one broken plugin must not take the others with it
            log.exception("The metric plugin %s failed", name)
            faults[name] = f"{type(error).__name__}: {error}"
    return reweigh(Measurement(language, readings, faults=faults), {}, metrics)


def _parse(sources: Sequence[Source], starter: Sequence[Source]) -> Program:
    files, given = (
        [parse(each.name, each.language, each.text) for each in group if each.language in LANGUAGES]
        for group in (sources, starter)
    )
    texts = {comment.text for file in given for comment in file.comments}
    return Program([_with_starter(file, texts) for file in files] if texts else files, given)


def _with_starter(file: ParsedFile, texts: set[str]) -> ParsedFile:
    comments = [
        comment._replace(content=Content.STARTER) if comment.text in texts else comment
        for comment in file.comments
    ]
    return replace(file, comments=comments)


def _tidy(metric: Metric, reading: Reading) -> Reading:
    """Exactly the declared figures, in a form that JSON can hold."""
    advice = tuple(
        Advice(each.phrase, each.line, each.file) for each in reading.advice[:MAX_ADVICE]
    )
    for each in advice:
        str(each.phrase)  # a phrase that lacks a value fails here, and not on a page
    return Reading({name: _plain(reading.values.get(name)) for name in metric.figures}, advice)


def _plain(value: Value) -> Value:
    if value is None or isinstance(value, int | str):
        return value
    return round(float(value), 4) if math.isfinite(value) else None
