"""Random sessions of any game. Its `tests/games/<folder>/moves.py` gives `legal` entries."""

from contextlib import suppress
from importlib import import_module

from scorekeeper.engine.common import Adjust, Back, Dealer, Finish, Join, Leave, Options
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.sheet import Sheet
from tests.support.tables import NAMES


def folder_of(game):
    return game.key.replace("-", "_")


def split(random, total, parts):
    """Whole numbers from 0 up that make the total."""
    cuts = sorted(random.randint(0, total) for _ in range(parts - 1))
    return [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)]


def random_setup(game, random):
    names = NAMES[: random.choice(game.players)]
    house = game.house()
    if game.game_presets and random.random() < 0.5:  # some options only work together
        preset = random.choice([*game.game_presets.values()])
        teams = {"teams": preset.teams_for(len(names))}
        house = house.changed(preset.settings(str) | teams, len(names))
    for name, option in house.options().items():
        if random.random() < 0.4:
            with suppress(Refusal):  # not every value suits every number of players
                house = house.changed({name: _random_setting(option, random)}, len(names))
    return Setup.checked(game, names, house.settings(), random.randrange(len(names)))


def next_entry(sheet, random):
    """One of the game's own, which the rules must accept."""
    kind = random.choice([kind for kind in sheet.offered() if kind in sheet.game.entries])
    moves = import_module(f"tests.games.{folder_of(sheet.game)}.moves")
    return moves.legal(kind, sheet.table, random)


def random_sheet(game, random, entries=40, setup=None, interruptions=0.2):
    sheet = Sheet.replay(setup or random_setup(game, random))
    for _ in range(entries):
        if sheet.table.finished:
            break
        if random.random() < interruptions:
            with suppress(Refusal):
                sheet = sheet.play(_common_entry(sheet, random))
        else:
            sheet = sheet.play(next_entry(sheet, random))
    return sheet


def _random_setting(option, random):
    if option.lists_parts:
        worths = random.sample([1, -1, 5, -20, 500], random.randint(0, 3))
        return [{"name": f"=<{worth}>", "worth": worth} for worth in worths]
    return random.choice(option.span or list(option.choices or (True, False)))


def _common_entry(sheet, random):
    table = sheet.table
    seat = random.choice(table.seats)
    name, option = random.choice(list(table.house.options().items()))
    setting = _random_setting(option, random)
    one, other = random.sample(list(table.sides), 2)
    amounts = tuple((at in one) - (at in other) for at in table.seats)
    entries = [
        Dealer(seat=seat),
        Adjust(amounts=amounts, note="a misdeal"),
        Join(
            name=f"Guest {len(table.names)}",
            start=random.choice([None, 5]),
            after=random.choice([None, seat]),
        ),
        Leave(seat=seat),
        Back(seat=min(table.gone_home, default=seat)),
    ]
    if not option.lists_parts and setting != getattr(table.house, name):
        entries.append(Options(changes={name: setting}))
    return Finish() if random.random() < 0.05 else random.choice(entries)
