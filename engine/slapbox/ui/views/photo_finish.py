"""The verdict: every seat on a time line, and the pile flying to its taker."""

import math
from collections.abc import Sequence

from slapbox.devices.screen.looks import MIDDLE, Box, Look, Picture, Sprite, Text
from slapbox.game.deal import Deal, Flip, Kind
from slapbox.game.events import Judged
from slapbox.game.turn import NO_HANDICAP, Mark, Outcome, Reason
from slapbox.store.editions import Card, Edition
from slapbox.ui.game_words import round_words
from slapbox.ui.language import _
from slapbox.ui.views.avatars import face_or_badge
from slapbox.ui.views.cards import bubble, face
from slapbox.ui.views.explanation import figure, milliseconds, places
from slapbox.ui.views.scenery import card_back
from slapbox.ui.views.seats import ROW_Y, factor
from slapbox.ui.views.table import TableView
from slapbox.ui.views.theme import (
    ALARM,
    DEEP,
    GOLD,
    GOOD,
    MIST,
    PANEL,
    WHITE,
    badge,
    ease,
    pill,
    prop,
    seat_colour,
    seats_title,
)
from slappad.clock import MS

LANE_NS = 30 * MS
"""The delay between lanes. They appear one at a time, so that no frame has much to draw."""
FLY_NS = 1250 * MS
SHOWN_NS = 2250 * MS
"""Then the table comes back, unless this was a win."""
_FLIGHT_NS = 480 * MS
_FOLLOW_NS = 60 * MS
_MOST_FLYING = 8
_SMALL_CARD = 200
_CARD_X, _CARD_Y = 190, 375
_LANE_X, _BADGE_X, _START_X, _END_X, _LABEL_X, _EDGE_X = 316, 376, 440, 1130, 1175, 1520
_TOP, _BOTTOM = 224, 600


