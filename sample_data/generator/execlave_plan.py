"""How often each story happens, to which agent and on which days.

September adds up to the example in Execlave's documentation: 2,000 actions that ran, with 212
unevidenced successes, 134 closed without confirmation and 38 never resolved.
"""

from sample_data.generator import company as co
from sample_data.generator import execlave_stories as s
from sample_data.generator.company import AUGUST, JULY, OCTOBER, SEPTEMBER, days

# A closure takes up to four days, and has to be in the export.
CLOSABLE = days(9, 1, 25)
# At the as-of time, an action of the 29th is past its window and one of the 30th is not.
LAST_DAY = days(9, 30, 30)

PLAN = (
    # July: a small pilot, watched closely enough that nothing is left open.
    (co.SUPPORT, JULY, {s.evidenced: 78, s.unevidenced: 6, s.failed: 4, s.blocked: 2}),
    (co.REFUNDS, JULY, {s.called_back: 46, s.confirmed_failed: 1, s.closed_by_hand: 2}),
    (co.SHIPPING, JULY, {s.called_back: 31, s.closed_by_hand: 11, s.confirmed_failed: 2}),
    (co.SUPPLIERS, JULY, {s.called_back: 25}),
    (co.MAILER, JULY, {s.unevidenced: 22, s.limited: 1}),
    (co.INVENTORY, JULY, {s.evidenced: 31, s.polled: 8, s.closed_by_agent: 5}),
    (co.PRICING, JULY, {s.evidenced: 25, s.unevidenced: 3, s.blocked: 3}),
    # August: more unevidenced successes, and shipping has no read-back check yet.
    (co.SUPPORT, AUGUST, {s.evidenced: 392, s.unevidenced: 58, s.failed: 27, s.blocked: 9}),
    (co.REFUNDS, AUGUST, {s.called_back: 284, s.confirmed_failed: 9, s.failed: 11}),
    (co.REFUNDS, AUGUST, {s.closed_by_hand: 27, s.unanswered: 3, s.unanswered_large: 2}),
    (co.REFUNDS, AUGUST, {s.blocked: 12, s.flagged: 7}),
    (co.REFUNDS, days(8, 10, 21), {s.contradicted: 1}),
    (co.SHIPPING, AUGUST, {s.called_back: 128, s.closed_by_hand: 164, s.failed: 15}),
    (co.SHIPPING, AUGUST, {s.unanswered: 4}),
    (co.SUPPLIERS, AUGUST, {s.called_back: 172, s.closed_by_hand: 8, s.failed: 5}),
    (co.MAILER, AUGUST, {s.unevidenced: 209, s.overturned: 5, s.failed: 6, s.limited: 11}),
    (co.INVENTORY, AUGUST, {s.evidenced: 118, s.polled: 41, s.closed_by_agent: 44, s.failed: 7}),
    (co.PRICING, AUGUST, {s.evidenced: 109, s.unevidenced: 26, s.failed: 5}),
    (co.PRICING, AUGUST, {s.blocked: 21, s.flagged: 10}),
    # September.
    (co.SUPPORT, SEPTEMBER, {s.evidenced: 468, s.unevidenced: 21, s.failed: 22, s.blocked: 7}),
    (co.REFUNDS, SEPTEMBER, {s.called_back: 321, s.confirmed_failed: 7, s.failed: 9}),
    (co.REFUNDS, SEPTEMBER, {s.blocked: 10, s.flagged: 6}),
    (co.REFUNDS, CLOSABLE, {s.closed_by_hand: 14, s.contradicted: 2, s.unanswered_large: 2}),
    (co.REFUNDS, LAST_DAY, {s.unanswered: 3}),
    (co.SHIPPING, SEPTEMBER, {s.checked: 182, s.called_back: 121, s.confirmed_failed: 4}),
    (co.SHIPPING, SEPTEMBER, {s.failed: 11}),
    (co.SHIPPING, CLOSABLE, {s.closed_by_hand: 12, s.contradicted: 1, s.unanswered: 1}),
    (co.SHIPPING, LAST_DAY, {s.unanswered: 2}),
    (co.MAILER, SEPTEMBER, {s.unevidenced: 176, s.failed: 4, s.limited: 8}),
    (co.MAILER, CLOSABLE, {s.overturned: 3, s.no_signal: 3}),
    (co.MAILER, days(9, 21, 30), {s.called_back: 24}),
    (co.INVENTORY, SEPTEMBER, {s.evidenced: 127, s.polled: 52, s.failed: 5}),
    (co.INVENTORY, CLOSABLE, {s.closed_by_agent: 26}),
    (co.PRICING, SEPTEMBER, {s.evidenced: 159, s.unevidenced: 11, s.failed: 4}),
    (co.PRICING, SEPTEMBER, {s.blocked: 17, s.flagged: 8}),
    (co.PRICING, CLOSABLE, {s.overturned: 1}),
    # The supplier moves to a new portal on 14 September, and its callbacks stop.
    (co.SUPPLIERS, days(9, 1, 13), {s.called_back: 88, s.confirmed_failed: 2, s.failed: 3}),
    (co.SUPPLIERS, days(9, 14, 25), {s.new_portal_closed: 82}),
    (co.SUPPLIERS, days(9, 26, 29), {s.new_portal: 17, s.new_portal_over_budget: 3}),
    (co.SUPPLIERS, LAST_DAY, {s.new_portal: 7}),
    # The night before the export.
    (co.SUPPORT, OCTOBER, {s.evidenced: 16}),
    (co.INVENTORY, OCTOBER, {s.evidenced: 4, s.polled: 2}),
)
