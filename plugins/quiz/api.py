"""The blueprint to which modules of pages add their calls of the API."""

from esop.kit.api import new_blueprint

calls = new_blueprint("quiz_api")
