"""Whether text of one colour can be seen on a ground of another."""

from enum import Enum, auto

Colour = tuple[int, ...]  # red, green and blue
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


class Visibility(Enum):
    SHOWN = auto()
    INVISIBLE = auto()  # white on white
    BLACKED_OUT = auto()  # a bar, of any colour


def is_black(colour: Colour | None) -> bool:
    return colour is not None and max(colour) <= 0x38


def automatic_ink(shading: Colour | None) -> Colour:
    """Word processors turn text that has no colour of its own white on dark shading."""
    return WHITE if shading and max(shading) < 0x60 else BLACK


def visibility_of(ink: Colour, ground: Colour | None) -> Visibility:
    """The ground is None where it is not known."""
    if is_black(ink) and is_black(ground):
        return Visibility.BLACKED_OUT
    if ground is None or max(abs(one - other) for one, other in zip(ink, ground, strict=True)) > 0x10:
        return Visibility.SHOWN
    return Visibility.INVISIBLE if min(ground) > 0xF0 else Visibility.BLACKED_OUT
