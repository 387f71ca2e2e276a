"""What a browser is given of a reply. The fields are named one by one, so that none is added unawares."""

from bot.channels.web.call import Json
from bot.study.aids.sheet import markdown
from bot.turn.reply import Message, Reply

_RESULTS = ("step", "of", "several")


def shown(reply: Reply) -> Json:
    """A reply as JSON data."""
    return {"turn": reply.turn, "messages": [_message(message) for message in reply.messages]}


def _message(message: Message) -> Json:
    result = message.result if isinstance(message.result, dict) else {}
    return {
        "move": message.move.value,
        "verdict": message.verdict and message.verdict.value,
        "stance": message.stance and message.stance.value,
        "effect": message.effect and message.effect.value,
        "blocks": [{**vars(block), "kind": block.kind.value} for block in message.blocks],
        "choices": [vars(choice) for choice in message.choices],
        "picture": message.picture and {"url": message.picture.url, "alt": message.picture.alt},
        "sheet": message.document and {**vars(message.document), "markdown": markdown(message.document)},
        "written": message.written,
        "unfinished": bool(message.sequel),
        **{name: result[name] for name in _RESULTS if name in result},
    }
