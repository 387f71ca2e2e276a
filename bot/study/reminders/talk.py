"""The conversation about reminders."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import timedelta

from bot.ops.errors import VivaError
from bot.study.reminders import managing, setting, zones
from bot.study.reminders.diary import TIME_FORMS, ZONE_FORMS, Diary, Response, button
from bot.study.reminders.drafting import pointed_at
from bot.study.reminders.when import When
from bot.study.reminders.wish import Verb, Wish, understand
from bot.turn.desk import Desk

MAX_REQUEST = 500
_NEVER_MIND = re.compile(
    r"(?:(?:oh|no|actually|just),? )*"
    r"(?:no|none|stop|never ?mind|(?:cancel|forget|leave|skip)(?: it| that)?)\W*",
    re.I,
)
_SNOOZE = When(delay=timedelta(hours=1))


def respond(desk: Desk, text: str, pending: Mapping[str, str], in_notes: Callable[[str], bool]) -> Response:
    """Do what an utterance asks about reminders. `in_notes` tells whether a topic can be quizzed."""
    diary = Diary(desk)
    try:
        return _Talk(diary, in_notes).hear(text, pending.get("wanted"), pending.get("words", ""))
    except VivaError as error:
        diary.say(str(error))
        moved = diary.zone_known and pending.get("wanted") == "zone"
        return diary.end(
            warn=False, **(pending if pending and not moved else {"wanted": "time", "words": ""})
        )


class _Talk:
    """One turn of it."""

    def __init__(self, diary: Diary, in_notes: Callable[[str], bool]) -> None:
        self.diary, self.in_notes = diary, in_notes

    def hear(self, text: str, wanted: str | None, earlier: str) -> Response:
        """Take the words as the answer to what was `wanted`, or else as a new request."""
        if len(text) > MAX_REQUEST:
            raise VivaError(f"That's too long for a reminder. {TIME_FORMS}")
        if wanted and _NEVER_MIND.fullmatch(text):  # Here "cancel" is about the question, not a reminder.
            self.diary.say("All right, nothing has changed.")
            return self.diary.end()
        if not wanted or self._is_fresh(text, wanted, earlier):
            return self._grant(text)
        if wanted == "zone":
            return self._take_zone(text, earlier) or (
                self._grant(earlier) if earlier else self._after_moving()
            )
        if wanted == "which":
            return self._grant(earlier, chosen_by=self._understand(f"cancel {text}"))
        return self._grant(f"{earlier[:MAX_REQUEST]} | {text}" if earlier else text)

    def _understand(self, text: str) -> Wish:
        return understand(text, self.diary.now.astimezone(self.diary.zone).date())

    def _is_fresh(self, text: str, wanted: str, earlier: str) -> bool:
        """Whether it is a request in itself, as a button's words are, and no mere answer."""
        if not text or (earlier and text.startswith(earlier)) or "#" in text:
            return True
        if wanted == "time":
            return self._understand(text).verb not in (Verb.SET, Verb.CHANGE)
        return "remind me" in text.lower() or Verb.of(text) not in (Verb.SET, Verb.CHANGE)

    def _grant(self, text: str, chosen_by: Wish | None = None) -> Response:
        diary, wish = self.diary, self._understand(text)
        if wish.zone == "":
            known = f"I have you on {diary.zone_name}. " if diary.zone_known else ""
            return diary.ask_zone("", question=f"{known}Where are you now? {ZONE_FORMS}")
        if wish.zone:
            more = wish.text if wish.when else ""
            # It is read again afterwards, since "tomorrow" may be another day there.
            return self._take_zone(wish.zone, more) or (self._grant(more) if more else self._after_moving())
        if wish.verb is Verb.LIST or (diary.mine and not text.strip()):
            return managing.listing(diary)
        if wish.verb is Verb.SNOOZE:
            return setting.add(diary, replace(wish, when=wish.when or _SNOOZE, topic=""), text)
        if wish.verb is Verb.SET or (wish.verb in (Verb.CHANGE, Verb.RESUME) and not (diary.mine or wish.id)):
            topic = wish.topic if wish.topic and self.in_notes(wish.topic) else ""
            return setting.add(diary, replace(wish, topic=topic), text, self._clauses(text))
        return self._alter(wish, text, chosen_by or wish)

    def _clauses(self, text: str) -> list[When]:
        """The halves of "weekdays at 7 and weekends at 10", where each has its own days and hour."""
        for joint in re.finditer(r",? (?:and|but) ", text):
            halves = [self._understand(half).when for half in (text[: joint.start()], text[joint.end() :])]
            if all(half.clocks and (half.every or half.day) for half in halves):
                return halves
        return []

    def _take_zone(self, place: str, words: str) -> Response | None:
        """Adopt the zone that is named, or else ask again."""
        diary = self.diary
        found = zones.find_zones(place, diary.now, diary.zone.key)
        if not found:
            return diary.ask_zone(words, question=f"I couldn't work out a time zone from that. {ZONE_FORMS}")
        if len(found) > 1:
            choices = (button(zones.city_of(zone), f"zone {zone}") for zone in found[:8])
            return diary.ask_zone(
                words, *choices, question="It has several time zones. Which city are you near?"
            )
        diary.move_to(found[0])
        diary.say(f"You're on {diary.zone_name}, where it's {diary.now.astimezone(diary.zone):%H:%M}.")
        if zones.is_fixed(found[0]):
            diary.say(
                "If your clocks change in summer, say “my time zone is” and a city, and I'll follow them."
            )
        return None

    def _after_moving(self) -> Response:
        return (
            managing.listing(self.diary) if self.diary.mine else self.diary.end(button("Set a reminder", ""))
        )

    def _alter(self, wish: Wish, text: str, chosen_by: Wish) -> Response:
        diary = self.diary
        if not diary.mine:
            diary.say("You have no reminders.")
            return diary.end(button("Set a reminder", ""))
        singled = pointed_at(chosen_by, diary.mine, diary.zone)
        if (
            wish.verb is Verb.CANCEL
            and wish.when.day
            and not singled
            and any(one.every for one in diary.mine)
        ):
            return managing.pause(diary, diary.mine, wish.when)  # "Don't remind me tomorrow."
        if singled == []:
            diary.say("I can't find that reminder.")
            return managing.listing(diary)
        chosen = singled or diary.mine
        if wish.verb in (Verb.PAUSE, Verb.RESUME):
            return (managing.pause if wish.verb is Verb.PAUSE else managing.resume)(diary, chosen, wish.when)
        if wish.verb is Verb.CANCEL and (chosen_by.everything or len(chosen) == 1):
            return managing.cancel(diary, chosen)
        if len(chosen) == 1:
            return setting.change(diary, chosen[0], wish)
        diary.say("Which one?")
        diary.show()
        choices = (button(diary.describe(one), f"{text} #{one.id}") for one in diary.mine)
        return diary.end(*choices, wanted="which", words=text)
