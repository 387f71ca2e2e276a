"""Whatever a private chat sends gets one answer, and the right one."""

import pytest

from bot.channels.telegram import rich
from tests.telegram.test_study import FORWARDED, NOTES, ask, exported


def paragraph(*text):
    return {"type": "paragraph", "text": list(text)}


def styled(kind, text):
    return {"type": kind, "text": text}


@pytest.mark.parametrize(
    ("blocks", "text"),
    [
        ([paragraph("It is ", styled("bold", ["Li", styled("italic", "ma")]))], "It is Lima"),
        ([paragraph("2", styled("superscript", "10"), " x", styled("subscript", "n+1"))], "2^10 x_(n+1)"),
        ([paragraph(styled("strikethrough", "Oslo "), "Lima")], "Lima"),
        ([{"type": "mathematical_expression", "expression": r"\pi r^2"}], r"$\pi r^2$"),
        (
            [
                {"type": "heading", "size": 1, "text": "Steps"},
                {"type": "list", "items": [{"label": f"{n}.", "blocks": [paragraph("Go")]} for n in (1, 2)]},
            ],
            "Steps\n1. Go\n2. Go",
        ),
        ([{"type": "table", "cells": [[{"text": "a"}, {"text": "b"}], [{}, {"text": "2"}]]}], "a | b\n | 2"),
        (
            [{"type": "details", "summary": "Why", "blocks": [paragraph("So")]}, {"type": "divider"}],
            "Why\nSo",
        ),
        ([{"type": "photo", "photo": [], "caption": {"text": "A leaf"}}], "A leaf"),
        ([{"type": "not yet invented", "text": "Words"}], "Words"),
    ],
)
def test_a_rich_message_reads_as_its_words(blocks, text):
    assert rich.plain({"blocks": blocks}) == text


async def test_a_formatted_answer_is_marked_and_a_formatted_forward_is_a_card(phone):
    await ask(phone)
    stoma = {"blocks": [paragraph(styled("bold", "Stoma"), " :: A pore")]}
    await phone.say(rich_message=stoma, forward_origin=FORWARDED)
    await phone.say(rich_message={"blocks": [paragraph(styled("bold", "Lima"))]})
    assert [review.verdict for review in phone.reviews()] == ["correct"]
    assert (await exported(phone))["Stoma"] == "A pore"
    edited = phone.message(rich_message=stoma, edit_date=2)
    assert "edits" in (await phone.do(edited_message=edited)).text


async def test_what_cannot_be_read_is_told_so_once(phone, api):
    gif = phone.file(b"GIF89a", file_name="cat.gif.mp4")
    for content in (
        {"animation": {**gif, "width": 1, "height": 1, "duration": 1}, "document": gif},
        {"rich_message": {"blocks": [{"type": "divider"}]}},
        {"not_yet_invented": {"id": 1}},
        {"poll": {"a shape": "that the library cannot read"}},
    ):
        [answer] = await phone.say(**content)
        assert "not that" in answer["text"]
    assert not api.count("getFile")
    assert not await phone.say(pinned_message=phone.message("Keep this"))


async def test_an_album_that_cannot_be_read_gets_one_refusal(phone, api):
    def part():
        return {"video": phone.file(b"x", width=1, height=1, duration=1), "media_group_id": "7"}

    for _ in range(3):
        api.push(message=phone.message(**part()))
    assert len(await phone.say(**part())) == 1


async def test_a_self_hosted_server_gives_files_by_their_path_or_not_at_all(phone, api, tmp_path):
    api.serves_files = False
    assert "owner's log" in (await phone.upload("capitals.txt", NOTES)).text
    api.local_folder = tmp_path
    assert "2 cards" in (await phone.upload("capitals.txt", NOTES)).text
