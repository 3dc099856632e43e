"""What measuring one program gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from esop.contracts import Phrase, Reading


@dataclass(frozen=True)
class Measurement:
    """Plain data: `dataclasses.asdict` or pydantic turns it into JSON."""

    language: str | None  # the one with the most text
    readings: Mapping[str, Reading]  # by metric, with a value for each of its figures
    unmeasured: Phrase | None = None  # why every value is None, if so
    faults: Mapping[str, str] = field(default_factory=dict)  # by metric: what it raised; for staff

    def numbers(self) -> dict[str, float | None]:
        """The values that are not words, by full name, such as `cyclomatic.max`."""
        return {
            f"{name}.{key}": value
            for name, reading in self.readings.items()
            for key, value in reading.values.items()
            if not isinstance(value, str)
        }
