"""An Alexa custom skill."""

from typing import TYPE_CHECKING

from bot.channels.channel import Channel
from bot.ops.errors import VivaError

if TYPE_CHECKING:
    from bot.tutor.admission import Tutor


def open_channel(tutor: "Tutor") -> Channel | None:
    """The skill's endpoint, if `VIVA_ALEXA_SKILL_ID` is set."""
    skill_id = tutor.settings.env.get("VIVA_ALEXA_SKILL_ID")
    if skill_id is None:
        return None
    if not skill_id.startswith("amzn1."):
        raise VivaError("VIVA_ALEXA_SKILL_ID must be the skill's id, which starts with amzn1.ask.skill.")
    from bot.channels.alexa.skill import PATH, Skill
    from bot.channels.alexa.verification import Verifier

    notice = f"Alexa: point the skill's HTTPS endpoint at {PATH} on this server."
    return Channel(routes=[Skill(tutor, Verifier(skill_id)).route], notices=[notice])
