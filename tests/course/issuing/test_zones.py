from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esop.contracts import InputError
from esop.course.zones import END_OF_DAY, offset_name, read_moment, to_wall_clock, write_moment


@pytest.mark.parametrize(
    ("typed", "instant"),
    [
        ("2030-03-04 18:00", "2030-03-04 17:00"),
        (" 4.3.2030,  18.00 ", "2030-03-04 17:00"),
        ("2030-03-04", "2030-03-04 22:59"),
        ("2030-04-04T18:00", "2030-04-04 16:00"),  # after the clock change
        ("2030-03-31 02:30", "2030-03-31 01:30"),  # skipped
        ("2030-10-27 02:30", "2030-10-27 01:30"),  # repeated
    ],
)
def test_c2_a_typed_date_is_one_instant(typed, instant):
    assert read_moment(typed, "Europe/Berlin", END_OF_DAY) == datetime.fromisoformat(instant + "Z")


@pytest.mark.parametrize(
    "typed", ["03/04/2030", "04.03.30", "30.02.2030", "2030-03-04 6:00 PM", "0001-01-01", "soon"]
)
def test_a_doubtful_date_is_refused(typed):
    with pytest.raises(InputError, match="Write a real date"):
        read_moment(typed, "Europe/Berlin")


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2100, 1, 1), timezones=st.just(UTC)),
    st.sampled_from(["UTC", "Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe"]),
)
def test_saving_a_date_as_it_is_shown_never_brings_it_forward(instant, zone):
    instant = instant.replace(microsecond=0)
    again = read_moment(write_moment(instant, zone), zone)
    assert again >= instant
    assert to_wall_clock(again, zone) == to_wall_clock(instant, zone)


def test_an_offset_is_named_as_browsers_name_it():
    zones = ["UTC", "Europe/Moscow", "America/St_Johns", "Asia/Vladivostok"]
    names = [offset_name(datetime(2030, 1, 1, tzinfo=UTC), zone) for zone in zones]
    assert names == ["UTC", "GMT+3", "GMT-3:30", "GMT+10"]
