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
_CASE = 6  # Key words from which an utterance may be a hypothetical.
_RIVAL = 0.06  # The chance of being the best answer at which a further passage is quoted too.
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
    is_case = len(forms.key_words(inquiry.question)) >= _CASE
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
        return quoting.refusing(inquiry, finding)
    query = finding.query
    remarks = [f"I took that as “{query.subject if query.is_name else query.text}”."] * reworded
    shown = set(inquiry.focus.shown) if reading.topic or not query.is_name else set()
    quoted = chosen(finding, inquiry.room(words), shown)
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
    question, shelf = finding.query.sentence, finding.survey.shelf
    best = outlines.opening(finding)
    if shown.issuperset(best.keys) or best.size > words:
        best = best_sentences(question, best, min(words, 55) if shown.issuperset(best.keys) else words)
    rest = [one for one in best.paragraph().sentences if one.key not in shown]
    after = [one for one in rest if one.number > best.start]
    if best.sentences[0].is_item or any(one.is_item for one in best.sentences) or best.text.endswith(":"):
        wanted = finding.query.is_name or forms.asks_for_list(question)
        best = best.grown([one for one in rest if one.is_item and wanted], words)
    quoted = [best]
    for rival, share in zip(finding.passages[1:], finding.shares[1:], strict=True):
        left = words - sum(part.size for part in passages.joined(quoted))
        if (
            share >= _RIVAL
            and left >= 20
            and shelf.are_akin(best, rival)
            and not shown.issuperset(rival.keys)
        ):
            part = rival if rival.size <= left else best_sentences(question, rival, left)
            quoted += [part] * (part.size <= left and not _repeats(part, quoted))
    first, *others = passages.joined(quoted)
    left = words - sum(part.size for part in others)
    before = [one for one in reversed(rest) if one.number < best.start and not finding.query.is_name]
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
