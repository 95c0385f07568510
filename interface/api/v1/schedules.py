"""/v1/schedules"""

from interface.api.routes import Routes

route = Routes("Schedules", "/v1/schedules")
