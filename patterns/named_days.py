"""English names for a day, week, month, quarter or year, such as "March last year" and "the past 6 weeks"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

ONE_DAY = timedelta(days=1)

_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_SHORT_MONTHS = [name[:3] for name in _MONTHS]
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_SATURDAY = WEEKDAYS.index("saturday")
_NUMBER_BY_WORD = {
    "a": 1,
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "eleven": 11,
    "twelve": 12,
    "fourteen": 14,
    "eighteen": 18,
    "thirty": 30,
    "sixty": 60,
    "ninety": 90,
}
_PLACE_BY_WORD = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_LENGTH_OF_UNIT = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "quarter": relativedelta(months=3),
    "year": relativedelta(years=1),
}
_FIRST_MONTH_OF_SEASON = {"spring": 3, "summer": 6, "autumn": 9, "winter": 12}
_MONTHS_A_YEAR = 12
_HOURS_A_DAY = 24
_APRIL = 4
_THIS_CENTURY = 2000

_APRIL_TO_MARCH = "A financial year is taken to run from April to March."
_CALENDAR_QUARTERS = "The year's quarters and halves are counted from January."
_DAY_FIRST = "A date in figures is read with the day first."
_DAY_NOT_YEAR = "The number after the month is read as a day. For a year, write all four figures."
_YEAR_NOT_DAY = "The number after the month is read as a year."
_WHOLE_DAYS = "Events are counted by whole days, not by hours."
_SEASONS = "Spring is taken to start in March, summer in June, autumn in September and winter in December."

NUMBER = rf"(?:[1-9]\d{{0,2}}|{'|'.join(_NUMBER_BY_WORD)})"
DAY = r"(?:0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?"
_MONTH = rf"(?P<month>{'|'.join([*_MONTHS, *_SHORT_MONTHS])}|sept)"
_UNIT = rf"(?P<unit>{'|'.join(_LENGTH_OF_UNIT)})s?"
_YEAR = r"(?:19|20)\d\d"
_DAY_OR_YEAR = r"[23]\d"
_FINANCIAL = r"(?:(?:financial|fiscal) year|fy)"


@dataclass(frozen=True)
class Days:
    """From the `first` day to the `last`. The `note` says what was assumed, where customs differ."""

    first: date
    last: date
    note: str = ""


@dataclass(frozen=True)
class PartOfYear:
    """Days that come round every year: some `months` from the start of `month`, or one `day` of it."""

    month: int
    months: int = 1
    day: int | None = None
    note: str = ""

    def in_year(self, year: int) -> Days:
        """Take a year, and return the days that start in it. A day past its month's end is the last."""
        first = date(year, self.month, 1)
        if self.day:
            day = first + relativedelta(day=self.day)
            return Days(day, day, self.note)
        return Days(first, first + relativedelta(months=self.months) - ONE_DAY, self.note)

    def latest_by(self, day: date) -> Days:
        """Take a day, and return the latest of these to have begun by then."""
        days = self.in_year(day.year)
        return days if days.first <= day else self.in_year(day.year - 1)

    def earliest_from(self, day: date) -> Days:
        """Take a day, and return the earliest of these that is not over by then."""
        days = self.in_year(day.year)
        return days if days.last >= day else self.in_year(day.year + 1)


@dataclass(frozen=True)
class Name:
    """Some words that name days.

    Attributes:
        end: Where the words end in their text.
        days: The days. If the words give no year, they are the latest to have begun.
        part: The part of the year that the words name, if they name one.
        has_year: Whether the words say which year they mean.
    """

    end: int
    days: Days
    part: PartOfYear | None = None
    has_year: bool = True


@dataclass(frozen=True)
class Viewpoint:
    """What words are counted from: `today`, and the days named `earlier`, for "the year before"."""

    today: date
    earlier: Days | None = None


