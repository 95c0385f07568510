"""/v1/redteam"""

from interface.api.routes import Routes

route = Routes("Red team", "/v1/redteam")
