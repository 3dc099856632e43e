from classroom import SUM, Classroom

from esop.jobs.passports import PassportCache


def test_the_passport_used_longest_ago_goes_when_the_cache_is_full(room: Classroom) -> None:
    room.assign(SUM)
    room.assign(SUM)
    cache = PassportCache(room.db, max_bytes=50)  # each has about 20 bytes of tests
    first, second = cache.get(1), cache.get(2)
    cache.get(1)
    cache.get(3)
    assert cache.get(1) is first
    assert cache.get(2) is not second
    assert cache.get(2) == second