def name_at(text: str, start: int, viewpoint: Viewpoint) -> Name | None:
    """Take a text in lower case, and return the longest name of days that begins at `start`, if any."""
    names = []
    for pattern, days_of in _WHOLE_NAMES:
        match = pattern.match(text, start)
        days = days_of(match, viewpoint) if match else None
        if match and days:
            names.append(Name(match.end(), days))
    for name in (_part_of_year_at(text, start, viewpoint.today), _ending_with_at(text, start, viewpoint)):
        if name:
            names.append(name)
    return max(names, key=lambda name: name.end, default=None)


def _ending_with_at(text: str, start: int, viewpoint: Viewpoint) -> Name | None:
    """Such as "the 12 months to June 2026"."""
    length = _LENGTH_UP_TO.match(text, start)
    last = name_at(text, length.end() + 1, viewpoint) if length else None
    if length is None or last is None:
        return None
    day_after = last.days.last + ONE_DAY
    return Name(last.end, replace(last.days, first=day_after - _length_in(length)))


def as_number(word: str) -> int:
    """Take a word that `NUMBER` matches, and return its value."""
    return int(word) if word.isdigit() else _NUMBER_BY_WORD[word]


def day_number(word: str) -> int:
    """Take a word that `DAY` matches, and return its value."""
    return int(word.rstrip("stndrh"))


def words(expression: str) -> re.Pattern[str]:
    """Take an expression, and compile it to end with a whole word and to allow several spaces for one."""
    spaced = expression.replace(" ", "(?: +)")
    return re.compile(rf"(?:{spaced})(?!\w)")


def _month(match: re.Match[str]) -> PartOfYear:
    day = match.groupdict().get("day")
    month = _SHORT_MONTHS.index(match["month"][:3]) + 1
    return PartOfYear(month, day=day_number(day) if day else None)


def _share_of_year(match: re.Match[str]) -> PartOfYear | None:
    """A quarter or a half."""
    months = 3 if match["share"].startswith("q") else 6
    shares = _MONTHS_A_YEAR // months
    place = match["place"]
    number = int(place) if place.isdigit() else _PLACE_BY_WORD.get(place, shares)
    if number > shares:
        return None
    return PartOfYear((number - 1) * months + 1, months, note=_CALENDAR_QUARTERS)


def _end_months(match: re.Match[str]) -> PartOfYear | None:
    months = as_number(match["count"])
    if months > _MONTHS_A_YEAR:
        return None
    first_month = 1 if match["place"] == "first" else _MONTHS_A_YEAR - months + 1
    return PartOfYear(first_month, months)


def _season(match: re.Match[str]) -> PartOfYear:
    return PartOfYear(_FIRST_MONTH_OF_SEASON[match["season"]], months=3, note=_SEASONS)


_PARTS_OF_YEAR: list[tuple[re.Pattern[str], Callable[[re.Match[str]], PartOfYear | None]]] = [
    (words(rf"(?P<day>{DAY}) (?:of )?{_MONTH}"), _month),
    (words(rf"{_MONTH} (?:the )?(?P<day>{DAY})"), _month),
    (words(rf"(?:month of )?{_MONTH}"), _month),
    (words(r"(?P<share>q|h|quarter )(?P<place>[1-4])"), _share_of_year),
    (words(rf"(?P<place>{'|'.join(_PLACE_BY_WORD)}|final) (?P<share>quarter|half)"), _share_of_year),
    (words(r"(?P<place>last) (?P<share>quarter|half)(?= of )"), _share_of_year),
    (words(rf"(?P<place>first|last|final) (?P<count>{NUMBER}) months(?= of )"), _end_months),
    (words(rf"(?P<season>{'|'.join(_FIRST_MONTH_OF_SEASON)})"), _season),
]
_BEFORE_A_PART = re.compile(rf"(?:the +)?(?:(?P<which>last|this) +|(?P<year>{_YEAR})[ -]+(?=[qh]\d))?")
_MONTH_AND_DAY_OR_YEAR = words(rf"{_MONTH} {_DAY_OR_YEAR}")
_BEFORE_ITS_YEAR = re.compile(r",? +(?:of +|in +)?")


