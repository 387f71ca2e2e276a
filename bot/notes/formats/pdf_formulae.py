"""Finds the formulae of a PDF that are stacked in a way that no single line of text can follow."""

import re
from dataclasses import replace
from itertools import groupby

from bot.notes.formats.pdf_blocks import Block
from bot.notes.formats.pdf_glyphs import UNKNOWN
from bot.notes.lines import LOST

_WORD = re.compile(r"(?!(?:a?(?:sin|cos|tan)h?|log|exp|lim|m(?:ax|in)|det)\b)\b[^\W\d_]{3,}")
_SIGN = re.compile(r"[=≈≤≥∑Σ∏Π∫√∂±×]")
_NEAR = 5  # Blocks either way in the order drawn.


def without_scrambled(blocks: list[Block]) -> tuple[list[Block], list[str]]:
    """A page's blocks with `LOST` for each such formula, and the loose symbols of each."""
    loose = [_is_loose(block, blocks[max(0, i - _NEAR) : i + _NEAR + 1]) for i, block in enumerate(blocks)]
    scrambled = [False] * len(blocks)
    for index, block in enumerate(blocks):
        near = range(max(0, index - _NEAR), min(len(blocks), index + _NEAR + 1))
        if loose[index] and any(_is_astride(block, blocks[other]) for other in near):
            scrambled[index] = any(
                _is_maths(blocks[other]) and abs(blocks[other].bottom - block.top) < 2 * block.size
                for other in near
            )
        elif loose[index] and (
            block.text.endswith("√") or (UNKNOWN in block.text and _SIGN.search(block.text))
        ):
            scrambled[index] = True
    kept: list[Block] = []
    formulae = []
    for is_loose, same in groupby(range(len(blocks)), key=loose.__getitem__):
        run = list(same)
        lost = [blocks[i] for i in run if scrambled[i]] if is_loose else []
        pieces = [
            blocks[i]
            for i in run
            if any(abs(blocks[i].top - each.top) < 1.3 * each.size for each in lost[:200])
        ]
        gone = set(map(id, pieces))
        for block in (blocks[index] for index in run):
            if id(block) not in gone:
                kept.append(block)
            elif block is pieces[0]:
                formulae.append(" ".join(piece.text for piece in pieces))
                kept.append(replace(block, glyphs=[replace(block.glyphs[0], text=LOST, bold=False)]))
    return kept, formulae


def _is_loose(block: Block, near: list[Block]) -> bool:
    """Whether a block is only symbols, or a few words around an equals sign that nothing follows."""
    if len(block.glyphs) >= 80 or block.fixed:
        return False
    words = len(_WORD.findall(block.text))
    signs = (other for other in near if other.glyphs[-1].text == "=")
    return not words or (words <= 4 and any(sign is block or _is_astride(block, sign) for sign in signs))


def _is_maths(block: Block) -> bool:
    return bool(_SIGN.search(block.text)) or any(glyph.math and glyph.text != "•" for glyph in block.glyphs)


def _is_astride(piece: Block, other: Block) -> bool:
    """Whether two blocks are side by side on baselines too close to be lines of their own."""
    size = max(piece.size, other.size)
    apart = max(piece.left - other.widest, other.left - piece.widest)
    return apart < 4 * size and any(
        0.25 * size < abs(piece.top - base) < 0.98 * size for base in (other.top, other.bottom)
    )
