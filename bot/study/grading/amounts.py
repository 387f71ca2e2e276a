"""Marks numbers, measurements and ratios, and puts an answer's amounts into the note's notation."""

import math
import re
from dataclasses import replace

from bot.study.grading.marks import Correction, Grade
from bot.study.grading.points import Rubric
from bot.study.grading.tokens import PADDING, negations, stems, words
from bot.text.formulas import readings, value
from bot.text.notation import is_tractable
from bot.text.quantities import Amount, agrees, amounts, converted, normal, roman
from bot.turn.reply import Verdict

_ROUGH = re.compile(r"\b(?:about|approx\w*|around|roughly|nearly|circa)\b|[~≈]", re.I)
_BOUNDS = re.compile(
    r"(?P<over>\b(?:over|above|more than|greater than|at least)\b|[>≥])"
    r"|\b(?:under|below|less than|at most)\b|[<≤]",
    re.I,
)
_BEFORE_ERA = re.compile(r"\bB\.?C\.?E?\b", re.I)
_ERA = re.compile(r"\b(?:B\.?C\.?E?|A\.?D|C\.?E)\b\.?", re.I)
_NAMED = re.compile(r"^\W*[^\W\d]\w{0,3} ?[=≈] ?")  # As in "g = 9.8".
_CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound"}
_SHARE = re.compile(r"([\d.]+) ?([^\W\d][\w -]{0,24})?")
_READING = re.compile(r"(\d{2,3})/(\d{2,3}) ?mm ?Hg", re.I)  # A blood pressure is no fraction.
_MOST = 12
_FAR = 0.25  # Prose may round a measurement by up to this share.


def is_amount(text: str) -> bool:
    """Whether a short back is a number, a measurement or a range, with a word or two at most."""
    if len(text) > 80 or not is_tractable(text):
        return False
    text = _NAMED.sub("", normal(text))
    if not re.search(r"\d", text) or re.match(r"[a-z] ?[<>≤≥]", text):
        return False
    found = amounts(text)
    rest = _ERA.sub("", _BOUNDS.sub("", _ROUGH.sub("", _rest(text, found))))
    notation = re.search(r"[=(){}\[\]*+^/:_\d]", rest)
    ranged = len(found) == 2 and text[found[0].end : found[1].start].strip() in ("-", "to", "and", "or")
    return (len(found) == 1 or ranged) and len(stems(rest)) <= 2 and len(words(rest)) <= 3 and not notation


def grade_amount(card: Rubric, back: str, answer: str) -> Grade | None:
    """Mark an answer to a back that is an amount."""
    numeral = roman(answer.strip(" .").upper()) or _constant(answer)
    noted, said = _NAMED.sub("", normal(back)), str(numeral) if numeral else _NAMED.sub("", normal(answer))
    wanted, asked = amounts(noted), {amount.value for amount in amounts(normal(card.question))}
    rough = bool(_ROUGH.search(back))
    wrong = Grade.uniform(Verdict.INCORRECT, card.points)
    if negations(said) > negations(noted) or _bound(said) not in (
        None,
        _bound(noted) or _bound(card.question),
    ):
        return wrong
    if bool(_BEFORE_ERA.search(noted)) != bool(_BEFORE_ERA.search(said)) and _ERA.search(said):
        return wrong
    if pair := _READING.match(noted):
        return (
            Grade.uniform(Verdict.CORRECT, card.points)
            if re.findall(r"\d+", said) == [*pair.groups()]
            else wrong
        )
    for comma in (False, True):
        given = amounts(said, decimal_comma=comma)
        given = [
            one for one in given if one.value not in asked or any(_same(one, due, rough) for due in wanted)
        ]
        given = _summed(given, said) if len(wanted) == 1 else given
        # One amount may be given twice over, as in "100 °C (212 °F)".
        pairs = (
            [(one, wanted[0]) for one in given]
            if len(wanted) == 1
            else list(zip(given, wanted, strict=False))
        )
        if len(pairs) < len(wanted) or len(pairs) < len(given):
            continue
        if all(_same(one, due, rough) for one, due in pairs):
            return _with_words(card, _rest(noted, wanted), _rest(said, given), noted, said)
        if all(agrees(one.value, due) for one, due in pairs):
            return Grade.uniform(Verdict.PARTIAL, card.points, "The number is right, but check its unit.")
    given = amounts(said)
    return (
        replace(wrong, corrections=(Correction(answer.strip(), back),))
        if given and len(answer) < 40
        else wrong
    )


