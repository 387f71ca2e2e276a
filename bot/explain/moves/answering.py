"""Answers a question, or each of two, with the passages that answer it."""

from dataclasses import replace

from bot.explain import outlines, passages, thread
from bot.explain.moves import quoting, summaries
from bot.explain.moves.quoting import Inquiry, Response
from bot.explain.passages import Passage
from bot.explain.questions import forms, references
from bot.explain.questions.terms import UNSPACED_RUN, content, is_unspaced
from bot.explain.search.evidence import GIVES_REASON
from bot.explain.search.finding import SURE, Finding, best_sentences, search
from bot.text.lexicon import rarity
from bot.text.phrasing import shorten
from bot.turn.reply import Block, Move, say

WORDS = 132  # That are quoted for one question.
LONG = 225  # For two, a comparison or a summary.
_MOST_QUESTIONS = 3
_RIVAL = 0.025  # The chance of being the best answer at which a further passage is quoted too.
_EVERYDAY = 0.62  # The rarity below which a word outside the topic may be mere chatter.


def explain(inquiry: Inquiry) -> Response:
    """Answer each question of an utterance in turn, the later ones in the light of the earlier."""
    if inquiry.names_card:
        return of_card(inquiry, inquiry.named) if inquiry.named else quoting.gone(inquiry)
    asked = forms.parts(inquiry.question)[:_MOST_QUESTIONS]
    if len(asked) < 2:
        return answer(inquiry)
    focus, words = inquiry.focus, LONG // len(asked)
    responses: list[tuple[str, Response]] = []
    for text in asked:
        if not responses or responses[-1][1].message.cards or not references.points_back(text):
            topics = [topic for topic in inquiry.topics if topic in text]
            responses.append(
                (text, answer(replace(inquiry, text=text, topics=topics, focus=focus), words=words))
            )
            focus = responses[-1][1].focus
    return _together(responses)


def if_sure(inquiry: Inquiry) -> Response | None:
    """An answer to a long question that may not be for the notes at all, where they leave little doubt."""
    is_case = forms.is_story(inquiry.question)
    return explain(inquiry) if is_case and search(inquiry.shelf, inquiry.question).confidence > SURE else None


def _together(responses: list[tuple[str, Response]]) -> Response:
    """Several questions' answers as one message. Where only some were found, it says which were not."""
    found = [one for _, one in responses if one.message.cards]
    if not found:
        return responses[0][1]
    blocks: list[Block] = []
    for text, one in responses:
        if not one.message.cards:
            blocks.append(say(f"I can't find “{shorten(forms.subject(text), 80)}” in your notes."))
        elif not any(one.message.blocks[-1].text in block.text for block in blocks):
            blocks += one.message.blocks
    cards = tuple(dict.fromkeys(card for one in found for card in one.message.cards))
    return Response(replace(found[-1].message, blocks=tuple(blocks), cards=cards), found[-1].focus)


def answer(inquiry: Inquiry, move: Move = Move.EXPLAIN, words: int = WORDS) -> Response:
    """Answer one question."""
    question = inquiry.question
    refers = references.correction(question) or forms.asks_why(question)
    if not forms.key_words(question) and not UNSPACED_RUN.search(question) and not (refers and inquiry.it):
        if inquiry.discussed:
            return of_card(inquiry, inquiry.discussed)
        return quoting.which(inquiry, "What shall I explain?", "summary")
    reading, finding = thread.look_up(inquiry.shelf, inquiry.text, inquiry.focus)
    reworded = finding.query.corrected
    if not finding.found and (other := _second_reading(inquiry)):
        finding, reworded = other, True
    if not finding.found:
        if outlines.grouped_under(inquiry.shelf, question)[1]:
            return summaries.summarize(replace(inquiry, text=question, topics=[question]))
        return (
            quoting.lacking(inquiry, "", finding.passages)
            if reading.topic
            else quoting.refusing(inquiry, finding)
        )
    query = finding.query
    remarks = [f"I took that as “{query.subject if query.is_name else query.text}”."] * reworded
    shown = set(inquiry.focus.shown)
    # A thing that is asked for again by name gets its definition again.
    quoted = chosen(finding, inquiry.room(words), shown if reading.topic or not query.is_name else set())
    if shown.issuperset(quoted[0].keys):
        remarks.append("That was in a passage that you have seen:")
    elif finding.confidence < SURE:
        remarks.append("I'm not certain, but this looks like what you mean:")
    elif forms.asks_why(query.text) and finding.measure("reader") < 0:
        reasoned = any(GIVES_REASON.search(part.text) for part in quoted)
        remarks += [] if reasoned else ["Your notes say that it is so, but not why:"]
    topic = reading.topic or _topic(inquiry, finding)
    last = inquiry.focus.question if reading.topic and references.is_fragment(question) else query.text
    return quoting.quoting(inquiry, move, topic, [*map(say, remarks), *quoted], question=last)


