"""Making the checks that need outside help. It is slow, so never do it under the log's lock."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field, replace

from application.common.services import Services
from application.identity.ai_provider import CALLS_AT_ONCE, FailuresInARow, provider_of
from application.identity.organizations import require_quota
from application.ports.ai import Model, Provider
from application.ports.store import Reader
from domain.agents.reports import cleaned
from domain.cases import rubrics
from domain.cases.case import Scrub
from domain.cases.python_checks import NotDecided, check_run
from domain.cases.transcript import Transcript
from domain.checks.assessed import MAX_REASON, Assessment, is_assessed, uses_model
from domain.checks.functions import function_of
from domain.checks.registry import Check
from domain.common.errors import AiFailed, Conflict, Invalid, LimitReached
from domain.common.events import Meter
from domain.common.json_values import well_formed
from domain.common.wording import abridged


def require_provider(services: Services, log: Reader, checks: Iterable[Check]) -> None:
    """Refuses work whose checks no model could make, before anything is spent on it."""
    if check := next(filter(uses_model, checks), None):
        if provider_of(services, log) is None:
            raise Conflict(
                f"A {check['type']} check needs an AI provider, and none is set. "
                "Set TESTIGO_AI_BASE_URL and TESTIGO_AI_MODEL, or the organisation's own provider in its settings."
            )
        require_quota(log, Meter.TOKENS)


def require_loadable(services: Services, organization_id: str, checks: Iterable[Check]) -> None:
    """Refuses a `python` check whose code fails at its top level, as with a bad import. It runs that code."""
    functions = (function_of(check) for check in checks if check["type"] == "python")
    for function in {each.code: each for each in functions}.values():
        with services.slow_requests.admitting(organization_id):
            services.interpreter.load_check(organization_id, function)


@dataclass(frozen=True)
class Assessor:
    """It records nothing: whoever asks stores the assessments, and meters their tokens."""

    services: Services
    log_id: str
    model: Model | None
    _calls: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(CALLS_AT_ONCE))
    _failures: FailuresInARow = field(default_factory=FailuresInARow)
    _interpreting: asyncio.Lock = field(default_factory=asyncio.Lock)
    """One check's code runs at a time, which leaves one of the organisation's interpreters for its agents' calls."""

    async def assess(
        self, checks: Iterable[Check], transcript: Transcript, scrub: Scrub = str
    ) -> tuple[Assessment, ...]:
        """One for each check that needs it, by the check's `name`. A failure gives one that is not decided."""
        return tuple(await asyncio.gather(*(self.assess_one(c, transcript, scrub) for c in checks if is_assessed(c))))

    async def assess_one(self, check: Check, transcript: Transcript, scrub: Scrub = str) -> Assessment:
        """A pass must also hold of each interrupted try. A try that is not whole can withhold it, but not fail it."""
        found = await self._assess(check, transcript, scrub)
        for try_no, earlier in enumerate((each.so_far() for each in transcript.interrupted), 1):
            if found.passed and len(earlier.turns) >= check.get("turn", 1):
                before = await self._assess(check, earlier, scrub)
                found = replace(found, tokens=found.tokens + before.tokens)
                if not before.passed:
                    found = replace(
                        found, passed=None, reason=f"interrupted try {try_no} did not pass: {before.reason}"
                    )
        return replace(found, reason=scrub(found.reason))

    async def _assess(self, check: Check, transcript: Transcript, scrub: Scrub) -> Assessment:
        if uses_model(check):
            return await self._ask_model(check, transcript, scrub)
        async with self._interpreting:
            return await asyncio.to_thread(self._run_code, check, transcript, scrub)

    def _run_code(self, check: Check, transcript: Transcript, scrub: Scrub) -> Assessment:
        passed: bool | None
        try:
            passed, reason = self.services.interpreter.run_check(self.log_id, check_run(check, transcript))
        except (NotDecided, Invalid) as doubt:
            passed, reason = None, str(doubt)
        reason = abridged(well_formed(scrub(reason)), MAX_REASON).strip()
        return Assessment(check["name"], passed, reason or f"it returned {passed}")

    async def _ask_model(self, check: Check, transcript: Transcript, scrub: Scrub) -> Assessment:
        name, version = check["name"], rubrics.prompt_version(check)
        if self.model is None:
            return Assessment(name, None, "no AI provider is set")
        async with self._calls:
            try:
                if obstacle := await asyncio.to_thread(rubrics.obstacle, check, transcript):
                    return Assessment(name, None, obstacle)
                shown = await asyncio.to_thread(lambda: cleaned(rubrics.material(check, transcript), scrub))
                await asyncio.to_thread(self._require_tokens)
                self._failures.require_few()
                with self._failures.counting():
                    answer = await self.model.complete(rubrics.instructions(check), shown, rubrics.MAX_TOKENS)
            except RecursionError:
                return Assessment(name, None, "a call is nested too deeply to be shown to a model")
            except LimitReached as refusal:
                return Assessment(name, None, refusal.detail)
            except AiFailed as failure:
                return Assessment(name, None, failure.detail, failure.model, version, failure.tokens)
        passed, reason = await asyncio.to_thread(rubrics.read_answer, scrub(answer.text), shown)
        return Assessment(name, passed, reason, answer.model, version, answer.tokens)

    def _require_tokens(self) -> None:
        with self.services.store.read(self.log_id) as log:
            require_quota(log, Meter.TOKENS)


@asynccontextmanager
async def open_assessor(services: Services, log_id: str) -> AsyncIterator[Assessor]:
    def find_provider() -> Provider | None:
        with services.store.read(log_id) as log:
            return provider_of(services, log)

    provider = await asyncio.to_thread(find_provider)
    async with services.models.connect(provider) if provider else nullcontext() as model:
        yield Assessor(services, log_id, model)
