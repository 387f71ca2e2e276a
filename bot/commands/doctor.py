"""`viva doctor` and `viva setup`."""

import typer

from bot.ops.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(doctor)
    app.command()(setup)


def doctor() -> None:
    """Check the home, the database, the models and the channels' settings."""
    from bot.tutor.checks import Health, run_checks

    findings = list(run_checks(Settings.from_env()))
    for finding in findings:
        print(f"{finding.health.value:<5} {finding.subject}: {finding.text}")
    raise typer.Exit(any(finding.health is Health.BAD for finding in findings))


def setup() -> None:
    """Fetch and train the models now, so that Viva can later start offline."""
    from bot.ops import logs
    from bot.tutor import startup

    logs.configure(Settings.from_env())
    startup.provision()
    print("The models are ready.")
