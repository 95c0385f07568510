"""/v1/architect"""

from interface.api.routes import Routes

route = Routes("Architect", "/v1/architect")
