"""Judges what a learner says against the notes, claim by claim."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from bot.explain.index.shelf import Shelf
from bot.explain.passages import Passage
from bot.explain.questions import filler, forms, references
from bot.explain.search.candidates import Survey
from bot.explain.search.evidence import Lead, Thread
from bot.explain.search.finding import best_sentences, ranked
from bot.explain.search.query import parse
from bot.models.entailment import relate
from bot.text.sentences import sentences
from bot.turn.focus import Focus
from bot.turn.reply import Stance

MOST = 6  # Claims of one utterance that are judged.
_LONGEST = 2400  # Characters of it that are read.
_PREMISES = 3
_BORNE_OUT, _DENIED = 0.7, 0.6  # The chances at which the entailment model is believed.
_BENEFIT = 0.3  # Added to support, since notes often deny of one case what they grant of another.
_PLAIN = 1.0  # The weight at which the best passage settles a claim alone.
_NEAR = 0.65  # The share of its terms with which a passage that settles nothing is still shown.
_SETTLING = 55  # Words that are quoted for it.
_ON_THE_POINT = 0.5  # The share of a claim's terms that a passage needs in order to deny it.
_CLAUSE = re.compile(
    r";\s+|,? (?:and|but|so|whereas|while) (?=(?:the|it|they|that|you|an?|there)\b)"
    r"|, (?:and|but|so|whereas|while) "
)


@dataclass(frozen=True)
class Judgement:
    """One claim, what the notes say to it, and the sentences that settle it or else come nearest."""

    claim: str
    stance: Stance
    passage: Passage | None = None


def judge(shelf: Shelf, text: str, within: Collection[str] = (), focus: Focus = Focus()) -> list[Judgement]:  # noqa: B008
    """A judgement of each claim of a text, by the notes or by just the cards `within`."""
    said = [
        claim
        for one in sentences(filler.claimed(text[:_LONGEST]))
        if forms.key_words(claim := filler.claimed(one))
    ]
    it, found = forms.gist(focus.topic), list[Judgement]()
    for claim in said[:MOST]:
        full = references.resolved(claim, it) if it and references.points_back(claim) else claim
        it = it or forms.gist(claim)
        found += _of_sentence(shelf, claim, full, within, focus)
    return found


def stance_of(judgements: Sequence[Judgement]) -> Stance:
    """What the notes say to several claims together."""
    stances = {one.stance for one in judgements}
    if Stance.CONTRADICTED in stances:
        return Stance.CONTRADICTED
    return Stance.SUPPORTED if stances == {Stance.SUPPORTED} else Stance.UNKNOWN


def _of_sentence(
    shelf: Shelf, said: str, full: str, within: Collection[str], focus: Focus
) -> Iterator[Judgement]:
    """A sentence's judgement; or where no one passage settles it, one for each of its clauses."""
    whole = _of_claim(shelf, said, full, within, focus)
    clauses = _CLAUSE.split(full)
    if (
        whole.stance is not Stance.UNKNOWN
        or not 1 < len(clauses) <= 3
        or min(len(one.split()) for one in clauses) < 3
    ):
        yield whole
        return
    for clause in clauses:
        own = (
            references.resolved(clause, forms.gist(clauses[0])) if references.points_back(clause) else clause
        )
        yield _of_claim(shelf, clause, own, within, focus)


def _of_claim(shelf: Shelf, said: str, full: str, within: Collection[str], focus: Focus) -> Judgement:
    survey = Survey(parse(full, shelf, stated=True), shelf)
    leads = [lead for _, lead in ranked(survey, Thread(focus.cards, within=tuple(within)))][:_PREMISES]
    leads = [lead for lead in leads if lead.measures["near"] > 0.3 or lead.measures["passage_coverage"] > 0.5]
    findings = _weighed(survey, leads[:1])
    if not findings or findings[0][0] < _PLAIN:
        findings += _weighed(survey, leads[1:])
    for _, stance, lead in sorted(findings, key=lambda found: -found[0]):
        settling = best_sentences(survey, lead.passage, _SETTLING)
        # A wrong "no" does the most harm, so the very sentences that are quoted must deny the claim.
        if stance is Stance.SUPPORTED or settling == lead.passage or _denies(settling, lead.question):
            return Judgement(said, stance, settling)
    nearest = (
        best_sentences(survey, one.passage, _SETTLING) for one in leads if one.measures["matched"] > _NEAR
    )
    return Judgement(said, Stance.UNKNOWN, next(nearest, None))


def _denies(part: Passage, claim: str) -> bool:
    return relate([(part.titled, claim)])[0].contradicted > _DENIED


def _weighed(survey: Survey, leads: Sequence[Lead]) -> list[tuple[float, Stance, Lead]]:
    """What each passage that takes a side says, weighed by how many of the claim's words it has."""
    found = []
    for lead, relation in zip(
        leads, relate([(one.passage.titled, one.question) for one in leads]), strict=True
    ):
        matched = lead.measures["matched"]
        if relation.entailed > _BORNE_OUT:
            found.append((relation.entailed * (matched + _BENEFIT), Stance.SUPPORTED, lead))
        elif relation.contradicted > _DENIED and _may_deny(survey, lead):
            found.append((relation.contradicted * matched, Stance.CONTRADICTED, lead))
    return found


def _may_deny(survey: Survey, lead: Lead) -> bool:
    """Whether a passage is on a claim's subject. The model takes a fact about anything else for a denial."""
    subject = next((at for at, term in enumerate(survey.query.terms) if term.needed), 0)
    return lead.measures["matched"] > _ON_THE_POINT and survey.matched(lead.passage.titled)[subject] > 0.8
