"""Draws a player's view as a picture. The frames of a video must all have one size."""

import textwrap
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

View = dict[str, Any]

_WIDTH, _HEIGHT, _MARGIN = 720, 528, 8
_CARD_WIDTH, _CARD_HEIGHT, _LETTER_WIDTH = 104, 88, 5.8
_TABLE, _FRONT, _TEXT, _HIDDEN = "#1d2521", "#33403a", "#f2efe6", "#565c63"
_OWN, _ENEMY = "#2f5d8a", "#94442f"
_BOSS_COLOURS = {"good": _OWN, "evil": _ENEMY, "neutral": "#6d6a3a"}


class _Card(NamedTuple):
    colour: str
    name: str = ""
    numbers: str = ""
    corner: str = ""


def draw_board(view: View) -> NDArray[np.uint8]:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _TABLE)
    (_draw_kards if "front" in view else _draw_boss_fight)(ImageDraw.Draw(image), view)
    return np.array(image)


def _draw_kards(draw: ImageDraw.ImageDraw, view: View) -> None:
    def on_board(unit: View) -> _Card:
        colour = _OWN if unit["owner"] == view["player"] else _ENEMY
        if unit["id"] == "hq":
            return _Card(colour, "HQ", str(unit["defense"]))
        if not unit["name"]:
            return _Card(colour, "Face down")
        return _Card(colour, unit["name"], f"{unit['attack']}/{unit['defense']}", unit["type"])

    def in_hand(held: View) -> _Card:
        card = held["card"] | held.get("changed", {})
        numbers = f"{card['attack']}/{card['defense']}" if "attack" in card else ""
        corner = f"{held.get('cost', card['cost'])}K  {card['type']}"
        return _Card(_HIDDEN if held["marked"] else _OWN, card["name"], numbers, corner)

    def summary(side: View) -> str:
        kredits = f"{side['kredits']}/{side['slots']}"
        return f"{side['name']}: kredits {kredits}, hand {side['handSize']}, deck {side['deckSize']}"

    own, enemy = view["own"], view["enemy"]
    stage = "Mulligan" if view["stage"] == "mulligan" else f"Turn {view['turn']}"
    _write(draw, 8, f"{stage}: {_status(view, None if view['over'] else view['activePlayer'])}", 18)
    _write(draw, 38, summary(enemy))
    draw.rectangle((0, 160, _WIDTH, 264), _FRONT)
    for top, line in ((64, enemy["support"]), (168, view["front"]), (272, own["support"])):
        _draw_row(draw, top, [on_board(unit) for unit in line])
    _write(draw, 384, summary(own))
    _draw_row(draw, 420, [in_hand(held) for held in own["hand"]])


def _draw_boss_fight(draw: ImageDraw.ImageDraw, view: View) -> None:
    names, own, claim = ("Player", "Boss"), view["player"], view["claim"]
    _write(draw, 8, f"Round {view['round']} of {view['roundLimit']}: {_status(view, view['toMove'])}", 18)
    _write(draw, 38, names[1 - own])
    _draw_row(draw, 64, [_Card(_HIDDEN)] * view["handSizes"][1 - own])
    draw.rectangle((0, 176, _WIDTH, 340), _FRONT)
    claimed = f", last claim {claim['numCards']} {claim['type']}" if claim else ""
    _write(draw, 188, f"Pile: {view['pileSize']}{claimed}")
    _draw_row(draw, 228, [_Card(_HIDDEN)] * view["pileSize"])
    _write(draw, 384, f"{names[own]} (you)")
    hand = [_Card(_BOSS_COLOURS[kind], kind) for kind, count in view["hand"].items() for _ in range(count)]
    _draw_row(draw, 420, hand)


def _status(view: View, mover: int | None) -> str:
    if mover is not None:
        return "your move" if mover == view["player"] else "the enemy's move"
    return (
        "a draw" if view["winner"] is None else "you won" if view["winner"] == view["player"] else "you lost"
    )


def _draw_row(draw: ImageDraw.ImageDraw, top: int, cards: Sequence[_Card]) -> None:
    """Cards get narrower when there are many."""
    step = min(_CARD_WIDTH, (_WIDTH - 2 * _MARGIN) / max(1, len(cards)))
    letters = max(1, int((step - 10) / _LETTER_WIDTH))
    for place, card in enumerate(cards):
        left = (_WIDTH - step * len(cards)) / 2 + step * place
        draw.rounded_rectangle((left + 1, top, left + max(2, step - 3), top + _CARD_HEIGHT), 6, card.colour)
        name = textwrap.wrap(_without_accents(card.name), letters)[:3]
        draw.text((left + 5, top + 3), card.corner[:letters], _TEXT, _font(10))
        draw.multiline_text((left + 5, top + 18), "\n".join(name), _TEXT, _font(11), spacing=2)
        draw.text((left + 5, top + _CARD_HEIGHT - 24), card.numbers, _TEXT, _font(18))


def _write(draw: ImageDraw.ImageDraw, top: int, text: str, size: int = 14) -> None:
    draw.text((_MARGIN, top), _without_accents(text), _TEXT, _font(size))


def _without_accents(text: str) -> str:
    """Pillow's own font has only the plain Latin letters."""
    return "".join(part for part in unicodedata.normalize("NFKD", text) if not unicodedata.combining(part))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
