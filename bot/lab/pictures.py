"""The kinds of picture that several techniques share."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.lab.charts import ACCENT, MUTED
from bot.lab.show import num
from bot.lab.technique import Drawing

CONTRAST = "#e0702a"
_MOST_NUMBERED_CELLS = 64


def label(text: str, most: int = 20) -> str:
    """A learner's text as a label, kept short."""
    return text if len(text) <= most else text[: most - 1] + "…"


def bars(title: str, names: Sequence[str], values: Sequence[float]) -> Drawing:
    """Horizontal bars, the first on top."""

    def draw(figure: Any) -> None:
        axes = figure.subplots()
        drawn = axes.barh(
            range(len(values)), values, color=[ACCENT if each >= 0 else CONTRAST for each in values]
        )
        axes.bar_label(drawn, [num(value) for value in values], padding=3)
        axes.set_yticks(range(len(names)), [label(name) for name in names])
        axes.invert_yaxis()
        axes.margins(x=0.2)
        axes.set_title(title)

    return Drawing(draw, f"Bar chart: {title}", (6, 1.2 + 0.3 * len(values)))


def heat_map(title: str, rows: Sequence[str], columns: Sequence[str], values: Any) -> Drawing:
    """A matrix, darker where it is larger."""

    def draw(figure: Any) -> None:
        axes = figure.subplots()
        image = axes.imshow(values, cmap="Blues", aspect="auto")
        axes.grid(False)
        axes.set_xticks(range(len(columns)), [label(name) for name in columns], rotation=40, ha="right")
        axes.set_yticks(range(len(rows)), [label(name) for name in rows])
        axes.set_title(title)
        if len(rows) * len(columns) > _MOST_NUMBERED_CELLS:
            figure.colorbar(image)
            return
        for y, row in enumerate(values):
            for x, value in enumerate(row):
                colour = "white" if image.norm(value) > 0.55 else "black"
                axes.text(x, y, num(round(float(value), 2)), ha="center", va="center", color=colour)

    return Drawing(draw, f"Heat map: {title}", (6, min(7, 2.2 + 0.32 * len(rows))))


def curves(
    title: str,
    xs: Sequence[float],
    lines: Mapping[str, Sequence[float]],
    *,
    marks: Sequence[tuple[float, float]] = (),
    **axis: str,
) -> Drawing:
    """Lines over shared x values. Other keywords, such as `yscale`, are set on the axes."""

    def draw(figure: Any) -> None:
        axes = figure.subplots()
        for (name, ys), colour in zip(lines.items(), (ACCENT, CONTRAST, MUTED), strict=False):
            axes.plot(xs, ys, label=name, color=colour)
        for x, y in marks:
            axes.plot(x, y, "o", color=CONTRAST)
        axes.set(title=title, **axis)
        axes.legend()

    return Drawing(draw, f"Line chart: {title}")
