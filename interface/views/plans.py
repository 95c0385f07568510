"""A plan, as the public API shows it."""

from application.cases.plans import FullPlan
from domain.cases.ordering import Member
from domain.cases.plans import Plan, PlanStatus
from domain.common.clock import iso_or_none
from interface.views.base import Id, PublicView, Time, creator, fields_of


class TestPlanSummary(PublicView):
    id: Id
    name: str
    description: str | None
    status: PlanStatus
    environment: str | None
    default_agent_connection_id: Id | None
    suite_count: int
    execution_count: int
    created_at: Time
    updated_at: Time


class PlanMembership(PublicView):
    id: Id
    test_plan_id: Id
    test_suite_id: Id
    sort_order: int


class PlanSuite(PublicView):
    id: Id
    """The suite's id."""
    test_suite_id: Id
    name: str
    sort_order: int
    test_count: int
    is_active: bool


class TestPlanDetail(TestPlanSummary):
    project_id: Id
    agent_connection_id: Id | None
    schedule_cron: str | None
    schedule_id: Id | None
    next_run_at: Time | None
    is_active: bool
    created_by: str
    suites: list[PlanSuite]


def plan_summary(plan: Plan) -> TestPlanSummary:
    return TestPlanSummary.of(
        plan,
        default_agent_connection_id=plan.connection_id,
        suite_count=len(plan.members),
        execution_count=plan.executions,
    )


def plan_membership(plan_id: str, member: Member) -> PlanMembership:
    return PlanMembership(member.id, plan_id, member.target_id, member.sort_order)


def plan_detail(full: FullPlan) -> TestPlanDetail:
    plan = full.plan
    return TestPlanDetail.of(
        plan,
        **fields_of(plan_summary(plan)),
        agent_connection_id=plan.connection_id,
        schedule_id=full.schedule.id if full.schedule else None,
        next_run_at=iso_or_none(full.schedule.next_run_at) if full.schedule else None,
        created_by=creator(plan.created_by),
        suites=[
            PlanSuite(suite.id, suite.id, suite.name, member.sort_order, len(suite.members), suite.active)
            for member, suite in zip(plan.members, full.suites, strict=True)
        ],
    )
