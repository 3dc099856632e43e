"""What the commands print, for a script and for a person."""

from pathlib import Path

import click

from esop.learning import Table, terminal
from esop.plugins.grades.default.committee import Committee
from esop.plugins.grades.default.members import name_members
from esop.plugins.grades.model import Forecast, GradeModel
from esop.plugins.grades.paper.network import Perceptron
from esop.plugins.grades.scale import Kind, Scale

_COLUMNS_SHOWN = 8
_GRADES_SHOWN = 12  # more would not fit across a terminal


def describe_model(model: GradeModel) -> dict[str, object]:
    report, scale = model.report, model.scale
    document: dict[str, object] = {
        "rows": report.rows,
        "method": model.method,
        "error": report.error,
        "baseline_error": report.baseline_error,
        "kind": scale.kind,
        "features": [{"name": name, "share": share} for name, share in model.weigh_columns()],
    }
    if scale.kind is not Kind.AVERAGE:
        document |= {"grades": _values(scale), "confusion": report.confusion.tolist()}
    if members := _members(model):
        document["members"] = members
    if run := model.run:
        document |= {"objective": run.value, "iterations": run.iterations, "kept": _kept(model)}
    return document


def print_model(model: GradeModel, path: Path) -> None:
    report, scale = model.report, model.scale
    mix = ", ".join(f"{name} {share:.0%}" for name, share in _members(model).items())
    lines = [
        ("Rows", str(report.rows)),
        ("Columns used", str(len(_kept(model)))),
        ("Method", f"{model.method} ({mix})" if mix else model.method),
    ]
    if scale.kind is Kind.AVERAGE:
        lines.append(("Mean error on unseen rows", f"{report.error:.3g}"))
        lines.append(("  by always giving the mean", f"{report.baseline_error:.3g}"))
    else:
        in_order = scale.kind is Kind.GRADES
        lines.append(
            ("Grades", " < ".join(scale.grades))
            if in_order
            else ("Classes, in no order", ", ".join(scale.grades))
        )
        lines.append(("Right on unseen rows", f"{1 - report.error:.1%}"))
        lines.append(("  by always giving the commonest", f"{1 - report.baseline_error:.1%}"))
    if run := model.run:
        lines.append(("f on the training rows", f"{run.value:.3g} after {run.iterations} tries"))
        if len(_kept(model)) < len(model.encoder.names):
            lines.append(("Kept by AdDel", ", ".join(_kept(model))))
    terminal.print_rows([*lines, ("Saved as", str(path))])
    if columns := model.weigh_columns()[:_COLUMNS_SHOWN]:
        click.echo("\nWhat mattered")
        terminal.print_rows((f"  {name}", f"{share:4.0%}") for name, share in columns)
    if 0 < len(report.confusion) <= _GRADES_SHOWN:
        click.echo("\nUnseen rows by true grade (down) and forecast (across)")
        rows = zip(scale.grades, report.confusion.tolist(), strict=True)
        body = ((f"  {grade}", *map(str, counts)) for grade, counts in rows)
        terminal.print_rows([("", *scale.grades), *body])


def describe_forecast(scale: Scale, forecast: Forecast) -> dict[str, object]:
    places = {"predictions": forecast.grades}
    if scale.kind is Kind.AVERAGE:
        places |= {"low": forecast.low, "high": forecast.high}
    document: dict[str, object] = {k: [*map(scale.value, v.tolist())] for k, v in places.items()}
    if scale.kind is not Kind.AVERAGE:
        document |= {"grades": _values(scale), "probabilities": forecast.chances.tolist()}
    return document


def print_forecast(model: GradeModel, table: Table, forecast: Forecast) -> None:
    scale, grades = model.scale, model.scale.grades
    header, *names = terminal.name_rows(table, [*model.encoder.names, scale.target])
    if scale.kind is Kind.AVERAGE:
        titles = ["80% interval"]
        ends = zip(forecast.low, forecast.high, strict=True)
        extras = [[f"{grades[low]} to {grades[high]}"] for low, high in ends]
    elif len(grades) > _GRADES_SHOWN:
        titles = ["Chance"]
        pairs = zip(forecast.chances, forecast.grades, strict=True)
        extras = [[f"{chances[grade]:4.0%}"] for chances, grade in pairs]
    else:
        titles = [f"P({grade})" for grade in grades]
        extras = [[f"{chance:4.0%}" for chance in row] for row in forecast.chances.tolist()]
    rows = zip(names, forecast.grades, extras, strict=True)
    body = ((*name, grades[grade], *extra) for name, grade, extra in rows)
    terminal.print_rows([(*header, scale.target, *titles), *body])


def _values(scale: Scale) -> list[str | float]:
    return [scale.value(place) for place in range(len(scale.grades))]


def _members(model: GradeModel) -> dict[str, float]:
    if not isinstance(model.learner, Committee):
        return {}
    shares = model.learner.weights / model.learner.weights.sum()
    pairs = zip(name_members(model.scale.is_ranked), shares.tolist(), strict=True)
    return {name: share for name, share in sorted(pairs, key=lambda pair: -pair[1]) if share}


def _kept(model: GradeModel) -> list[str]:
    names = model.encoder.names
    if not isinstance(model.learner, Perceptron):
        return names
    return [names[place] for place in sorted(set(model.encoder.owners[model.learner.used]))]