def _part_of_year_at(text: str, start: int, today: date) -> Name | None:
    before = _BEFORE_A_PART.match(text, start)
    if before is None:
        return None
    # In "the last quarter of 2025", "last" belongs to the part itself.
    starts = [before.end(), before.start("which")] if before["which"] else [before.end()]
    for part_start in starts:
        for pattern, part_of in _PARTS_OF_YEAR:
            match = pattern.match(text, part_start)
            part = part_of(match) if match else None
            if match and part:
                with_year = _with_its_year(part, text, match.end(), today)
                if _MONTH_AND_DAY_OR_YEAR.fullmatch(match[0]):
                    part = replace(part, note=_DAY_NOT_YEAR)
                return with_year or _without_a_year_after(part, before, match.end(), today)
    return None


def _without_a_year_after(part: PartOfYear, before: re.Match[str], end: int, today: date) -> Name:
    if before["year"]:
        return Name(end, part.in_year(int(before["year"])), part)
    latest = part.latest_by(today)
    if before["which"] == "last" and latest.last >= today:
        return Name(end, part.in_year(latest.first.year - 1), part)
    if before["which"] == "this" and latest.last < today:
        return Name(end, part.in_year(today.year), part)
    return Name(end, latest, part, has_year=bool(before["which"]))


def _with_its_year(part: PartOfYear, text: str, end: int, today: date) -> Name | None:
    gap = _BEFORE_ITS_YEAR.match(text, end)
    year = name_at(text, gap.end(), Viewpoint(today)) if gap else None
    if year is None or not is_a_year(year.days, today):
        return None
    first = year.days.first
    if first.month == 1:
        return Name(year.end, part.in_year(first.year), part)
    if part.note == _CALENDAR_QUARTERS or not (part.note or part.months == 1):
        # The quarters of a financial year are counted from its own start.
        start = first + relativedelta(months=part.month - 1)
        days = replace(part, month=start.month).in_year(start.year)
        return Name(year.end, replace(days, note=year.days.note))
    return Name(year.end, replace(part.earliest_from(first), note=part.note or year.days.note))


def is_a_year(days: Days, today: date) -> bool:
    """Take days, and return whether they are a calendar or a financial year, whole or up to `today`."""
    if days.note not in ("", _APRIL_TO_MARCH):
        return False
    first_month = _APRIL if days.note else 1
    last = days.first + relativedelta(years=1) - ONE_DAY
    return (days.first.month, days.first.day) == (first_month, 1) and days.last in (last, min(last, today))


