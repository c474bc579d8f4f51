"""One action as Execlave records it: a trace, and the resolutions appended to it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from sample_data.generator.chance import long_tail, new_id
from sample_data.generator.company import AS_OF, PRICES, Agent
from sample_data.generator.formats import Record, iso, present


@dataclass
class Action:
    rng: Random
    agent: Agent
    at: datetime
    trace: Record = field(default_factory=dict)
    resolutions: list[Record] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.trace_id = new_id(self.rng, "tr", 16)
        self.effect_ref = new_id(self.rng, self.agent.effect_prefix)
        self.receipt = new_id(self.rng, self.agent.receipt_prefix)

    def finish(self, status: str, output: str | None = None, **more: object) -> None:
        """Records the trace, with the fields of execlave-sdk."""
        prompt, completion = self.rng.randint(400, 2600), self.rng.randint(40, 420)
        prompt_price, completion_price = PRICES[self.agent.model]
        self.trace = present(
            {
                "traceId": self.trace_id,
                "agentId": self.agent.id,
                "timestamp": iso(self.at),
                "durationMs": 30_000 if status == "timeout" else self.rng.randint(600, 5200),
                "status": status,
                "input": self.agent.prompt.format(n=self.rng.randint(10_000, 99_999)),
                "output": output,
                "modelName": self.agent.model,
                "promptTokens": prompt,
                "completionTokens": completion,
                "totalTokens": prompt + completion,
                "costUsd": (prompt * prompt_price + completion * completion_price) / 1e6,
                "environment": "production",
                **more,
            }
        )

    def accept(self, detail: str | None = None) -> None:
        """Records that the target said yes and nobody has seen the effect."""
        evidence = {"basis": "acknowledgement", "acknowledgementId": self.receipt, "detail": detail}
        self.finish("effect_unconfirmed", "Request accepted.", effectEvidence=present(evidence))

    def usual_delay(self) -> timedelta:
        """Inside the default window of 24 hours, and early enough to be in the export."""
        limit = min(timedelta(hours=20), AS_OF - self.at - timedelta(hours=1))
        return long_tail(self.rng, timedelta(minutes=self.agent.median_minutes), limit)

    def hours(self, least: int, most: int) -> timedelta:
        return timedelta(seconds=self.rng.randint(least * 3600, most * 3600))

    def resolve(
        self, after: timedelta, status: str, basis: str, source: str, detail: str | None = None
    ) -> None:
        observed = self.at + after
        # A callback is recorded at once; a read-back check finds the effect at its next turn.
        wait = self.rng.randint(30, 600) if source == "system" else self.rng.randint(1, 8)
        seen = status == "success" and (source == "system" or basis in ("callback", "read_back"))
        evidence = self.trace.get("effectEvidence", {})
        resolution = {
            "id": new_id(self.rng, "res", 16),
            "traceId": self.trace_id,
            "resolvedStatus": status,
            "basis": basis,
            "source": source,
            "effectRef": self.effect_ref if seen else None,
            "acknowledgementId": evidence.get("acknowledgementId"),
            "detail": detail,
            "observedAt": iso(observed),
            "recordedAt": iso(observed + timedelta(seconds=wait)),
        }
        self.resolutions.append(present(resolution))
