"""The owner's chat in a terminal or through a pipe."""

import sys
from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress
from dataclasses import replace

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from bot.dialog.commands import COMMANDS
from bot.ops.errors import TooLongError
from bot.store import learners
from bot.study.aids.sheet import markdown
from bot.turn.desk import Medium
from bot.turn.reply import Block, Choice, Kind, Message, Reply, Verdict, say
from bot.tutor.admission import Tutor, Utterance

MEDIUM = Medium("terminal")
_LEAVE = {"/quit", "/exit"}
_STYLES = {
    Kind.ASK: "bold",
    Kind.CODE: "cyan",
    Kind.REWORDING: "italic",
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
    labelled: dict[
        str, str
    ] = {}  # What the last reply's buttons say, for those that are typed by their label.
    async for line in _typed() if interactive else _piped():
        said = labelled.get(line.casefold(), line)
        try:
            reply = await tutor.hear(
                owner, Utterance(said, MEDIUM), lambda notice: errors.print(Text(notice, "dim"))
            )
        except TooLongError as error:
            errors.print(Text(str(error)))
            continue
        labelled = {one.label.casefold(): one.say for one in reply.choices if not _is_easily_typed(one)}
        _write(console, reply)
        if reply.unfinished:
            with errors.status("Writing…") if interactive else nullcontext():
                finished = await tutor.finished(owner, reply)
            _write(console, _added(reply, finished))


def _is_easily_typed(choice: Choice) -> bool:
    return len(choice.say) <= 40 and not {"=", ":"} & set(choice.say)


def _added(before: Reply, after: Reply) -> Reply:
    """What the writer added to a reply."""
    old = {block for message in before.messages for block in message.blocks}
    new = tuple(block for message in after.messages for block in message.blocks if block not in old)
    return Reply((Message(after.messages[0].move, new),) if new else ())


def _write(console: Console, reply: Reply) -> None:
    reply = replace(reply, messages=tuple(map(_for_text, reply.messages)))
    if reply.messages and console.is_terminal:
        _show(console, reply)
    elif reply.messages:
        print(reply.text.translate(_CONTROLS), end="\n\n", flush=True)


def _for_text(message: Message) -> Message:
    """A message with its sheet written out whole, and word of what cannot be shown."""
    blocks = (say(markdown(message.document).strip()),) if message.document else message.blocks
    if any(block.media for block in blocks):
        blocks += (say("(A picture or sound goes with this. The web chat shows it.)"),)
    return replace(message, blocks=blocks)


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
        offers = (choice.say if _is_easily_typed(choice) else choice.label for choice in reply.choices)
        console.print(Text("  " + "  ·  ".join(offers).translate(_CONTROLS), "dim"), width=width)
    console.print()


def _table(block: Block) -> Table:
    headers, *body = ([Text(cell.translate(_CONTROLS)) for cell in row] for row in block.rows)
    columns = (
        Column(name, overflow="fold", style="" if place else "bold") for place, name in enumerate(headers)
    )
    table = Table(*columns, box=box.ROUNDED, border_style="dim", show_lines=True, caption_justify="left")
    table.caption = Text(f"— {block.label}".translate(_CONTROLS), "dim") if block.label else None
    for row in body:
        table.add_row(*row)
    return table


def _render(block: Block, style: str | None) -> RenderableType:
    if block.kind is Kind.TABLE:
        return Padding(_table(block), (0, 2), expand=False)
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
