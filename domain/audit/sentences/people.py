"""Sentences about accounts, roles, invitations and sign-ins."""

from domain.audit.sentences.registry import Cast, quoted, tell
from domain.common.events import Event
from domain.identity.invitations import Invitation, InvitationAccepted, InvitationRevoked, InvitationSent
from domain.identity.projects import Project
from domain.identity.sessions import Session, SignedIn, SignedOut, SignInRefused
from domain.identity.users import (
    Membership,
    MembershipEnded,
    MembershipGranted,
    PasswordChanged,
    RoleChanged,
    User,
    UserErased,
    UserRegistered,
)


def person(user_id: str, cast: Cast) -> str:
    user = cast(User, user_id)
    return "An erased user" if user.erased else user.email


def _role(event: MembershipGranted | RoleChanged | InvitationSent, cast: Cast) -> str:
    names = ", ".join(quoted(cast(Project, id).name) for id in event.project_ids or ())
    return f"the role {event.role}{f' in {names}' if names else ''}"


def _member(event: Event, cast: Cast) -> str:
    return cast(User, cast(Membership, event.originator_id).user_id).email


def _granted(event: MembershipGranted, cast: Cast) -> str:
    if event.actor == f"user:{event.user_id}":
        return f"joined the organisation with {_role(event, cast)}"
    return f"gave {_role(event, cast)} to {_member(event, cast)}"


def _signed_out(event: SignedOut, cast: Cast) -> str:
    user_id = cast(Session, event.originator_id).user_id
    return "signed out" if event.actor == f"user:{user_id}" else f"ended a session of {cast(User, user_id).email}"


tell(UserRegistered, lambda e, cast: f"made an account for {e.email}")
tell(PasswordChanged, lambda e, cast: f"changed the password of {cast(User, e.originator_id).email}")
tell(UserErased, lambda e, cast: "closed an account whose personal data was erased")
tell(MembershipGranted, _granted)
tell(RoleChanged, lambda e, cast: f"moved {_member(e, cast)} to {_role(e, cast)}")
tell(MembershipEnded, lambda e, cast: f"removed {_member(e, cast)} from the organisation")
tell(InvitationSent, lambda e, cast: f"invited {e.email} to take {_role(e, cast)}")
tell(InvitationAccepted, lambda e, cast: "accepted an invitation")
tell(InvitationRevoked, lambda e, cast: f"revoked the invitation of {cast(Invitation, e.originator_id).email}")
tell(SignedIn, lambda e, cast: "signed in")
tell(SignedOut, _signed_out)
tell(SignInRefused, lambda e, cast: f"refused a wrong password for {cast(User, e.user_id).email}")
