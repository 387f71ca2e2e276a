"""Adds the writer's words to a message that has already been sent."""

from collections.abc import Iterator
from dataclasses import replace

from bot import writer
from bot.turn.reply import Block, Kind, Message, Sequel, say

SIMPLER, CHILD, ANALOGY, MNEMONIC = "simpler", "child", "analogy", "mnemonic"
_STYLES = {SIMPLER: writer.Style.SIMPLER, CHILD: writer.Style.CHILD}
_MNEMONIC_LABEL = "A mnemonic that I made up"
_NOTHING_FIT = {
    ANALOGY: "I found no analogy that I trust, so the notes stand alone.",
    MNEMONIC: "I found no sentence that fits those letters. One of your own will stick better anyway.",
}


def promise(kind: str, *texts: str) -> Sequel | None:
    """The sequel to put on a message, where there is a writer. A passage is followed by its topic."""
    return Sequel(kind, texts) if writer.available() else None


def growing(message: Message) -> Iterator[Message]:
    """The message each time that the writer has added to it. The last has no sequel left."""
    assert message.sequel
    grown = None
    for block in _blocks(message.sequel):
        at = next((n for n, old in enumerate(message.blocks) if old.kind is Kind.QUOTE), len(message.blocks))
        grown = replace(message, blocks=(*message.blocks[:at], block, *message.blocks[at:]), written=True)
        yield grown
    if not grown and (text := _NOTHING_FIT.get(message.sequel.kind)):
        grown = replace(message, blocks=(*message.blocks, say(text)))
    yield replace(grown or message, sequel=None)


def _blocks(sequel: Sequel) -> Iterator[Block]:
    if sequel.kind == MNEMONIC:
        if text := writer.mnemonic(sequel.texts):
            yield Block(Kind.REWORDING, text, _MNEMONIC_LABEL)
        return
    passage, topic = sequel.texts
    if sequel.kind == ANALOGY:
        if text := writer.analogy(passage, topic):
            yield Block(Kind.REWORDING, text, writer.ANALOGY_LABEL)
        return
    said = []
    for sentence in writer.reword(passage, _STYLES[sequel.kind], topic):
        said.append(sentence)
        yield Block(Kind.REWORDING, " ".join(said), writer.REWORDING_LABEL)
