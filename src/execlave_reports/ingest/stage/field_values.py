"""The SQL that turns one field's text into its value, or into null if it cannot be read."""

from collections.abc import Mapping

from execlave_reports.engine.sql import literal
from execlave_reports.kinds import Field, name_key

FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "t", "1", "wahr", "vrai"), "true"),
    **dict.fromkeys(("false", "no", "n", "f", "0", "falsch", "faux"), "false"),
}


def typed(field: Field, conventions: Mapping[str, str], own_words: dict[str, str]) -> str:
    """`own_words` are the spellings that settings map to this field's keywords."""
    text = f"{field.column}_text"
    match field.type:
        case "dimensions":
            return text
        case "time":
            return f"parse_time({text}, '{conventions['date_order']}')"
        case "amount":
            return f"parse_amount({text}, '{conventions['decimal_mark']}')"
        case "keyword":
            is_exact = f"list_contains([{', '.join(map(literal, field.words))}], {text})"
            words = {word: word for word in field.words} | field.also | own_words
            return f"if({is_exact}, {text}, {_lookup(words, text)})"
        case "flag":
            known = _lookup(FLAGS | field.also | own_words, text)
            as_float = f"case {text} when '1.0' then true when '0.0' then false end"
            return f"coalesce(({known})::boolean, {as_float})"
    return f"parse_{field.type}({text})"


def _lookup(words: Mapping[str, str], text: str) -> str:
    keyed = {name_key(spelling): word for spelling, word in words.items()}
    entries = ", ".join(f"{literal(key)}: {literal(word)}" for key, word in keyed.items())
    return f"if({text} is null, null, map {{{entries}}}[name_key({text})])"


def plainly_typed(field: Field, conventions: Mapping[str, str]) -> tuple[str, str] | None:
    """A text's value if it is plainly spelled, and whether it is. Not for every type."""
    text, value = f"{field.column}_text", field.column
    match field.type:
        case "id" | "text":
            return f"composed({text})", f"is_plain_{field.type}({text})"
        case "label":
            return f"lower(composed({text}))", f"is_plain_label({text})"
        case "keyword":
            return text, f"{text} in ({', '.join(map(literal, field.words))})"
        case "time":
            return (
                f"try_cast({text} as timestamptz)",
                f"is_plain_time({text}) and {value} is not null",
            )
        case "amount" if conventions["decimal_mark"] in ("point", "likely_point"):
            return f"as_amount({text})", f"{value} is not null"
    return None
