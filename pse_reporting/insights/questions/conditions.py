"""Joining the pieces of a question by its "and", "or" and "not". What will not join is set aside by name."""

from dataclasses import dataclass, field, replace

from narrative.sentences import Span
from ontology import AxisKind
from pse_reporting.events.models import Affected, Kind, Status
from pse_reporting.insights.questions.meanings import Field, Piece, Role, Value

_LINKS = (Role.AND, Role.OR, Role.COMMA)
_PLACES = (Field.UNIT, Field.SITE)
_ASKING_FOR_NO_NUMBER = ("who", "when", "how")
_NEGATIONS_OF_A_VERB = ("not", "n't", "n\u2019t", "without")
_INCIDENT = Value.of(Field.KIND, Kind.INCIDENT)
_PATIENTS = Value.of(Field.AFFECTED, Affected.PATIENT, note="Events are counted, and not people.")


@dataclass
class Condition:
    """An event must have one of the `values` or, if `is_negated`, none of them."""

    values: list[Value]
    span: Span
    is_negated: bool = False
    follows_a_verb: bool = False
    follows_with: bool = False
    follows_at_once: bool = False  # No word parts it from the condition before.

    @property
    def field(self) -> Field:
        return self.values[0].field

    @property
    def is_mixed(self) -> bool:
        """Whether it lists things of different sorts, as "falls or near misses" does."""
        return not _can_be_listed(self.values)

    @property
    def members(self) -> frozenset[int | str]:
        return frozenset().union(*(value.members for value in self.values))


@dataclass
class Conditions:
    """An event must meet them all."""

    found: list[Condition] = field(default_factory=list)
    is_by_day_reported: bool = False
    not_understood: list[Span] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def dimension_of(value: Value) -> object:
    """Values of one dimension can be listed together."""
    if value.term:
        return value.term.axis_id
    return Field.UNIT if value.field in _PLACES else value.field


def read_conditions(pieces: list[Piece], *, has_dates: bool, own_units: Value | None) -> Conditions:
    reader = _Reader()
    pieces = [_in_its_place(pieces, position, own_units) for position in range(len(pieces))]
    for piece in pieces:
        reader.read(piece)
    reader.finish()
    if has_dates:
        _choose_the_day(pieces, reader.conditions)
    return reader.conditions


def _in_its_place(pieces: list[Piece], position: int, own_units: Value | None) -> Piece:
    """Some words mean one thing or another by their neighbours."""
    piece = pieces[position]
    before = pieces[:position]
    after = pieces[position + 1 :]
    meaning: Value | Role | None = None
    if piece.role == Role.OWN_UNITS:
        meaning = own_units or Role.UNKNOWN
    elif piece.role == Role.PLACE:
        meaning = _place_noun(piece, before, after)
    elif piece.role == Role.PATIENTS:
        is_what_is_counted = all(earlier.role in (Role.GAP, Role.FILLER) for earlier in before)
        meaning = _PATIENTS if is_what_is_counted else Role.FILLER
    elif piece.role == Role.EVENTS:
        meaning = _event_noun(piece, before, after)
    elif (
        _asks_for_no_number(piece, before, after)
        or _is_a_fall_in_numbers(piece, after)
        or _is_a_document(piece, before)
    ):
        meaning = Role.UNKNOWN
    return replace(piece, meanings=(meaning,)) if meaning else piece


def _place_noun(piece: Piece, before: list[Piece], after: list[Piece]) -> Value | Role:
    """It ends a name, or means the inpatient wards, as in "on the wards". Wards are never counted."""
    neighbours = [*before[-1:], *after[:1]]
    if any(
        _is_a_place(value) for neighbour in neighbours if not neighbour.role for value in neighbour.values
    ):
        return Role.FILLER
    is_where = any(earlier.role == Role.IN for earlier in before[-2:])
    if is_where and piece.words.lower() == "wards" and piece.values:
        return piece.values[0]
    return Role.UNKNOWN


def _is_a_place(value: Value) -> bool:
    return value.field in _PLACES or _kind_of(value) == AxisKind.UNIT


def _event_noun(piece: Piece, before: list[Piece], after: list[Piece]) -> Value | Role:
    """Any event is an "incident", except in "incidents and near misses"."""
    listed_with = []
    if len(before) > 1 and before[-1].role in (Role.AND, Role.OR):
        listed_with.append(before[-2])
    ends_a_name = before and not before[-1].role
    if len(after) > 1 and after[0].role in (Role.AND, Role.OR) and not ends_a_name:
        listed_with.append(after[1])

    values = [other.values[0] for other in listed_with if not other.role]
    if not values:
        return Role.EVENTS
    if values[0].field == Field.KIND and piece.words.lower().startswith("incident"):
        return _INCIDENT
    return Role.UNKNOWN


