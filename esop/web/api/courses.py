"""The caller's courses."""

from flask import Response
from flask_openapi.models.tag import Tag
from pydantic import Field

from esop.course.assignments import list_courses
from esop.course.issuing.home import read_home
from esop.course.tables import Role
from esop.web.access import Who, allow
from esop.web.api.blueprint import calls
from esop.web.api.shapes import InCourse, Paged, PageQuery, Reply
from esop.web.context import db, now, viewer

TAG = Tag(name="Courses")


class CourseItem(Reply):
    id: int
    title: str
    role: Role = Field(description="The caller's")
    zone: str
    archived: bool


class CourseList(Paged):
    items: list[CourseItem]


class GroupItem(Reply):
    id: int
    name: str


class CourseDetails(CourseItem):
    groups: list[GroupItem] = Field(description="Empty except for staff")


@calls.get("/courses", tags=[TAG], responses={200: CourseList})
@allow(Who.SIGNED_IN)
def get_courses(query: PageQuery) -> Response:
    """List the caller's courses."""
    found, following = query.cut(list_courses(db(), viewer(), now()))
    return CourseList(items=[CourseItem.of(each.course) for each in found], next=following).send()


@calls.get("/courses/<int:course_id>", tags=[TAG], responses={200: CourseDetails})
@allow(Who.MEMBER)
def get_course(path: InCourse) -> Response:
    """Read a course, with its groups."""
    home = read_home(db(), path.course_id, viewer(), now())
    groups = [GroupItem(id=group_id, name=name) for group_id, name in home.groups.items()]
    return CourseDetails.of(home.overview.course, groups=groups).send()
