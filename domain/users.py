"""People. An account is the instance's; a membership is an organisation's."""

from enum import StrEnum

from domain.aggregates import Listing, Resource
from domain.events import ERASED, Creation, Event, private


class Role(StrEnum):
    ORG_ADMIN = "org_admin"
    PROJECT_ADMIN = "project_admin"
    TESTER = "tester"
    AUDITOR = "auditor"
    MEMBER = "member"


class UserRegistered(Creation):
    TOPIC = "user.registered"
    super_admin: bool
    password_ref: str
    email: str = private(default=ERASED)


class UserErased(Event):
    TOPIC = "user.erased"

    def apply(self, user: "User") -> None:
        user.erased = True


class User(Resource):
    TOPIC = "user"
    NOUN = "user"
    email: str
    super_admin: bool
    password_ref: str
    erased: bool = False

    def listing(self) -> Listing:
        return Listing(active=not self.erased, lookup=None if self.erased else self.email.casefold())


class MembershipGranted(Creation):
    TOPIC = "membership.granted"
    user_id: str
    role: Role


class Membership(Resource):
    TOPIC = "membership"
    NOUN = "membership"
    user_id: str
    role: Role

    @property
    def subject(self) -> str:
        return self.user_id

    def listing(self) -> Listing:
        return Listing(parent_id=self.user_id, status=self.role)