def _asks_for_no_number(piece: Piece, before: list[Piece], after: list[Piece]) -> bool:
    """As in "Who fell?". "How have falls changed?" has other words that ask."""
    word = piece.words.lower()
    if before or word not in _ASKING_FOR_NO_NUMBER:
        return False
    return word != "how" or not any(later.role == Role.GAP for later in after)


def _is_a_fall_in_numbers(piece: Piece, after: list[Piece]) -> bool:
    """As in "a fall in medication errors"."""
    if piece.words.lower() != "fall" or len(after) <= 1 or after[0].words.lower() != "in":
        return False
    return not any(_is_a_place(value) for value in after[1].values)


def _is_a_document(piece: Piece, before: list[Piece]) -> bool:
    """The word "file" is a verb only as in "How many did Alder file?"."""
    is_after_did = any(earlier.words.lower() == "did" for earlier in before)
    return piece.words.lower() in ("file", "files") and not is_after_did


def _kind_of(value: Value) -> str | None:
    return value.term.axis.kind if value.term else None


def _choose_the_day(pieces: list[Piece], conditions: Conditions) -> None:
    """In "reported falls" and "closed events" the first word is no verb, and so has no date."""
    verbs = []
    for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
        is_before_a_noun = following is not None and following.role in (None, Role.EVENTS)
        if not is_before_a_noun or " " in piece.words:
            verbs.append(piece)

    reported = [verb for verb in verbs if verb.role == Role.REPORTED]
    happened = [verb for verb in verbs if verb.role == Role.HAPPENED]
    closed = [verb for verb in verbs if Value.of(Field.STATUS, Status.CLOSED) in verb.meanings]
    conditions.is_by_day_reported = bool(reported)
    conditions.not_understood += [verb.span for verb in closed]
    if reported and happened:
        conditions.not_understood += [verb.span for verb in [*reported, *happened]]


