"""Pictures, drawn in one style."""

import io
import threading
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.turn.reply import Picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ACCENT = "#3f6fd8"
MUTED = "#c5cede"

_STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "font.size": 10,
}
_lock = threading.Lock()  # Matplotlib's settings and font cache are global.


def picture(draw: Callable[["Figure"], object], alt: str, size: tuple[float, float] = (6.4, 4.0)) -> Picture:
    """Have `draw` fill a figure of `size` inches, and return it as a PNG."""
    import matplotlib
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure
    from matplotlib.text import Text

    png = io.BytesIO()
    warnings.filterwarnings("ignore", "Glyph .* missing from")
    with _lock, matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=size, dpi=110, tight_layout=True)
        draw(figure)
        # Dollar signs in a learner's words are not a formula, so no text is, a log axis's included.
        for axis in figure.findobj(Axis):
            if axis.get_scale() == "log":
                axis.set_major_formatter("{x:g}")
                axis.set_minor_formatter("")
        for label in figure.findobj(Text):
            label.set_parse_math(False)
        figure.savefig(png, format="png")
    return Picture(png.getvalue(), alt)
