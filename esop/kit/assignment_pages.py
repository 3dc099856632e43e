"""What the pages of a plugin's assignments are made with."""

from esop.web.context import received_at
from esop.web.forms import an_id, form_key
from esop.web.plugin_assignments import AssignmentPages
from esop.web.term_forms import PlanForm

__all__ = ["AssignmentPages", "PlanForm", "an_id", "form_key", "received_at"]