class _Reader:
    """It gathers the words between two values, and decides by them how the second stands to the first."""

    def __init__(self) -> None:
        self.conditions = Conditions()
        self._between: list[Piece] = []
        self._previous_words = ""
        self._last_negation = ""
        self._has_a_noun = False
        self._has_a_verb = False
        self._wants_both = False

    def read(self, piece: Piece) -> None:
        if piece.role is None:
            self._read_value(piece)
            return
        is_negation_of_nothing = piece.words.lower() in _NEGATIONS_OF_A_VERB and not self._has_a_noun
        is_not_reported = piece.role == Role.REPORTED and self._among(Role.NOT)
        if piece.role == Role.UNKNOWN or is_negation_of_nothing or is_not_reported:
            self._set_aside(piece)
        self._between.append(piece)
        self._has_a_noun |= piece.role == Role.EVENTS
        self._wants_both |= piece.role == Role.BOTH
        is_a_verb = piece.role in (Role.VERB, Role.WITH, Role.HAPPENED, Role.REPORTED)
        self._has_a_verb |= is_a_verb and self._has_a_noun

    def finish(self) -> None:
        self._set_aside(*self._among(Role.NOT, Role.OR))

    def _read_value(self, piece: Piece) -> None:
        value = self._likeliest(piece)
        self.conditions.notes += [
            note.replace("{words}", piece.words) for note in (piece.note, value.note) if note
        ]
        if not self._joins_the_last(piece, value):
            self._start_a_condition(piece, value)
        self._between = []
        self._previous_words = piece.words
        self._has_a_noun = True

    def _likeliest(self, piece: Piece) -> Value:
        """In "falls at handover" the handover is a circumstance, and in "falls in surgery" it is a place."""
        first, *others = piece.values
        found = self.conditions.found
        if found and self._among(*_LINKS):
            dimension = dimension_of(found[-1].values[0])
            return next((value for value in piece.values if dimension_of(value) == dimension), first)
        if _kind_of(first) != AxisKind.SUBJECT:
            return first

        wanted = []
        if self._between and self._between[-1].role == Role.IN:
            wanted += [value for value in others if _is_a_place(value) and (first.note or not value.note)]
        if self._between and any(_kind_of(condition.values[0]) == AxisKind.SUBJECT for condition in found):
            wanted += [value for value in others if _kind_of(value) == AxisKind.CIRCUMSTANCE]
        return wanted[0] if wanted else first

    def _joins_the_last(self, piece: Piece, value: Value) -> bool:
        """Makes the value one more choice of the last condition, if that is what the words say."""
        if not self.conditions.found or not self._among(*_LINKS) or self._among(Role.NOT):
            return False
        last = self.conditions.found[-1]
        is_mixed = not _can_be_listed([*last.values, value])
        if is_mixed and not self._can_be_mixed(last, value):
            return False
        if not self._among(Role.OR) and value.field in (Field.TERM, Field.MENTION):
            if self._means_all_of(last, value):
                return False
            if self._among(Role.AND) and not last.is_negated:
                self.conditions.notes.append(
                    f"“{self._previous_words} and {piece.words}” is read as events with either. "
                    "Say “both” for those that have the two together."
                )
        if is_mixed and value.field == Field.KIND:
            self.conditions.notes.append(f"“{piece.words}” takes in those about anything.")
        last.values.append(value)
        last.span = (last.span[0], piece.span[1])
        return True

    def _can_be_mixed(self, last: Condition, value: Value) -> bool:
        """A filter holds one such list. In "warfarin near misses or falls" its start is in doubt."""
        values = [*last.values, value]
        earlier = self.conditions.found[:-1]
        if last.is_negated or not all(map(_is_what_happened, values)):
            return False
        if any(condition.is_mixed for condition in earlier):
            return False
        has_a_kind = any(listed.field == Field.KIND for listed in values)
        if self._among(Role.OR):
            return not earlier or (last.follows_with and not has_a_kind)
        # "Medication errors and near misses" are all about medication.
        return bool(self._among(Role.AND)) and not earlier and not has_a_kind

    def _means_all_of(self, last: Condition, value: Value) -> bool:
        is_a_list_of_causes = last.follows_with and _kind_of(value) == AxisKind.CIRCUMSTANCE
        is_a_new_clause = bool(self._among(Role.VERB, Role.WITH))
        return self._wants_both or is_a_new_clause or (is_a_list_of_causes and not last.is_negated)

    def _start_a_condition(self, piece: Piece, value: Value) -> None:
        found = self.conditions.found
        negations = self._among(Role.NOT)
        self._set_aside(*self._among(Role.OR), *self._doubtful_negations(negations))
        if found and self._is_a_second_subject(value):
            self._set_aside(*self._among(Role.AND), piece)
        if found and found[-1].is_negated and not negations:
            self._limit_the_negation(found[-1], piece)
        condition = Condition(
            values=[value],
            span=(negations[0].span[0] if negations else piece.span[0], piece.span[1]),
            is_negated=bool(negations),
            follows_a_verb=self._has_a_verb,
            follows_with=bool(self._among(Role.WITH)),
            follows_at_once=bool(found) and not self._between,
        )
        found.append(condition)
        self._last_negation = negations[0].words.lower() if negations else ""

    def _doubtful_negations(self, negations: list[Piece]) -> list[Piece]:
        """Two of them, one of a date, or one of another word, as in "non-clinical falls"."""
        if len(negations) != 1:
            return negations
        after_it = self._between[self._between.index(negations[0]) :]
        is_of_another_word = negations[0].words.lower() == "non" and len(after_it) > 1
        is_of_a_date = any(piece.role == Role.GAP for piece in after_it)
        return negations if is_of_another_word or is_of_a_date else []

    def _is_a_second_subject(self, value: Value) -> bool:
        """Those who ask for "falls and near misses" do not mean the falls that were near misses."""
        if not self._among(Role.AND) or self._wants_both or self._among(Role.NOT):
            return False
        last = self.conditions.found[-1]
        is_in_a_list = dimension_of(last.values[0]) == dimension_of(value)
        return not (is_in_a_list or self._among(Role.VERB, Role.IN, Role.WITH, Role.HAPPENED))

    def _limit_the_negation(self, negated: Condition, piece: Piece) -> None:
        """A filter cannot leave out just the "serious falls", or just the "falls at night"."""
        if self._last_negation == "non" or self._among(Role.VERB, Role.HAPPENED, Role.COMMA, Role.AND):
            return
        if not self._between:
            self.conditions.not_understood.append((negated.span[0], piece.span[1]))
        elif negated.field != Field.HARM:
            self.conditions.notes.append(f"“{piece.words}” is not taken as part of what is left out.")

    def _among(self, *roles: Role) -> list[Piece]:
        return [piece for piece in self._between if piece.role in roles]

    def _set_aside(self, *pieces: Piece) -> None:
        self.conditions.not_understood += [piece.span for piece in pieces]


def _can_be_listed(values: list[Value]) -> bool:
    """Whether a filter can ask for any of these."""
    is_one_dimension = len({dimension_of(value) for value in values}) == 1
    return is_one_dimension or all(_kind_of(value) == AxisKind.UNIT for value in values)


def _is_what_happened(value: Value) -> bool:
    return value.field in (Field.KIND, Field.MENTION) or _kind_of(value) == AxisKind.SUBJECT