def _calendar_year(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    return PartOfYear(1, _MONTHS_A_YEAR).in_year(int(match["year"]))


def _month_of_a_short_year(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    return replace(_month(match), note=_YEAR_NOT_DAY).in_year(_full_year(match["year"]))


_FINANCIAL_YEAR = PartOfYear(_APRIL, _MONTHS_A_YEAR, note=_APRIL_TO_MARCH)


def _numbered_financial_year(match: re.Match[str], viewpoint: Viewpoint) -> Days | None:
    """Only two years in a row name one: "FY2026" starts in 2026 for some and ends in it for others."""
    first = _full_year(match["first"])
    if _full_year(match["second"]) != first + 1:
        return None
    return _FINANCIAL_YEAR.in_year(first)


def _recent_financial_year(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    this = _FINANCIAL_YEAR.latest_by(viewpoint.today)
    if match["which"] in ("last", "previous"):
        return _FINANCIAL_YEAR.in_year(this.first.year - 1)
    return replace(this, last=viewpoint.today)


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == len(str(_THIS_CENTURY)) else _THIS_CENTURY + year


def _iso_day(match: re.Match[str], viewpoint: Viewpoint) -> Days | None:
    return _one_day(int(match["year"]), int(match["month"]), int(match["day"]))


def _day_in_figures(match: re.Match[str], viewpoint: Viewpoint) -> Days | None:
    """The month comes first only if some date in the text could not be read the other way."""
    year = _full_year(match["year"])
    first = int(match["first"])
    second = int(match["second"])
    dates = list(_DAY_IN_FIGURES.finditer(match.string))
    if any(int(other["second"]) > _MONTHS_A_YEAR for other in dates):
        return _one_day(year, month=first, day=second)
    is_certain = first == second or any(int(other["first"]) > _MONTHS_A_YEAR for other in dates)
    return _one_day(year, month=second, day=first, note="" if is_certain else _DAY_FIRST)


def _one_day(year: int, month: int, day: int, note: str = "") -> Days | None:
    try:
        only = date(year, month, day)
    except ValueError:
        return None
    return Days(only, only, note)


def _today(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    day = viewpoint.today - ONE_DAY if match[0] == "yesterday" else viewpoint.today
    return Days(day, day)


def _weekday(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    days_back = (viewpoint.today.weekday() - WEEKDAYS.index(match["weekday"])) % len(WEEKDAYS)
    if match["last"] and not days_back:
        days_back = len(WEEKDAYS)
    day = viewpoint.today - timedelta(days=days_back)
    return Days(day, day)


def _last_weekend(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    saturday = _start_of("week", viewpoint.today) + timedelta(days=_SATURDAY, weeks=-1)
    return Days(saturday, saturday + ONE_DAY)


def _this_unit(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    return Days(_start_of(match["unit"], viewpoint.today), viewpoint.today)


def _year_to_date(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    return Days(_start_of("year", viewpoint.today), viewpoint.today)


def _length_in(match: re.Match[str]) -> relativedelta:
    count = match.groupdict().get("count") or "one"
    return _LENGTH_OF_UNIT[match["unit"]] * as_number(count)


def _up_to_today(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    return Days(viewpoint.today - _length_in(match) + ONE_DAY, viewpoint.today)


def _recent_hours(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    days_back = timedelta(days=int(match["hours"]) // _HOURS_A_DAY)
    return Days(viewpoint.today - days_back, viewpoint.today, _WHOLE_DAYS)


def _last_whole_units(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    start_of_this = _start_of(match["unit"], viewpoint.today)
    return Days(start_of_this - _length_in(match), start_of_this - ONE_DAY)


def _units_ago(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    """The whole week, month or year that lies so far back."""
    unit = _LENGTH_OF_UNIT[match["unit"]]
    distance = _length_in(match) if "count" in match.groupdict() else unit * 2
    first = _start_of(match["unit"], viewpoint.today) - distance
    return Days(first, first + unit - ONE_DAY)


def _units_before(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    """Those before the days that were named earlier, or else before the present one."""
    earlier = viewpoint.earlier
    if earlier is None:
        return _last_whole_units(match, viewpoint)
    if match["unit"] == "year" and not match["count"] and not is_a_year(earlier, viewpoint.today):
        return _a_year_back(earlier)
    return Days(earlier.first - _length_in(match), earlier.first - ONE_DAY, earlier.note)


def _same_days_last_year(match: re.Match[str], viewpoint: Viewpoint) -> Days:
    return _a_year_back(viewpoint.earlier or _year_to_date(match, viewpoint))


def _a_year_back(days: Days) -> Days:
    """Counting from the day after keeps the end of February the end of February."""
    year = relativedelta(years=1)
    return Days(days.first - year, days.last + ONE_DAY - year - ONE_DAY, days.note)


def _start_of(unit: str, today: date) -> date:
    match unit:
        case "week" | "fortnight":
            return today - timedelta(days=today.weekday())
        case "month":
            return today.replace(day=1)
        case "quarter":
            months_into_quarter = (today.month - 1) % 3
            return today.replace(month=today.month - months_into_quarter, day=1)
        case "year":
            return today.replace(month=1, day=1)
        case _:
            return today


_DAY_IN_FIGURES = words(rf"\b(?P<first>\d\d?)[/.-](?P<second>\d\d?)[/.-](?P<year>{_YEAR}|\d\d)")
_COUNT = rf"(?P<count>{NUMBER})[\s-]"
# "The year" is this one in "the start of the year", but not in "which month of the year".
_AFTER_A_PART = "|".join(rf"(?<={part}\sof\s)" for part in ("start", "beginning", "end", "half", "quarter"))
_LENGTH_UP_TO = words(rf"the (?:{_COUNT})?{_UNIT} (?:to|ending|ended)(?: in)?")

# Of two that match the same words, the earlier is taken.
_WHOLE_NAMES: list[tuple[re.Pattern[str], Callable[[re.Match[str], Viewpoint], Days | None]]] = [
    (words(rf"(?P<year>{_YEAR})-(?P<month>\d\d)-(?P<day>\d\d)"), _iso_day),
    (_DAY_IN_FIGURES, _day_in_figures),
    (
        words(
            rf"(?:the )?(?:{_FINANCIAL} ?|(?=20))(?P<first>(?:20)?\d\d)"
            rf"(?:/|[-\u2013](?=\d\d\b|\d{{4}} {_FINANCIAL}))"
            rf"(?P<second>(?:20)?\d\d)(?: {_FINANCIAL})?(?![/-]\d)"
        ),
        _numbered_financial_year,
    ),
    (
        words(rf"(?:the )?(?P<which>this|current|last|previous) {_FINANCIAL}(?: to date)?"),
        _recent_financial_year,
    ),
    (words(rf"(?:the )?(?:(?:calendar )?year )?(?P<year>{_YEAR})(?: calendar year)?"), _calendar_year),
    (words(rf"{_MONTH}(?:-|(?: )?['\u2019])(?P<year>\d\d)"), _month_of_a_short_year),
    # Things happen "on" a day, so "in Sept 25" is a month.
    (words(rf"(?:(?<=\bin\s)|(?<=\bduring\s)){_MONTH} (?P<year>{_DAY_OR_YEAR})"), _month_of_a_short_year),
    (words("today|yesterday"), _today),
    (words(rf"(?P<last>last )?(?P<weekday>{'|'.join(WEEKDAYS)})"), _weekday),
    (words("last weekend"), _last_weekend),
    (words(rf"(?:this|(?:the )?current) (?:calendar )?{_UNIT}(?: to date)?"), _this_unit),
    (words(r"(?:the )?(?P<unit>month|quarter|year)[\s-]to[\s-]date"), _this_unit),
    (words(rf"(?:{_AFTER_A_PART})the (?P<unit>week|month|quarter|year)"), _this_unit),
    (words("ytd"), _year_to_date),
    (words(r"last (?P<unit>week|month|quarter|year)"), _last_whole_units),
    (words(r"the last (?P<unit>quarter)"), _last_whole_units),
    (words(rf"(?:the )?last (?:{_COUNT})?(?:full|whole|complete|calendar) {_UNIT}"), _last_whole_units),
    (words(rf"(?:the )?(?:last|past) (?:{_COUNT})?{_UNIT}"), _up_to_today),
    (words(r"(?:the )?(?:last|past) (?P<hours>24|48|72) ?(?:hours|hrs|h)"), _recent_hours),
    (words(rf"(?:the )?{_UNIT} before last(?! (?:week|month|quarter|year))"), _units_ago),
    (words(rf"{_COUNT}{_UNIT} ago"), _units_ago),
    (words(rf"(?:the )?(?:previous|preceding|prior) (?:{_COUNT})?{_UNIT}"), _units_before),
    (words(rf"the (?:{_COUNT})?{_UNIT} before(?: that|(?=\W*$))"), _units_before),
    (
        words(
            rf"(?:the same|this) (?:period|time|point|{_UNIT}) (?:of |in )?"
            r"(?:last year|a year (?:ago|earlier)|the year before|the previous year)"
        ),
        _same_days_last_year,
    ),
]
