"""`viva speech` and `viva alexa-model`."""

import json
import re
from pathlib import Path
from typing import Annotated

import typer

from bot.ops.errors import VivaError
from bot.ops.settings import Settings


def register(app: typer.Typer) -> None:
    """Add the commands."""
    app.command()(speech)
    app.command()(alexa_model)


def speech() -> None:
    """Download the models that hear voice notes and speak replies."""
    from bot.channels import listening

    if not listening.available():
        raise VivaError("Speech is not installed. Run ./run speech, or install viva-tutor[speech].")
    from bot.models import piper, whisper

    for name, fetch in ((whisper.MODEL, whisper.fetch), (piper.VOICE, piper.fetch)):
        typer.echo(f"Preparing {name}…", err=True)
        fetch()
    typer.echo("Speech is ready. If Viva is running, start it again.")


def alexa_model(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, in place of standard output.")
    ] = None,
    invocation: Annotated[str, typer.Option(help='What follows "Alexa, open".')] = "viva tutor",
    public: Annotated[bool, typer.Option("--public", help="Take terms from public decks only.")] = False,
) -> None:
    """Write the Alexa skill's interaction model, with your decks' terms."""
    from bot import explain
    from bot.channels.alexa.intents import interaction_model
    from bot.store import decks, learners
    from bot.store.database import Database

    if not re.fullmatch(r"[a-z.']+(?: [a-z.']+)+", invocation):
        raise VivaError("An invocation name is two or more words in lower case, with numbers spelled out.")
    db = Database.open(Settings.from_env())
    owner = learners.owner(db)
    with db.read() as conn:
        chosen = [deck for deck in decks.visible(conn, owner) if deck.public or not public]
    model = json.dumps(interaction_model(explain.terms(db, chosen), invocation), indent=2)
    if output is None:
        typer.echo(model)
        return
    try:
        output.write_text(model + "\n")
    except OSError as error:
        raise VivaError(f"Cannot write {output}: {error.strerror}.") from error
    typer.echo(f"Wrote {output}. Paste it into the JSON editor of the Alexa developer console.", err=True)
