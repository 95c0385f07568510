"""An invitation is a single-use link that makes one person a member. The vault holds its token's hash."""

from datetime import datetime, timedelta

from domain.common.aggregates import Listing, Resource
from domain.common.events import ERASED, Creation, Event, private
from domain.identity.users import Role, email_key

INVITATION_START = "tgo_invite_"
LIFETIME = timedelta(days=7)


class InvitationSent(Creation):
    TOPIC = "invitation.created"
    role: Role
    project_ids: tuple[str, ...] | None
    expires_at: datetime
    email: str = private(default=ERASED)


class _InvitationEnded(Event):
    def apply(self, invitation: "Invitation") -> None:
        invitation.spent = True


class InvitationAccepted(_InvitationEnded):
    TOPIC = "invitation.accepted"


class InvitationRevoked(_InvitationEnded):
    TOPIC = "invitation.revoked"


class Invitation(Resource):
    TOPIC = "invitation"
    NOUN = "invitation"
    role: Role
    project_ids: tuple[str, ...] | None
    expires_at: datetime
    email: str
    spent: bool = False

    def revoke(self) -> None:
        if not self.spent:
            self.emit(InvitationRevoked)

    def is_open(self, at: datetime) -> bool:
        return not self.spent and at < self.expires_at and self.email != ERASED

    def accept(self) -> None:
        self.emit(InvitationAccepted)

    def listing(self) -> Listing:
        return Listing(active=not self.spent, lookup=email_key(self.email))
