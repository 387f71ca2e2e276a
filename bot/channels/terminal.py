"""The owner's chat in a terminal or through a pipe."""

import sys
from collections.abc import AsyncIterator
from contextlib import suppress

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from bot.dialog.commands import COMMANDS
from bot.ops.errors import TooLongError
from bot.store import learners
from bot.turn.desk import Medium
from bot.turn.reply import Block, Kind, Reply, Verdict
from bot.tutor.admission import Tutor, Utterance

MEDIUM = Medium("terminal")
_LEAVE = {"/quit", "/exit"}
_STYLES = {
    Kind.ASK: "bold",
    Kind.CODE: "cyan",
    Kind.HIT: "green",
    Kind.MISSED: "yellow",
    Kind.CONTRADICTED: "red",
}
_VERDICTS = {Verdict.CORRECT: "bold green", Verdict.PARTIAL: "bold yellow", Verdict.INCORRECT: "bold red"}
# Notes may hold escape sequences, which a terminal would obey.
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)])


async def chat(tutor: Tutor) -> None:
    """Converse until the input ends."""
    console, errors = Console(highlight=False), Console(stderr=True)
    interactive = sys.stdin.isatty() and console.is_terminal
    if interactive:
        errors.print(
            "Starting Viva… Ctrl-D leaves, and /help tells what you can say.", style="dim", highlight=False
        )
    await tutor.start()
    owner = learners.owner(tutor.db).id
    async for line in _typed() if interactive else _piped():
        try:
            reply = await tutor.hear(
                owner, Utterance(line, MEDIUM), lambda notice: errors.print(Text(notice, "dim"))
            )
        except TooLongError as error:
            errors.print(Text(str(error)))
            continue
        if console.is_terminal:
            _show(console, reply)
        else:
            print(reply.text.translate(_CONTROLS), end="\n\n", flush=True)


async def _typed() -> AsyncIterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter

    about = {f"/{name}": command.about for name, command in COMMANDS.items()}
    completer = WordCompleter(list(about), meta_dict=about, sentence=True)
    session: PromptSession[str] = PromptSession(
        [("bold ansiblue", "you › ")], completer=completer, reserve_space_for_menu=3
    )
    yield "/start"
    with suppress(EOFError, KeyboardInterrupt):
        while (line := (await session.prompt_async()).strip()) not in _LEAVE:
            if line:
                yield line


async def _piped() -> AsyncIterator[str]:
    for raw in sys.stdin.buffer:
        line = raw.decode("utf-8-sig", "replace").strip()
        if line in _LEAVE:
            return
        if line:
            yield line


def _show(console: Console, reply: Reply) -> None:
    width = min(console.width, 100)
    for message in reply.messages:
        for index, block in enumerate(message.blocks):
            if not block.listed:
                console.print()
            verdict_style = _VERDICTS.get(message.verdict) if message.verdict and index == 0 else None
            console.print(_render(block, verdict_style), width=width)
    if reply.choices:
        console.print()
        offers = (choice.say if len(choice.say) <= 40 else choice.label for choice in reply.choices)
        console.print(Text("  " + "  ·  ".join(offers).translate(_CONTROLS), "dim"), width=width)
    console.print()


def _render(block: Block, style: str | None) -> RenderableType:
    if block.kind is Kind.QUOTE:
        source = f"\n— {block.label}" if block.label else ""
        return Padding(
            Text.assemble(block.text.translate(_CONTROLS), (source.translate(_CONTROLS), "dim")),
            (0, 4),
            expand=False,
        )
    return Padding(
        Text(block.plain.translate(_CONTROLS), style or _STYLES.get(block.kind, "")), (0, 2), expand=False
    )
