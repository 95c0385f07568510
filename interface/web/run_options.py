"""The input fields of `RunOptions`, for every route, tool and form that starts a run. A plan runs each case once."""

from domain.runs.run import MAX_CONCURRENCY, MAX_REPEATS
from interface.web.inputs import note_field, whole_number

PLAN_RUN_OPTIONS = {"concurrency": whole_number(1, MAX_CONCURRENCY), "label": note_field(200)}
RUN_OPTIONS = {"repeats": whole_number(1, MAX_REPEATS), **PLAN_RUN_OPTIONS}
