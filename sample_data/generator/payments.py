"""The payment provider's own list of refunds, which does not always bear the agent out."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sample_data.generator import company as co
from sample_data.generator.chance import new_id, stream
from sample_data.generator.execlave_action import Action
from sample_data.generator.execlave_exports import actions

HEADER = "Created At,Reference,Refund ID,Amount,Currency,Status"
RETURNED = "Returned by bank"
USUALLY = {
    "called back": "Settled",
    "closed by hand": "Settled",
    "declined": "Declined",
    "contradicted": RETURNED,
    "unanswered": "Processing",
}
# What the first refunds of each story in September say instead. None is no row at all.
SURPRISES = {
    "called back": (RETURNED,),
    "closed by hand": (None, RETURNED, None, RETURNED, None),
    "unanswered": ("Settled", "Declined"),
}


def files() -> Iterator[tuple[str, str]]:
    rng = stream("payments")
    rows = [
        f"{at:%Y-%m-%d %H:%M:%S},{job},{refund},{rng.randint(900, 24_000) / 100:.2f},USD,{status}"
        for at, job, refund, status in sorted(_refunds())
    ]
    yield "payments/refunds.csv", "".join(f"{line}\n" for line in (HEADER, *rows))


def _refunds() -> Iterator[tuple[datetime, str, str, str]]:
    surprises = {story: iter(words) for story, words in SURPRISES.items()}
    for a in sorted(actions(), key=lambda action: action.at):
        if a.agent != co.REFUNDS or a.trace["status"] != "effect_unconfirmed":
            continue
        story = _story(a)
        status: str | None = USUALLY[story]
        if a.at.month == 9 and story in surprises:
            status = next(surprises[story], status)
        if status:
            yield a.at + timedelta(seconds=1), a.receipt, a.effect_ref, status
    rng = stream("payments", "dashboard")  # made in the provider's dashboard, by no agent
    for at in co.moments(rng, co.REFUNDS, co.SEPTEMBER, 4):
        yield at, new_id(rng, "dash"), new_id(rng, "refund"), "Settled"


def _story(a: Action) -> str:
    if len(a.resolutions) != 1:
        return "contradicted" if a.resolutions else "unanswered"
    if a.resolutions[0]["basis"] == "manual":
        return "closed by hand"
    return "called back" if a.resolutions[0]["resolvedStatus"] == "success" else "declined"
