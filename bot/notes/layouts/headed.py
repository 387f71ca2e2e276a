"""Questions in headings or bold lines, each with its answer below."""

from collections import Counter
from collections.abc import Sequence

from bot.notes.cues import ends_as_question, is_question, length
from bot.notes.layouts.span import BOLD_LEVEL, Span, asked, end_of_answer, rank
from bot.notes.lines import Line, Style, join
from bot.notes.quizzable import is_boilerplate, is_generic

_LONGEST_ANSWER = 150  # Words; a lone question above more than this is the title of a chapter.


def recognise(lines: Sequence[Line]) -> list[Span]:
    """Find the headings and bold lines that are fronts."""
    marks = [i for i, line in enumerate(lines) if line.style in (Style.HEADING, Style.BOLD)]
    asking = {i for i in marks if is_question(lines[i].bare) and not is_boilerplate(lines[i].bare)}
    total, counts = Counter(rank(lines[i]) for i in marks), Counter(rank(lines[i]) for i in asking)
    # Among questions, "Precision-recall trade-off" is one too.
    question_ranks = {level for level, count in counts.items() if count >= 2 and count >= 0.6 * total[level]}
    fronts = _fronts(lines, marks, asking, question_ranks)
    spans = []
    for start, limit in zip(fronts, [*fronts[1:], len(lines)], strict=False):
        line, stop = lines[start], end_of_answer(lines, start, limit)
        back = join(lines[start + 1 : stop])
        is_parent = not back and stop < len(lines) and rank(lines[stop]) > rank(line)
        is_chapter = rank(line) not in question_ranks and (
            length(back) > _LONGEST_ANSWER or not (counts[rank(line)] > 2 or ends_as_question(line.bare))
        )
        if not (is_parent or is_chapter):
            spans.append(asked(lines, start, stop))
    return spans


def _fronts(lines: Sequence[Line], marks: list[int], asking: set[int], question_ranks: set[int]) -> list[int]:
    fronts: list[int] = []
    for index in marks:
        line = lines[index]
        is_bold = rank(line) == BOLD_LEVEL
        opens_answer = is_bold and bool(fronts) and fronts[-1] == index - 1
        is_label = is_bold and (opens_answer or line.is_item or line.text.endswith((":", ".")))
        is_apart = (
            is_generic(line.bare)
            or is_boilerplate(line.bare)
            or any(row.cells for row in lines[index + 1 : index + 2])
        )
        if index in asking or (rank(line) in question_ranks and not is_label and not is_apart):
            fronts.append(index)
    return fronts
