"""The fictional company: its agents, its calendar and its roles. Shared by every vendor's data."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import accumulate
from random import Random

NAME = "Larkspur Outfitters (sample data)"
AS_OF = datetime(2026, 10, 1, 6, tzinfo=UTC)  # when the exports were taken
ROLL_OUT = datetime(2026, 8, 1, tzinfo=UTC)  # before it, a pilot with no outcomes or audit logs
APPROVERS = ("approver-1", "approver-2", "approver-3")

# Millionths of a dollar for each prompt token and each completion token.
PRICES = {"gpt-4.1": (2, 8), "claude-sonnet-4-5": (3, 15), "claude-haiku-4-5": (1, 5)}

# Relative volume from Monday to Sunday.
SHOP_WEEK = (13, 12, 11, 11, 10, 6, 7)
OFFICE_WEEK = (12, 12, 11, 11, 9, 3, 3)
FLAT_WEEK = (1, 1, 1, 1, 1, 1, 1)


@dataclass(frozen=True)
class Agent:
    id: str
    model: str
    week: tuple[int, ...]
    hours: range  # UTC
    prompt: str  # {n} is an order, product or list number
    done: str
    effect_prefix: str
    receipt_prefix: str
    median_minutes: int  # until the target system confirms


# fmt: off
SUPPORT = Agent("order-support", "claude-haiku-4-5", SHOP_WEEK, range(24),
                "Change the size on order {n}.", "Order updated.", "change", "req", 2)
REFUNDS = Agent("refund-agent", "claude-sonnet-4-5", SHOP_WEEK, range(7, 22),
                "Refund the return on order {n}.", "Refund issued.", "refund", "job", 14)
SHIPPING = Agent("shipping-agent", "claude-haiku-4-5", SHOP_WEEK, range(6, 19),
                 "Book a pickup for order {n}.", "Pickup booked.", "parcel", "booking", 25)
SUPPLIERS = Agent("supplier-orders", "gpt-4.1", OFFICE_WEEK, range(8, 18),
                  "Reorder product {n}.", "Purchase order placed.", "po", "edi", 75)
MAILER = Agent("campaign-mailer", "gpt-4.1", OFFICE_WEEK, range(9, 17),
               "Send the restock notice to list {n}.", "Notice sent.", "mailing", "queue", 5)
INVENTORY = Agent("inventory-sync", "claude-haiku-4-5", FLAT_WEEK, range(1, 5),
                  "Sync the stock of product {n}.", "Stock updated.", "stock", "batch", 40)
PRICING = Agent("pricing-agent", "claude-sonnet-4-5", OFFICE_WEEK, range(7, 16),
                "Review the price of product {n}.", "Price changed.", "price", "publish", 3)
# fmt: on
AGENTS = (SUPPORT, REFUNDS, SHIPPING, SUPPLIERS, MAILER, INVENTORY, PRICING)


def days(month: int, first: int, last: int) -> tuple[date, ...]:
    """Days of 2026, both ends included."""
    return tuple(date(2026, month, day) for day in range(first, last + 1))


JULY, AUGUST, SEPTEMBER, OCTOBER = days(7, 1, 31), days(8, 1, 31), days(9, 1, 30), days(10, 1, 1)


def moments(rng: Random, agent: Agent, span: tuple[date, ...], count: int) -> Iterator[datetime]:
    """`count` times in the agent's working rhythm, in order and all before AS_OF."""
    edges = [0, *accumulate(agent.week[day.weekday()] for day in span)]
    for index in range(count):
        # One draw from each equal slice of the span, so that bad luck leaves no gap.
        point = (index + rng.random()) / count * edges[-1]
        slot = bisect(edges, point) - 1
        through_day = (point - edges[slot]) / (edges[slot + 1] - edges[slot])
        midnight = datetime.combine(span[slot], time(), UTC)
        opens = midnight + timedelta(hours=agent.hours.start)
        closes = min(midnight + timedelta(hours=agent.hours.stop), AS_OF)
        yield opens + timedelta(seconds=int(through_day * (closes - opens).total_seconds()))
