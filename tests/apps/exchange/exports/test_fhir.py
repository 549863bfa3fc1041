import json
from datetime import date

import pytest
from django.utils import timezone
from fhir.resources.R4B.adverseevent import AdverseEvent

from ontology.crosswalks import Correspondence, MatchType
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event
from pse_reporting.exchange.exports.fhir import adverse_event
from pse_reporting.taxonomy.crosswalks import implied_classes_by_term, save_correspondences
from tests.support import reference_data


def validated(event, correspondences=None):
    resource = adverse_event(event, correspondences or {})
    AdverseEvent.model_validate_json(json.dumps(resource))
    return resource


@pytest.fixture
def bare():
    return Event.objects.create(reference="E1")


@pytest.fixture
def full(file, cast):
    return file(
        "ST12",
        "ST19",
        user=cast.nurse,
        identity="named",
        narrative="She fell after insulin.",
        occurred_on=date(2024, 3, 31),
        kind="incident",
        affected="patient",
        harm="severe",
        patient_reference="MRN 7",
    )


def test_bare_event_claims_nothing_more_than_fhir_requires(bare):
    resource = validated(bare)
    assert set(resource) == {"resourceType", "identifier", "actuality", "subject"}
    assert resource["subject"]["extension"][0]["valueCode"] == "unknown"


def test_full_event_says_what_happened(full):
    resource = validated(full)
    assert resource["identifier"] == {"value": full.reference}
    assert resource["event"] == {"text": "She fell after insulin."}
    assert resource["date"] == "2024-03-31"
    assert resource["recordedDate"] == full.filed_on.isoformat()
    assert resource["subject"]["identifier"] == {"value": "MRN 7"}
    assert resource["location"] == {"display": "Alder, North"}
    assert resource["extension"][0]["valueCoding"]["code"] == "LA20748-2"
    assert {category["text"] for category in resource["category"]} == {"Patient falls", "Insulin"}


def test_full_event_does_not_say_who_reported_it(full):
    resource = validated(full)
    assert full.report.reporter.user.username == "nurse"
    assert "nurse" not in json.dumps(resource).lower()


def test_elements_are_those_of_the_r4_definition(bare, full):
    definition = json.loads(reference_data("standards/fhir_r4_AdverseEvent_definition.json").read_bytes())
    elements = {each["path"].partition(".")[2]: each for each in definition["snapshot"]["element"]}
    required = {name for name, each in elements.items() if each["min"] and "." not in name}
    for resource in (validated(bare), validated(full)):
        assert required <= set(resource)
        for name in set(resource) - {"resourceType"}:
            assert isinstance(resource[name], list) == (elements[name]["max"] == "*")


def test_only_confirmed_terms_and_classes_true_of_the_event_are_coded(full, term):
    full.annotations.filter(term=term("ST19")).update(removed_at=timezone.now())
    matches = [
        Correspondence("Safety target", "ST12", match, "http://snomed.info/id/", match.value, "")
        for match in MatchType
    ]
    save_correspondences(curator=OPERATOR, correspondences=matches)
    (category,) = validated(Event.objects.get(pk=full.pk), implied_classes_by_term())["category"]
    assert [each["code"] for each in category["coding"]] == ["ST12", "exactMatch", "closeMatch", "broadMatch"]
    assert category["coding"][1]["system"] == "http://snomed.info/sct"


@pytest.mark.parametrize(
    ("harm", "expected"),
    [
        ("death", {"seriousness": "Serious", "outcome": "fatal"}),
        ("severe", {"seriousness": "Serious", "severity": "severe"}),
        ("moderate", {"severity": "moderate"}),
        ("mild", {"severity": "mild"}),
        ("none", {"seriousness": "Non-serious"}),
        ("unknown", {}),
    ],
)
def test_harm_grade_says_only_what_it_implies(bare, harm, expected):
    bare.harm = harm
    resource = validated(bare)
    graded = {"seriousness", "severity", "outcome"} & set(resource)
    assert {name: resource[name]["coding"][0]["code"] for name in graded} == expected


def test_grade_on_another_scale_is_left_out(bare):
    ungraded = validated(bare)
    bare.harm = "severe"
    bare.harm_scale = "local"
    assert validated(bare) == ungraded


@pytest.mark.parametrize("kind", ["near_miss", "unsafe_condition"])
def test_what_reached_nobody_is_potential(bare, kind):
    bare.kind = kind
    bare.affected = "nobody"
    resource = validated(bare)
    assert resource["actuality"] == "potential"
    assert resource["subject"]["extension"][0]["valueCode"] == "not-applicable"


def test_patient_is_not_the_subject_of_harm_to_staff(full):
    full.affected = "staff"
    assert "MRN 7" not in json.dumps(validated(full))