def _constant(answer: str) -> float | None:
    """The value of an answer such as "2^10" or "√2"."""
    try:
        found = readings(answer) if re.search(r"[√π]|sqrt|(?<!10)\^", answer) else ()
        return next((value(one.sides[-1], {}).real for one in found if not one.names), None)
    except (ArithmeticError, ValueError):
        return None


def _same(given: Amount, noted: Amount, rough: bool = False, *, bare: bool = True) -> bool:
    """Whether two amounts agree. With `bare`, a number with no unit is taken to have the other's."""
    if (given.unit is None or noted.unit is None) and bare and agrees(given.value, noted, rough=rough):
        return str(given.unit) != "percent" or noted.value > 1
    if given.unit is None and noted.unit is None:
        return agrees(given.value, noted, rough=rough)
    if (str(given.unit), str(noted.unit)[:7]) in (("degree", "degree_"), ("coulomb", "degree_")):
        given = replace(given, unit=noted.unit if str(given.unit) == "degree" else "degC")
    elif str(given.unit) == "farad" and str(noted.unit).startswith("degree_"):
        given = replace(given, unit="degF")
    if (given.unit is None or noted.unit is None) and "percent" not in f"{given.unit} {noted.unit}":
        return False
    there = converted(given, noted.unit)
    if there is None:
        return given.unit is not None and str(given.unit).lower() == str(noted.unit).lower()
    # A conversion is rounded, so it need only be right to its own last digit.
    rounded = given.unit != noted.unit and given.step > 0 and math.isclose(there, noted.value, rel_tol=0.011)
    back = converted(noted, given.unit) if rounded else None
    return agrees(there, noted, rough=rough) or (
        back is not None and abs(back - given.value) <= given.step / 2
    )


def _summed(given: list[Amount], text: str) -> list[Amount]:
    """An amount that is given in two units, such as "1 hour 30 minutes", as one."""
    if len(given) == 2 and given[0].unit and given[1].unit and given[0].unit != given[1].unit:
        rest = converted(given[1], given[0].unit)
        if rest is not None and rest < 1 and text[given[0].end : given[1].start].strip() in ("", "and"):
            return [replace(given[0], value=given[0].value + rest, step=0, end=given[1].end)]
    return given


def _bound(text: str) -> str | None:
    found = _BOUNDS.search(re.sub(r"\d over \d", "", text))
    return found and ("over" if found["over"] else "under")


def _rest(text: str, found: list[Amount]) -> str:
    for amount in reversed(found):
        text = f"{text[: amount.start]} {text[amount.end :]}"
    return re.sub(r"(?<!\w)-|-(?!\w)", " ", text)


def _with_words(card: Rubric, noted: str, said: str, back: str, answer: str) -> Grade | None:
    """The grade of a right number by what goes with it, or None where other words may mean the same."""
    given = set(stems(card.question)) | set(stems(" ".join(PADDING)))

    def own(rest: str, whole: str) -> set[str]:
        money = {name for sign, name in _CURRENCIES.items() if sign in whole}
        return {*stems(_BOUNDS.sub("", _ROUGH.sub("", _ERA.sub("", rest)))), *money} - given

    due, offered = own(noted, back), own(said, answer)
    if due - offered and offered - due:
        if (due | offered).isdisjoint(_CURRENCIES.values()):
            return None
        return Grade.uniform(
            Verdict.PARTIAL, card.points, "The number is right, but check what goes with it."
        )
    if due - offered and re.search(r"\b[A-Z][a-z]{2}", _ROUGH.sub("", noted)):
        return Grade.uniform(Verdict.PARTIAL, card.points, "The number is right, but there is more to it.")
    return Grade.uniform(Verdict.CORRECT, card.points)


