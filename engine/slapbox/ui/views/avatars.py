"""The faces that players and bots go by."""

from pathlib import Path

from slapbox.devices.screen.looks import Box, Group, Look, Picture, Sprite
from slapbox.game.players import Player
from slapbox.ui.language import _
from slapbox.ui.views.theme import ART, DEEP, WHITE, badge, prop

PLAYER_AVATARS = (
    "panda", "lion", "frog", "unicorn", "dino", "penguin", "tiger", "pig", "shark",
    "koala", "monkey", "bee", "bear", "alien", "chick", "mouse", "cow", "ghost",
)  # fmt: skip
BOT_AVATARS = ("sloth", "snail", "puppy", "owl", "rabbit", "parrot", "fox", "octopus", "dragon")
"""From the easiest opponent to the hardest."""


def avatar_name(name: str) -> str:
    """The ready name that goes with a built-in face."""
    return {
        "panda": _("Panda"),
        "lion": _("Lion"),
        "frog": _("Frog"),
        "unicorn": _("Unicorn"),
        "dino": _("Dino"),
        "penguin": _("Penguin"),
        "tiger": _("Tiger"),
        "pig": _("Piggy"),
        "shark": _("Shark"),
        "koala": _("Koala"),
        "monkey": _("Monkey"),
        "bee": _("Bee"),
        "bear": _("Bear"),
        "alien": _("Alien"),
        "chick": _("Chick"),
        "mouse": _("Mouse"),
        "cow": _("Moo"),
        "ghost": _("Boo"),
        "sloth": _("Sloth"),
        "snail": _("Snail"),
        "puppy": _("Puppy"),
        "owl": _("Owl"),
        "rabbit": _("Rabbit"),
        "parrot": _("Parrot"),
        "fox": _("Fox"),
        "octopus": _("Octopus"),
        "dragon": _("Dragon"),
    }[name]


def avatar_path(name: str) -> Path:
    """A built-in face's SVG file."""
    return ART / "faces" / f"{name}.svg"


def face_or_badge(player: Player, size: int) -> Look:
    """What tells a seat from the others, which the robot would not."""
    return avatar(player, size) if player.avatar else badge(player.seat, size)


def avatar(who: Player | str, size: int) -> Look:
    """A built-in face, or a photo in a frame. A player with neither has the robot or the seat's badge."""
    if isinstance(who, Player):
        if not who.avatar:
            return prop("robot", size) if who.bot else badge(who.seat, size)
        who = who.avatar
    if who in PLAYER_AVATARS or who in BOT_AVATARS:
        return Picture(str(avatar_path(who)), size)
    edge = max(size // 20, 2)
    frame = Box(size, size, DEEP, 2 * edge, edge, WHITE)
    return Group(size, size, (Sprite(frame), Sprite(Picture(who, size - 2 * edge))))
