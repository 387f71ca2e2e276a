"""How the page sets text, run in the browser on the modules that it loads."""

import json
from random import Random

import pytest
from playwright.async_api import expect

from bot.channels.web.shown import shown
from bot.lab import charts
from bot.turn.reply import Block, Kind, Message, Move, Reply, Stance, Verdict, say, table

RENDER = """async (texts) => {
  const { prose } = await import("./static/text.js");
  const outline = (node) =>
    node.nodeType === Node.TEXT_NODE
      ? node.data
      : ["span", "mrow"].includes(node.localName)
        ? [...node.childNodes].map(outline).join("")
        : `${node.localName}(${[...node.childNodes].map(outline).join("")})`;
  const drawn = texts.map(prose);
  const busy = (node) => node.querySelector("[aria-busy]");
  while (drawn.flat().some(busy)) await new Promise((done) => setTimeout(done, 10));
  return drawn.map((nodes) => nodes.map(outline).join(""));
}"""

CASES = {
    "One\nline\n\nTwo": "p(One\nline)p(Two)",
    "Steps:\n- a\n  - b\n- c\n1. d": "p(Steps:)ul(li(aul(li(b)))li(c))ol(li(d))",
    "Call `len(x)`:\n```py\nif x:\n\n  y\n```": "p(Call code(len(x)):)pre(code(if x:\n\n  y))",
    "def f():\n    return 1": "pre(code(def f():\n    return 1))",
    "| a | b |\n| 1 | 2 |": "pre(code(| a | b |\n| 1 | 2 |))",
    r"$\frac{a}{b_1}$": "p(math(mfrac(mi(a)msub(mi(b)mn(1)))))",
    r"\(\sigma^2\)": "p(math(msup(mi(σ)mn(2))))",
    r"$\mathbb{R}$": "p(math(mi(ℝ)))",
    r"$\left. x \right|$": "p(math(mo()mi(x)mo(|)))",
}
AS_TYPED = [
    "It costs $5 and $10, or 5$ and 10$.",
    "echo $HOME/$USER",
    "max_value * 2 * n, __init__, **kwargs and d = {}",
    "<class 'int'> &amp; [a](https://example.org)",
    r"$\unknown{x}$ and $a^$ and ${x$ and $\constructor$",
    r"$\href{https://example.org}{x}$ and $\includegraphics{a.png}$ and $\def\a{\a\a}\a$",
    "-5 is less than 1.5",
    "$" + "{" * 5000 + "$",
]


@pytest.fixture
def render(screen):
    return lambda texts: screen.page.evaluate(RENDER, list(texts))


async def test_lists_code_and_formulas_are_set_and_all_else_is_shown_as_typed(render):
    assert await render(CASES) == list(CASES.values())
    assert await render(AS_TYPED) == [f"p({text})" for text in AS_TYPED]


async def test_no_text_breaks_the_layout_or_loses_a_word(render):
    chance = Random(0)
    pieces = [
        "\n",
        "\n\n",
        "- ",
        "1. ",
        "  ",
        "\t",
        "`",
        "$",
        "$$",
        "{",
        "}",
        "^",
        "_",
        "\\(",
        "\\)",
        "|",
        " Ж ",
    ]
    texts = ["".join(chance.choices(pieces, k=chance.randrange(30))) for _ in range(1000)]
    for text, drawn in zip(texts, await render(texts), strict=True):
        assert drawn.count("Ж") == text.count("Ж") or "```" in text


async def drawn_on(screen, message):
    body = json.dumps({"reply": shown(Reply((message,)))}) + "\n"
    await screen.page.route("**/messages", lambda route: route.fulfill(body=body), times=1)
    return await screen.say("anything")


async def test_a_table_has_headers_and_a_claim_its_stance(screen):
    blocks = (table([("", "Wall"), ("Artery", "<b>Thick</b>"), ("Vein", "Thin")]),)
    drawn = await drawn_on(screen, Message(Move.CHECK, blocks, stance=Stance.CONTRADICTED))
    await expect(drawn.get_by_role("rowheader")).to_have_text(["Artery", "Vein"])
    await expect(drawn.get_by_role("cell")).to_have_text(["<b>Thick</b>", "Thin"])
    await expect(drawn.locator(".mark")).to_have_text("Your notes disagree")


async def test_a_reply_is_never_styled_by_the_name_of_its_move(screen):
    drawn = await drawn_on(screen, Message.saying(Move.LINK, "Your code"))
    await expect(drawn.locator(".message")).to_have_css("text-decoration-line", "none")


async def test_several_right_options_are_ticked_and_sent_together(screen):
    options = [Block(Kind.OPTION, f"Option {letter}", letter) for letter in "ABCDEF"]
    asked = Message(Move.QUESTION, (Block(Kind.ASK, "Which?"), *options), result={"several": True})
    drawn = await drawn_on(screen, asked)
    await expect(screen.button("Check")).to_be_disabled()
    for letter in "FB":
        await drawn.get_by_text(f"Option {letter}").click()
    async with screen.page.expect_request("**/messages") as sent:
        await screen.button("Check").click()
    assert (await sent.value).post_data_json["text"] == "/answer B and F"


async def test_a_verdict_shows_its_points_and_a_picture_its_description(screen):
    blocks = (
        say("Partly right. One is missing."),
        Block(Kind.HIT, "It makes bile"),
        Block(Kind.MISSED, "It stores glucose"),
        Block(Kind.CONTRADICTED, "It removes toxins"),
    )
    drawing = charts.picture(lambda figure: figure.gca().plot([1, 2]), "A rising line")
    reply = Message(Move.VERDICT, blocks, picture=drawing, verdict=Verdict.PARTIAL)
    drawn = await drawn_on(screen, reply)
    await expect(drawn.locator(".message > p")).to_have_text(["Partly right", "One is missing."])
    points = ["Right: It makes bile", "Missing: It stores glucose", "Your notes say: It removes toxins"]
    await expect(drawn.locator(".points li")).to_have_text(points)
    await drawn.get_by_alt_text("A rising line").evaluate("image => image.decode()")
