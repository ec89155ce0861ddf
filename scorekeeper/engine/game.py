"""What a game declares, and the few functions that it gives."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from scorekeeper.engine.dealer_words import DEALER, DealerWords
from scorekeeper.engine.entry import Entry, WholeRound
from scorekeeper.engine.line import Line
from scorekeeper.engine.names import Names
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.options import GamePreset, HouseRules, Preset
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Text, Value, _

State = TypeVar("State", bound=Table[HouseRules])
Step = tuple[State, Sequence[Line]]
"""The table after an entry, and the lines that the entry adds to the sheet."""


class Game(ABC, Generic[State]):
    key: ClassVar[str]
    name: ClassVar[Text]
    blurb: ClassVar[Text]
    also_for: ClassVar[Text | None] = None
    """Games that people look for by name, and that its presets play. Its tile names them."""
    players: ClassVar[range]
    house: ClassVar[type[HouseRules]]
    entries: ClassVar[tuple[type[Entry], ...]]
    state: type[State]
    whole_round: ClassVar[type[WholeRound] | None] = None
    presets: ClassVar[Mapping[str, Preset]] = {}
    """One with the key "default" and no changes gives the usual rules a name."""
    game_presets: ClassVar[Mapping[str, GamePreset]] = {}
    """By name. Each starts one of the group's own games."""
    target_option: ClassVar[str] = "target"
    """The house rule that says which total ends the session."""
    lowest_can_win: ClassVar[bool] = False
    """Under some house rules."""
    feats: ClassVar[Mapping[str, Text]] = {}
    """The label of each `Feat` key that the game's lines use."""
    has_points: ClassVar[bool] = True
    """Its totals are points or tokens that can be settled in money, and not lives."""
    has_game_points: ClassVar[bool] = False
    """Its rounds score `Line.game_points`, and its totals count only the games that those win."""
    counts_solo_games: ClassVar[bool] = False
    """A tournament breaks ties by the games won and lost as soloist, and fines the lost ones."""
    paper_list: ClassVar[type[Entry] | None] = None
    """Its entry for a whole session that was kept on paper, if that holds more than the totals."""
    totals_note: ClassVar[Text | None] = None
    """What the result says of totals that a reader could mistake for points."""
    dealer_words: ClassVar[DealerWords] = DEALER
    takes_any_scores: ClassVar[bool] = False
    """It only adds up, so it can hold the scores of any game. One game says so."""
    takes_latecomers: ClassVar[bool] = False
    fewest_after_leaving: ClassVar[int | None] = None
    """How many must be left when someone goes home; `None` if nobody may."""

    def start(self, names: Names, house: Any, dealer: int) -> State:
        """The table before the first entry."""
        return self.state(names=names, house=house, dealer=dealer, totals=(0,) * len(names))

    @abstractmethod
    def apply(self, table: State, entry: Entry) -> Step[State]:
        """Score one of the game's own entries, or raise a `Refusal`."""

    def expects(self, table: State) -> Sequence[type[Entry]]:
        """Which of the game's own entries may come next, the usual one first."""
        return self.entries

    def in_the_menu(self, table: State) -> Sequence[type[Entry]]:
        """Those of them that this table hardly plays, so that only the menu offers them."""
        return ()

    def why_not(self, table: State, kind: type[Entry]) -> Refusal:
        """What to say to an entry that is not expected."""
        if table.mid_round:
            return Refusal(_("“%(entry)s” can’t come in the middle of a round.", entry=kind.label))
        return Refusal(_("“%(entry)s” can’t come at this point of the game.", entry=kind.label))

    def label_of(self, kind: type[Entry]) -> Text:
        """Any entry's label, in the words of this game and its house rules."""
        return kind.label_with(self.dealer_words)

    def describe(self, entry: Entry, names: Names, house: Any) -> Value:
        """What was entered, in the words of this game and its house rules."""
        return entry.describe_with(self.dealer_words, names)

    def strength(self, table: State, seat: int) -> tuple[Score, ...]:
        """What seats are ranked by, the greatest first."""
        if seat in table.never_played:
            return (-1,)
        stayed = table.counts_penalties and seat not in table.out
        total = -table.totals[seat] if table.lowest_wins else table.totals[seat]
        tie_break = table.solo_games(seat).weakness if table.games_break_ties else ()
        return (stayed, total, *(-count for count in tie_break))

    def spoken(self, table: State) -> Value:
        """The standings, as a screen reader announces them when they change."""
        return table.names.paired(table.totals)

    def written_total(self, table: State, seat: int) -> Value:
        """In the result's text, with whatever else it takes to explain the seat's rank."""
        return table.totals[seat]

    def pot(self, table: State) -> int:
        return 0

    # A game overrides these where it has a say in the entries common to all games.

    def give_deal(self, table: State, seat: int) -> State:
        return table.but(dealer=seat)

    def check_adjustment(self, table: State, amounts: Mapping[int, int]) -> None:
        """Refuse amounts that the game's totals cannot take."""

    def fewest_left(self, table: State) -> int | None:
        """For a game whose house rules change `fewest_after_leaving`."""
        return self.fewest_after_leaving

    def send_home(self, table: State, seat: int) -> State:
        return table.without([seat])

    def closing_lines(self, table: State) -> Step[State]:
        """The final scoring, when the session is finished early or has no fixed end."""
        return table, []


AnyGame = Game[Any]
AnyTable = Table[HouseRules]
