"""Reports of evaluations"""

from interface.api.routes import Routes

route = Routes("Reports", "/api/v1/public")