def chosen(finding: Finding, words: int, shown: set[str]) -> list[Passage]:
    """What to quote: the best passage with its list, any close rivals, and then the rest of its paragraph."""
    survey, shelf, query = finding.survey, finding.survey.shelf, finding.query
    best = outlines.opening(finding)
    pointed = (
        "" if forms.asks_why(query.text) else finding.leads[0].answer
    )  # A reason needs what leads to it.
    # The less sure the first choice, the more room is left for the others.
    most = min(words, 55) if shown.issuperset(best.keys) else words if finding.shares[0] > 0.6 else words // 2
    if shown.issuperset(best.keys) or best.size > most:
        best = best_sentences(survey, best, most)
    elif pointed and not query.is_name and not any(one.is_item for one in best.sentences):
        start = next((at for at, one in enumerate(best.sentences) if pointed[:30] in one.text), 0)
        best = best.of(best.sentences[start:])
    rest = [one for one in best.paragraph().sentences if one.key not in shown]
    after = [one for one in rest if one.number > best.start]
    if best.sentences[0].is_item or any(one.is_item for one in best.sentences) or best.text.endswith(":"):
        wanted = query.is_name or forms.asks_for_list(query.text)
        best = best.grown([one for one in rest if one.is_item and wanted], words)
    quoted = [best]
    for rival, share in zip(finding.passages[1:], finding.shares[1:], strict=True):
        left = words - sum(part.size for part in passages.joined(quoted))
        if (
            share >= (3 * _RIVAL if query.is_bare else _RIVAL)
            and left >= 20
            and not rival.card.options
            and shelf.are_akin(best, rival)
        ):
            again = shown.issuperset(rival.keys)
            room = (
                left if not again else 0 if share > 4 * _RIVAL else -1
            )  # Of what was shown, one sentence at most.
            part = rival if rival.size <= room else best_sentences(survey, rival, room)
            quoted += [part] * (room >= 0 and part.size <= left and not _repeats(part, quoted))
    # The answer comes first, even where a rival stands earlier in the same card.
    earlier = [part for part in quoted if part.card == best.card and part.start < best.start]
    first, *others = passages.joined(part for part in quoted if part not in earlier)
    others += earlier
    left = words - sum(part.size for part in others)
    before = [
        one for one in reversed(rest) if one.number < best.start and not (query.is_name or pointed or earlier)
    ]
    return [first.grown(after, left).grown(before, left), *others]


def _repeats(part: Passage, quoted: list[Passage]) -> bool:
    own = set(content(part.text))
    return len(own & {one for other in quoted for one in content(other.text)}) > 0.75 * len(own)


def _topic(inquiry: Inquiry, finding: Finding) -> str:
    """What "it" will mean: the thing asked about by name, or else the question's subject."""
    query, best = finding.query, finding.passages[0]
    if query.is_name and all(term.needed for term in query.terms):
        return query.subject
    named = next((topic for topic in inquiry.topics if forms.is_name(topic) and forms.key_words(topic)), "")
    if len(query.terms) > 4 and not passages.is_section(best.card):  # A description is of the card's subject.
        return outlines.name_of(best)
    return forms.gist(named or query.text)


def _second_reading(inquiry: Inquiry) -> Finding | None:
    """An answer to the topic alone, where the rest of the utterance is a light verb or mere chatter."""
    question, topic = inquiry.question, inquiry.topics[0] if len(inquiry.topics) == 1 else ""
    if not (name := forms.lightly_asked(question)):
        rest = [
            word for word in forms.key_words(question) if not set(content(topic)).issuperset(content(word))
        ]
        if not (topic and rest and forms.is_name(topic) and references.is_chatty(inquiry.text, topic)):
            return None
        if forms.is_question(question) and max(map(rarity, rest)) > _EVERYDAY:
            return None
    finding = search(inquiry.shelf, name or topic)
    return finding if finding.confidence > (SURE if name else 0.8) else None


def of_card(inquiry: Inquiry, part: Passage) -> Response:
    """Quote how a card begins."""
    if is_unspaced(part.card.front):
        part = passages.first(part.card, unspaced=True)
    quoted = part.grown(part.paragraph().sentences, inquiry.room(WORDS))
    return quoting.quoting(inquiry, Move.EXPLAIN, outlines.name_of(part), [quoted])
