"""The facts that can be read from a report, by the names that a question's `prefill` gives them."""

from narrative.dictionary import Dictionary
from narrative.stated.devices import device_facts
from narrative.stated.falls import fall_facts
from narrative.stated.medicines import medicine_facts
from narrative.stated.plain_statements import PlainStatements
from narrative.stated.ulcers import ulcer_facts

FACTS = {
    "medicine.meant": "The medicine that was meant",
    "medicine.given": "The medicine that was given or picked",
    "medicine.dose_meant": "The dose that was meant",
    "medicine.dose_given": "The dose that was given or picked",
    "medicine.route": "The route by which it was given",
    "medicine.stage": "The step at which a medicine went wrong",
    "fall.seen": "Whether a fall was seen",
    "fall.from": "Where a patient fell from",
    "ulcer.category": "A pressure ulcer's category",
    "ulcer.site": "A pressure ulcer's site",
    "device.maker": "A device's maker",
    "device.model": "A device's model",
    "device.serial": "A device's serial number",
    "device.lot": "A device's lot number",
}


def stated_facts(text: str, dictionary: Dictionary) -> dict[str, str]:
    """Take a report, and a dictionary that knows the medicines. Return its facts, by their names in `FACTS`.

    A fact is left out if the text denies or doubts it, or gives it two different values.
    """
    statements = PlainStatements(text)
    found = [
        *medicine_facts(statements, dictionary),
        *fall_facts(statements),
        *ulcer_facts(statements),
        *device_facts(statements),
    ]
    spellings: dict[str, dict[str, str]] = {}
    for name, value in found:
        without_case_or_spaces = "".join(value.casefold().split())
        spellings.setdefault(name, {}).setdefault(without_case_or_spaces, value)
    return {name: next(iter(values.values())) for name, values in spellings.items() if len(values) == 1}
