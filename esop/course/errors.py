"""Why a request is refused, besides bad input."""

from esop.contracts import InputError, Phrase


class NotFound(Exception):
    """It does not exist, or it is not the viewer's to see. They are not told which."""


class Closed(InputError):
    """The assignment takes no more submissions."""


class Throttled(InputError):
    def __init__(self, seconds: int) -> None:
        super().__init__(
            Phrase(
                "Too many tries in a short time. Try again in {seconds} s.", {"seconds": seconds}
            )
        )
        self.seconds = seconds
