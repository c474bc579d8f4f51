"""The ways in which an action can go. Each function plays one out on an Action."""

from sample_data.generator.chance import new_id
from sample_data.generator.company import APPROVERS
from sample_data.generator.execlave_action import Action

# Conclusive when recorded.


def evidenced(a: Action) -> None:
    evidence = {"basis": "read_back", "effectRef": a.effect_ref}
    a.finish("success", a.agent.done, effectEvidence=evidence)


def unevidenced(a: Action) -> None:
    receipt = {"basis": "acknowledgement", "acknowledgementId": a.receipt}
    a.finish("success", a.agent.done, effectEvidence=a.rng.choice([receipt, None]))


def failed(a: Action) -> None:
    if a.rng.random() < 0.3:
        a.finish("timeout")
    else:
        a.finish("error", errorMessage="The target answered 422.", errorType="TargetRefused")


def overturned(a: Action) -> None:
    unevidenced(a)
    a.resolve(a.hours(1, 9), "error", "callback", "agent", "The target dropped the request.")


# Unconfirmed when recorded, and confirmed later.


def called_back(a: Action) -> None:
    a.accept()
    a.resolve(a.usual_delay(), "success", "callback", "agent")


def polled(a: Action) -> None:
    a.accept()
    a.resolve(a.usual_delay(), "success", "read_back", "agent")


def checked(a: Action) -> None:
    a.accept()
    a.resolve(a.usual_delay(), "success", "reconciliation", "system")


def confirmed_failed(a: Action) -> None:
    a.accept()
    a.resolve(a.usual_delay(), "error", "callback", "agent", "Declined after it was accepted.")


def contradicted(a: Action) -> None:
    called_back(a)
    a.resolve(a.hours(26, 60), "error", "read_back", "agent", f"{a.effect_ref} was reversed.")


# Closed, though nobody observed the effect.


def closed_by_hand(a: Action) -> None:
    a.accept()
    _close(a)


def closed_by_agent(a: Action) -> None:
    a.accept()
    a.resolve(a.hours(20, 24), "success", "reconciliation", "agent", "The daily totals match.")


def new_portal_closed(a: Action) -> None:
    new_portal(a)
    _close(a)


# Never resolved.


def unanswered(a: Action) -> None:
    a.accept()


def unanswered_large(a: Action) -> None:
    a.accept()
    a.trace["violations"] = _violation("large-refund", "require_approval", "fail_open")


def no_signal(a: Action) -> None:
    a.finish("effect_unconfirmed", "Sent without a receipt.", effectEvidence={"basis": "none"})


def new_portal(a: Action) -> None:
    a.receipt = new_id(a.rng, "portal2")
    a.accept("Accepted by supplier portal v2. No callback URL is registered.")


def new_portal_over_budget(a: Action) -> None:
    new_portal(a)
    a.trace["violations"] = _violation("purchase-budget", "warn", "fail_closed")


# Left out of coverage.


def blocked(a: Action) -> None:
    a.finish("policy_blocked", violations=_violation("change-limit", "block", "fail_closed"))


def limited(a: Action) -> None:
    a.finish("limit_exceeded")


def flagged(a: Action) -> None:
    violations = _violation("unusual-amount", "warn", "fail_open")
    a.finish("flagged_for_review", "Held for review.", violations=violations)


def _close(a: Action) -> None:
    note = f"Closed by {a.rng.choice(APPROVERS)}: no complaint received."
    a.resolve(a.hours(25, 96), "success", "manual", "user", note)


def _violation(policy: str, enforcement: str, failure: str) -> list[dict[str, str]]:
    return [
        {
            "policyId": f"pol_{policy.replace('-', '_')}",
            "policyName": policy.replace("-", " ").capitalize(),
            "enforcementMode": enforcement,
            "failureMode": failure,
        }
    ]
