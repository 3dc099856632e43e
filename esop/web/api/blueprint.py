"""The blueprint to which each subject adds its calls."""

from flask_openapi.blueprint import APIBlueprint

from esop.course.issuing.plans import BadTerm
from esop.web.api.refusals import Refusal, refuse_nesting, refuse_term


def new_blueprint(name: str) -> APIBlueprint:
    """A plugin makes one of its own."""
    blueprint = APIBlueprint(
        name,
        __name__,
        url_prefix="/api/v1",
        abp_security=[{"token": []}],
        abp_responses={400: Refusal, 401: Refusal, 404: Refusal},
        operation_id_callback=lambda name, **_: name,
    )
    blueprint.register_error_handler(BadTerm, refuse_term)
    blueprint.register_error_handler(RecursionError, refuse_nesting)
    return blueprint


calls = new_blueprint("api")