class PhotoFinish:
    """`counts` are those on the tiles, before the verdict and after it."""

    def __init__(
        self,
        table: TableView,
        judged: Judged,
        counts: tuple[dict[int, int], dict[int, int]],
        title: str,
        reason: str,
    ) -> None:
        before, outcome = judged.before, judged.outcome
        self._row, self._outcome, self._back = table.row, outcome, table.small_back
        self._before, self._after = counts
        self._picked = outcome.takers or judged.after.winners or before.racers
        self._flying = min(len(before.pile), _MOST_FLYING) if outcome.takers and not before.twist else 0
        self._words = [
            Sprite(seats_title(title, self._picked), MIDDLE, 110),
            Sprite(Text(reason, 48), MIDDLE, 184),
        ]
        self._source = (_CARD_X, _CARD_Y)
        if before.flip and outcome.reason is not Reason.WRONG_WORD:
            self._steps = [
                _card(table.edition, before, before.flip),
                *_lanes(table, before, before.flip, outcome),
            ]
        else:
            self._source = (MIDDLE + 250, 430)
            self._steps = [_foul(table, before, judged.said)]
        self.revealed_ns = len(self._steps) * LANE_NS
        self.landed_ns = FLY_NS + _FLIGHT_NS + self._flying * _FOLLOW_NS

    def whole(self) -> list[Sprite]:
        return [*self._words, *(sprite for step in self._steps for sprite in step)]

    def at(self, elapsed_ns: int, *, still: bool) -> list[Sprite]:
        steps = self._steps[: 1 + elapsed_ns // LANE_NS]
        cards = self._after if elapsed_ns >= FLY_NS + (0 if still else _FLIGHT_NS) else self._before
        sprites = [*self._words, *(sprite for step in steps for sprite in step)]
        sprites += self._row.sprites(cards, ringed=self._picked)
        for index in range(0 if still else self._flying):
            share = (elapsed_ns - FLY_NS - index * _FOLLOW_NS) / _FLIGHT_NS
            if 0 <= share < 1:
                taker = self._outcome.takers[index % len(self._outcome.takers)]
                (x, y), along = self._source, ease(share)
                hop = 90 * math.sin(math.pi * along)
                sprites.append(
                    Sprite(
                        self._back,
                        x + (self._row.x[taker] - x) * along,
                        y + (ROW_Y - y) * along - hop,
                        scale=0.65,
                        tag=taker,
                    )
                )
        return sprites


def looks(table: TableView) -> list[Look]:
    """The looks that a verdict can need, to be painted ahead. Only its numbers are painted later."""
    edition, height = table.edition, _lane_height(len(table.names))
    size, cards = _icon_size(height), (*edition.words, *edition.specials)
    looks: list[Look] = [
        prop("hand", size),
        _picked_lane(height, ALARM),
        _picked_lane(height, GOLD),
    ]
    looks += [*(face(card, _SMALL_CARD) for card in cards), *map(_word, edition.words)]
    looks += [Picture(str(special.picture_path), size) for special in edition.specials]
    return looks + [face_or_badge(player, size) for player in table.players.values()]


def _word(card: Card) -> Look:
    return pill(card.text, 38, _SMALL_CARD, WHITE)


def _lane_height(lanes: int) -> int:
    return min(96, (_BOTTOM - _TOP) // lanes)


def _icon_size(lane_height: int) -> int:
    return min(lane_height - 5, 72)


def _picked_lane(height: int, colour: str) -> Box:
    return Box(_EDGE_X - _LANE_X, height, DEEP, height // 2, 3, colour)


def _card(edition: Edition, deal: Deal, flip: Flip) -> list[Sprite]:
    """With the round's twist, which may be why a card that is not the word was a match."""
    sprites = [Sprite(_word(edition.card(flip.word)), _CARD_X, _CARD_Y + 180)]
    places = [(-40, -72, 0.55), (40, 72, 0.55)] if flip.second else [(0, 0, 1)]
    for card, (right, down, scale) in zip(filter(None, (flip.card, flip.second)), places, strict=False):
        look = face(edition.card(card), _SMALL_CARD)
        sprites.append(Sprite(look, _CARD_X + right, _CARD_Y + down, scale=scale))
    if title := deal.twist and round_words(deal.twist.name)[0]:
        sprites.append(Sprite(Text(title, 30, MIST, _SMALL_CARD + 20), _CARD_X, _CARD_Y + 236))
    return sprites


def _foul(table: TableView, deal: Deal, said: str | None) -> list[Sprite]:
    edition = table.edition
    words = edition.card(said).text if said else "?!" if deal.flip else "…"
    return [
        Sprite(bubble(words), MIDDLE - 190, 350),
        Sprite(face_or_badge(table.players[deal.seat], 130), MIDDLE - 190, 545),
        Sprite(card_back(edition.theme, 330), MIDDLE + 250, 430),
    ]


def _lanes(table: TableView, deal: Deal, flip: Flip, outcome: Outcome) -> list[list[Sprite]]:
    """The axis, then a lane for each seat, the quickest on top."""
    edition, marks = table.edition, {mark.seat: mark for mark in outcome.marks}
    order = [*marks, *(seat for seat in deal.racers if deal.holder(seat) not in map(deal.holder, marks))]
    height = _lane_height(len(order))

    def partners(seat: int) -> list[int]:
        return [each for each in deal.members([deal.holder(seat)]) if each not in order]

    top = (_TOP + _BOTTOM - height * len(order)) / 2
    axis = _Axis([time_ns for mark in outcome.marks for time_ns in (mark.ranked_ns, mark.at_ns)], outcome)
    steps = [axis.sprites(top, height * len(order))]
    size, text_size = _icon_size(height), min(round(height * 0.7), 44)
    for index, seat in enumerate(order):
        y, mark = top + (index + 0.5) * height, marks.get(seat)
        picked = seat in outcome.takers or seat == outcome.winner
        colour = GOLD if seat == outcome.winner else ALARM if picked else WHITE if mark else MIST
        lane = [
            *(Sprite(badge(each, size * 2 // 3), _BADGE_X - size // 2, y) for each in partners(seat)),
            Sprite(face_or_badge(table.players[seat], size), _BADGE_X, y),
            Sprite(Box(_END_X - _START_X, 8, PANEL, 4), _START_X, y, -1),
        ]
        if picked:
            lane.insert(0, Sprite(_picked_lane(height, colour), _LANE_X, y, -1))
        if mark:
            text = _time(mark, places(deal, outcome))
            x = axis.x(mark.ranked_ns)
            lane.append(Sprite(Box(round(x - _START_X) + 1, 18, seat_colour(seat), 9), _START_X, y, -1))
            if mark.ranked_ns != mark.at_ns:
                lane.append(Sprite(Box(22, 22, PANEL, 11, 4, seat_colour(seat)), axis.x(mark.at_ns), y))
            deed = Picture(str(edition.card(mark.did).picture_path), size) if mark.did else prop("hand", size)
            lane.append(Sprite(deed, x, y))
        elif seat in deal.mashing:
            text = _("Keep still!")
        elif flip.kind is Kind.PLAIN:
            text, colour = _("held back"), GOOD
        else:
            text = _("no slap") if outcome.reason is Reason.NO_SLAP else _("not yet")
        steps.append([*lane, Sprite(Text(text, text_size, colour, _EDGE_X - _LABEL_X - 24), _LABEL_X, y, -1)])
    return steps


def _time(mark: Mark, decimals: int) -> str:
    ranked = milliseconds(mark.ranked_ns, decimals)
    if mark.ranked_ns == mark.at_ns:
        return ranked
    if mark.ranked_ns > mark.at_ns:  # The allowance of a seat that does no action.
        allowance = factor(round(mark.ranked_ns * 100 / max(mark.at_ns, 1)))
        return f"{figure(mark.at_ns, decimals)} × {allowance} = {ranked}"
    handicap = factor(round(mark.at_ns * NO_HANDICAP / max(mark.ranked_ns, 1)))
    return f"{figure(mark.at_ns, decimals)} / {handicap} = {ranked}"


class _Axis:
    """The time axis. It spans only the slaps, with round ticks, so that a close finish is spread out."""

    def __init__(self, times_ns: Sequence[int], outcome: Outcome) -> None:
        late = [outcome.at_ns] if outcome.reason is Reason.NO_SLAP else []
        low_ms, high_ms = min(times_ns, default=0) / MS, max([*times_ns, *late], default=0) / MS
        low_ms = low_ms if len(times_ns) > 2 else 0
        steps = (step * 10**power for power in range(6) for step in (1, 2, 5))
        self._step_ms: int = next(step for step in steps if step * 4 >= high_ms - low_ms)
        self._low_ms: int = max(math.ceil(low_ms / self._step_ms - 1.25), 0) * self._step_ms
        self._ticks: int = math.floor((high_ms - self._low_ms) / self._step_ms) + 1

    def x(self, time_ns: float) -> float:
        return _START_X + (_END_X - _START_X) * (time_ns / MS - self._low_ms) / (self._ticks * self._step_ms)

    def sprites(self, top: float, height: int) -> list[Sprite]:
        sprites = []
        for tick in range(self._ticks + 1):
            time_ms = self._low_ms + tick * self._step_ms
            x = self.x(time_ms * MS)
            sprites += [
                Sprite(Box(3, height, PANEL), x, top + height / 2),
                Sprite(Text(str(time_ms), 26, MIST), x, top + height + 16),
            ]
        return sprites
