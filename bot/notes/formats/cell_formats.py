"""A spreadsheet's numbers and dates as its number formats show them."""

import calendar
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+|e[+-]0+|.', re.I)
_DIGITS = frozenset("0#?")
_SHORT_DATE = "mm-dd-yy"  # Stands for the reader's own short date, which differs between countries.


def shown(value: object, number_format: str) -> str:
    """A value that is not text."""
    if isinstance(value, bool):
        return str(value).upper()
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * ("s" in number_format)
    if isinstance(value, date | time):
        return _moment(value, _TOKEN.findall("yyyy-mm-dd") if number_format == _SHORT_DATE else sections[0])
    if not isinstance(value, int | float):
        return str(value)
    if re.search(r"\[[<>=]", number_format):
        return f"{value:.15g}"
    chosen = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    sign = "-" if value < 0 and not chosen else ""
    return sign + " ".join(_number(abs(value), sections[chosen]).split())


def _literal(token: str) -> str:
    if currency := re.match(r"\[\$([^-\]]*)", token):
        return currency[1]
    return "" if token[0] in "[_*" else token.strip('"') if token[0] == '"' else token.removeprefix("\\")


def _number(value: float, tokens: list[str]) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(
            f"{value:.15g}" if token.lower() in ("general", "@") else _literal(token) for token in tokens
        )
    first, last = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    while last < len(tokens) and (
        tokens[last] in ",/." or tokens[last].isdigit() or re.match("(?i)e[+-]", tokens[last])
    ):
        last += 1
    pattern = "".join(map(_literal, tokens[first:last]))
    amount = (
        Decimal(f"{value:.15g}")
        * 100 ** tokens.count("%")
        / 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    )
    digits = _fraction(amount, pattern) if "/" in pattern else _decimal(amount, pattern.rstrip(","))
    return "".join([*map(_literal, tokens[:first]), digits, *map(_literal, tokens[last:])])


def _fraction(amount: Decimal, pattern: str) -> str:
    over, _, under = pattern.rpartition("/")
    whole = int(amount) if " " in over.strip() else 0
    if under.isdigit() and int(under):
        top, bottom = round((amount - whole) * int(under)), int(under)
    else:
        top, bottom = Fraction(amount - whole).limit_denominator(10 ** len(under) - 1 or 9).as_integer_ratio()
    if " " in over.strip() and top in (0, bottom):
        return str(whole + top // bottom)
    return f"{whole or ''} {top}/{bottom}".strip()


def _decimal(amount: Decimal, pattern: str) -> str:
    if power := re.search(r"(?i)e([+-])(0+)", pattern):
        width = len(pattern[: power.start()].partition(".")[0])
        exponent = amount.adjusted() // width * width if amount and width else 0
        mantissa = _decimal(amount.scaleb(-exponent), pattern[: power.start()])
        return f"{mantissa}E{'-' if exponent < 0 else power[1].strip('-')}{abs(exponent):0{len(power[2])}}"
    before, _, after = pattern.partition(".")
    rounded = (amount * 10 ** len(after)).to_integral_value(ROUND_HALF_UP).scaleb(-len(after))
    whole, _, part = f"{rounded:.{len(after)}f}".partition(".")
    whole, part = whole.lstrip("0").zfill(before.count("0")), part.rstrip("0").ljust(after.count("0"), "0")
    if "," in before:
        whole = f"{int(whole):,}" if whole else ""
    elif not _DIGITS.issuperset(before):  # Such as 000-0000.
        left = list(whole)
        filled = [c if c not in _DIGITS else left.pop() if left else "" for c in reversed(before)]
        whole = "".join([*left, *reversed(filled)])
    return f"{whole}.{part}" if part else whole


def _moment(value: date | time, tokens: list[str]) -> str:
    at = (
        value
        if isinstance(value, datetime)
        else datetime.combine(value, time())
        if isinstance(value, date)
        else datetime.combine(date.min, value)
    )
    codes = [token.lower() for token in tokens if token[0].lower() in "ymdhs"]
    has_noon = any(token.lower() == "am/pm" for token in tokens)
    out, position = [], 0
    for token in tokens:
        code = token.lower()
        if code[0] not in "ymdhs":
            out.append(("PM" if at.hour > 11 else "AM") if code == "am/pm" else _literal(token))
            continue
        is_minute = (position and codes[position - 1][0] == "h") or "".join(
            codes[position + 1 : position + 2]
        )[:1] == "s"
        position += 1
        if code[0] in "md" and len(code) > 2:
            name = calendar.month_name[at.month] if code[0] == "m" else calendar.day_name[at.weekday()]
            out.append(name[:3] if len(code) == 3 else name)
        else:
            numbers = {
                "y": at.year if len(code) > 2 else at.year % 100,
                "m": at.minute if is_minute else at.month,
                "d": at.day,
                "h": (at.hour % 12 or 12) if has_noon else at.hour,
                "s": at.second,
            }
            out.append(f"{numbers[code[0]]:0{min(len(code), 2)}}")
    return "".join(out).strip()
