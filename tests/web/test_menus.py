from esop.contracts import Phrase
from esop.course.courses import Place
from esop.course.tables import Role
from esop.web.access import Who
from esop.web.menus import Link, course_tabs, tab_pages

HOME = Link(1, "home", Phrase("Assignments"), Who.MEMBER)
SET_UP = Link(2, "set_up", Phrase("Forecasts"), Who.TEACHER)
RISK = Link(3, "risk", Phrase("Forecasts"), Who.STAFF)


def place(role):
    return Place(1, "Programming", role, None, "UTC", False)


def test_links_with_one_label_share_a_tab_that_opens_the_first_allowed():
    links = [HOME, SET_UP, RISK]
    assert course_tabs(links, place(Role.TEACHER)) == [HOME, SET_UP]
    assert course_tabs(links, place(Role.ASSISTANT)) == [HOME, RISK]
    assert tab_pages(links, place(Role.TEACHER), "risk") == [SET_UP, RISK]
    assert tab_pages(links, place(Role.ASSISTANT), "risk") == [RISK]