def restated(answer: str, note: str) -> str:
    """An answer with each amount that equals one of the note's written as the note writes it."""
    if (
        not re.search(r"\d", note)
        or not re.search(r"\d|half|third|quarter", answer)
        or not is_tractable(answer)
    ):
        return answer
    noted, said, changed = normal(note[:2000]), normal(answer), False
    wanted = amounts(noted)[:_MOST]
    for given in reversed(amounts(said)[:_MOST]):
        if any(given.value == due.value for due in wanted):
            continue
        if due := next((due for due in wanted if _same(given, due, bare=False)), None):
            said, changed = said[: given.start] + noted[due.start : due.end] + said[given.end :], True
    return _shown(said) if changed else answer


def grade_measure(card: Rubric, answer: str) -> Grade | None:
    """The grade of prose whose one measurement is far from the key points' one of the same kind."""
    note = " ".join([card.question, *card.statements])
    if not (re.search(r"\d", answer) and re.search(r"\d", note) and is_tractable(answer)) or _BOUNDS.search(
        answer
    ):
        return None
    said, points = normal(answer), normal(" ".join(card.points)[:2000])
    everywhere = amounts(normal(note[:2000]))[: 2 * _MOST]
    for given in amounts(said)[:_MOST]:
        kin = [
            one for one in everywhere if given.unit and one.unit and converted(given, one.unit) is not None
        ]
        due = [one for one in amounts(points)[:_MOST] if len(kin) == 1 and one.unit == kin[0].unit]
        if due and not given.unit.dimensionless and not any(_same(given, one) for one in everywhere):
            there = converted(given, due[0].unit) or 0
            if abs(there - due[0].value) > _FAR * abs(due[0].value):
                wrong = Correction(
                    _shown(said[given.start : given.end]), _shown(points[due[0].start : due[0].end])
                )
                return Grade.uniform(Verdict.INCORRECT, card.points, corrections=(wrong,))
    return None


def _shown(text: str) -> str:
    return text.replace("degC", "°C").replace("degF", "°F")


def ratio(text: str) -> list[tuple[float, str]]:
    """The shares of a ratio such as "9:3:3:1" or "3 tall : 1 short", each with its label."""
    parts = [_SHARE.fullmatch(part.strip()) for part in text.rstrip(".").split(":")]
    if len(parts) < 2 or not all(parts) or re.fullmatch(r"\d\d?:\d\d(?: ?[ap]m)?", text):
        return []
    try:
        return [(float(part[1]), (part[2] or "").strip()) for part in parts if part]
    except ValueError:
        return []


def grade_ratio(card: Rubric, back: str, answer: str) -> Grade | None:
    """Mark a ratio, in any scale. Where the answer labels its shares, the labels decide and not the order."""
    noted = ratio(back)
    said = re.sub(r"(?<=\d) to (?=\d)", " : ", normal(answer))
    given = amounts(said)
    if len(given) != len(noted):
        return None
    labels = [label for _, label in noted]
    case = 0 if len({label.lower() for label in labels}) < len(labels) else re.I
    ends = [*(amount.start for amount in given[1:]), len(said)]
    starts = [0, *(amount.start for amount in given[:-1])]
    values = [amount.value for amount in given]
    for spans in (
        [said[a.start : end] for a, end in zip(given, ends, strict=True)],
        [said[s : a.start] for s, a in zip(starts, given, strict=True)],
    ):
        places = [
            [
                p
                for p, span in enumerate(spans)
                if re.search(rf"(?<![A-Za-z]){re.escape(label)}\b", span, case)
            ]
            for label in labels
        ]
        if all(labels) and sorted(places) == [[place] for place in range(len(labels))]:
            values = [values[found[0]] for found in places]
            break
    total, due = sum(values), sum(share for share, _ in noted)
    same = total > 0 < due and all(
        abs(mine / total - share / due) < 0.006 for mine, (share, _) in zip(values, noted, strict=True)
    )
    return Grade.uniform(Verdict.CORRECT if same else Verdict.INCORRECT, card.points)
