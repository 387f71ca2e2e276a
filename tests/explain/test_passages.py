"""A passage is quoted with what it hangs from."""

from bot.explain import passages
from bot.explain.index import derived
from bot.store.cards import Card

LONG = "It goes on for a good while about matters that no question will ever touch upon at all."


def section(back, **details):
    return Card("s", "d", "Deck", "Rocks", back, askable=False, **details)


def with_text(card, words):
    return next(one for one in passages.whole(card).each() if words in one.sentences[0].text)


def test_an_item_comes_with_its_lead_in_and_the_item_above_it():
    card = section("Rock is of two kinds:\n\n- igneous\n  - granite\n  - basalt\n- sedimentary\n  - chalk")
    assert with_text(card, "chalk").text == "Rock is of two kinds:\n- sedimentary\n  - chalk"


def test_a_short_list_is_one_passage_with_its_lead_in():
    card = section(
        f"{LONG} {LONG} {LONG}\n\nThere are three agents:\n\n- wind\n- water\n- ice\n\n{LONG} {LONG}"
    )
    parts = passages.split(card)
    assert len(parts) > 1 and any("three agents:\n\n- wind\n- water\n- ice" in part.text for part in parts)


def test_a_sentence_comes_with_its_label_and_with_the_one_that_it_leans_on():
    card = section("Vale v. Dunn – The wall fell. Nobody was hurt. The mortar was wet. This was enough.")
    assert with_text(card, "enough").text == "Vale v. Dunn – … The mortar was wet. This was enough."


def test_a_hard_wrapped_sentence_is_quoted_on_one_line():
    card = section("Granite cools so slowly, far under the ground, that its\ncrystals can be seen.")
    assert passages.first(card).text.endswith("that its crystals can be seen.")


def test_a_passage_is_searched_and_cited_under_its_headings():
    part = passages.first(section("They are hard.", path=("Earth", "Crust", "Rocks")))
    assert (part.titled, part.source) == ("Earth › Crust › Rocks: They are hard.", "Deck › Crust › Rocks")


def test_a_deck_stored_without_paths_has_its_sections_for_headings():
    assert (
        passages.first(section("They are hard.", section="Crust")).titled == "Crust › Rocks: They are hard."
    )


def test_a_quotation_carries_its_cards_pictures():
    assert passages.first(section("See it.", back_media=("abc",))).block().media == ("abc",)


def test_a_fix_of_a_written_card_mends_the_sentence_that_it_asks_about():
    source = section("Basalt is dark. Granite melts at 900 degrees. Chalk is soft.")
    made = Card("w", "d", "Deck", "When does granite melt?", "900 degrees", origin="written", passage_id="s")
    fixed = Card("w", "d", "Deck", made.front, "1,200 degrees")
    assert derived.patched(source, made, fixed).back == source.back.replace("900", "1,200")
    assert derived.patched(source, made, None) == source
