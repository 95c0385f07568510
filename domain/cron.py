"""Five-field cron expressions."""

from datetime import UTC, datetime

from cronsim import CronSim, CronSimError

from domain.errors import Invalid


def check_cron(expression: str, field: str) -> None:
    if len(expression.split()) != 5:
        raise Invalid(field, "Give five fields: minute, hour, day of the month, month and day of the week.")
    try:
        next(CronSim(expression, datetime(2000, 1, 1, tzinfo=UTC)))
    except (CronSimError, ValueError) as error:
        raise Invalid(field, f"Not a cron expression: {error}.") from None
    except StopIteration:
        raise Invalid(field, "This expression names a day that never comes.") from None
