"""Labels, parents and merges that an ontology file states in a roundabout way."""

import json

import pytest

from ontology.formats import load_taxonomy
from tests.support import reference_data

OBO = "http://purl.obolibrary.org/obo/"
ALTERNATIVE_ID = "http://www.geneontology.org/formats/oboInOwl#hasAlternativeId"
PREFIXES = f"""
@prefix : <http://example.invalid/> . @prefix obo: <{OBO}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
"""
CLASSES = PREFIXES + ":Fall a owl:Class . :Harm a owl:Class . :Bath a owl:Class . :Slip a owl:Class . "
IN_A_BATH = "[ a owl:Restriction ; owl:onProperty :in ; owl:someValuesFrom :Bath ]"
BEFORE_THE_MERGE = "[Term]\nid: WT:2\nname: Pressure ulcer\n[Term]\nid: WT:3\nname: Bedsore\n"


def terms_after(*files):
    taxonomy = {}
    for file in files:
        data = file.encode() if isinstance(file, str) else file.read_bytes()
        taxonomy = load_taxonomy(data, taxonomy, axis="Ward")
    return taxonomy["Ward"].terms


def test_skos_xl_gives_labels_and_synonyms():
    terms = terms_after(reference_data("failing/skosxl.ttl"))
    assert [(term.label, term.parents, term.synonyms) for term in terms.values()] == [
        ("Skin damage", (), ()),
        ("Pressure ulcer", ("c_101",), ("bedsore",)),
    ]


def test_an_unnamed_skos_xl_label_is_taken_in_english():
    labels = '[ xl:literalForm "Chute"@fr ], [ xl:literalForm "Fall"@en-GB ]'
    assert terms_after(f"{PREFIXES} :a a skos:Concept ; xl:prefLabel {labels} .")["a"].label == "Fall"


def test_a_definition_is_taken_from_the_node_that_holds_it():
    turtle = PREFIXES + ':a a skos:Concept ; skos:definition :d . :d rdf:value "Coming to rest." .'
    assert terms_after(turtle)["a"].definition == "Coming to rest."


def test_a_defined_class_comes_under_the_class_that_it_narrows():
    terms = terms_after(reference_data("failing/defined-class.ttl"))
    assert terms["BathroomFall"].parents == ("Fall",)
    assert len(terms) == 3


@pytest.mark.parametrize(
    ("statement", "parents"),
    [
        (f":Slip rdfs:subClassOf [ owl:intersectionOf ( {IN_A_BATH} :Fall ) ] .", ("Fall",)),
        (f":Slip owl:intersectionOf ( :Fall {IN_A_BATH} ) .", ("Fall",)),
        (f"[ owl:intersectionOf ( :Fall {IN_A_BATH} ) ] owl:equivalentClass :Slip .", ("Fall",)),
        (":Slip owl:intersectionOf ( :Fall [ owl:intersectionOf ( :Harm ) ] ) .", ("Fall", "Harm")),
        (":Slip owl:intersectionOf ( :Fall [ owl:complementOf :Harm ] ) .", ("Fall",)),
        (":Slip owl:equivalentClass [ owl:unionOf ( :Fall :Harm ) ] .", ()),
        (":Slip owl:intersectionOf _:list . _:list rdf:first :Fall ; rdf:rest _:list .", ("Fall",)),
    ],
)
def test_only_the_named_members_of_an_owl_intersection_are_parents(statement, parents):
    assert terms_after(CLASSES + statement)["Slip"].parents == parents


def test_an_intersection_is_read_from_rdf_xml():
    xml = """<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2002/07/owl#">
      <Class r:about="#Fall"/>
      <Class r:about="#Slip"><equivalentClass><Class>
        <intersectionOf r:parseType="Collection">
          <r:Description r:about="#Fall"/><Restriction/>
        </intersectionOf>
      </Class></equivalentClass></Class></r:RDF>"""
    assert terms_after(xml)["Slip"].parents == ("Fall",)


def test_an_obo_intersection_gives_a_parent_and_its_relation_does_not():
    slip = "[Term]\nid: c\nintersection_of: a ! a fall\nintersection_of: occurs_in b ! a bath\n"
    assert terms_after("[Term]\nid: a\n[Term]\nid: b\n" + slip)["c"].parents == ("a",)


def test_an_obo_graphs_definition_gives_a_parent():
    definition = {"definedClassId": "b", "genusIds": ["a"]}
    graph = {"nodes": [{"id": "a"}, {"id": "b"}], "logicalDefinitionAxioms": [definition]}
    assert terms_after(json.dumps({"graphs": [graph]}))["b"].parents == ("a",)


def test_an_alt_id_merges_the_stored_term():
    terms = terms_after(reference_data("failing/merged-v1.obo"), reference_data("failing/merged-v2.obo"))
    assert terms["WT:3"].retired
    assert terms["WT:3"].replaced_by == "WT:2"


NODE = {"id": f"{OBO}WT_2", "meta": {"basicPropertyValues": [{"pred": ALTERNATIVE_ID, "val": "WT:3"}]}}


@pytest.mark.parametrize(
    "release",
    [
        f'{PREFIXES} obo:WT_2 a owl:Class ; <{ALTERNATIVE_ID}> "WT:3" .',
        json.dumps({"graphs": [{"nodes": [NODE]}]}),
        "[Term]\nid: WT:2\nalt_id: WT:3 ! Bedsore\n[Term]\nid: WT:3\nis_obsolete: true\n",
    ],
    ids=["OWL", "OBO Graphs", "OBO with an obsolete stanza"],
)
def test_each_format_can_state_a_merge_by_a_former_id(release):
    assert terms_after(BEFORE_THE_MERGE, release)["WT:3"].replaced_by == "WT:2"


def test_an_alt_id_does_not_retire_a_term_that_the_file_still_offers():
    assert not terms_after(BEFORE_THE_MERGE + "[Term]\nid: WT:4\nalt_id: WT:3\n")["WT:3"].retired


def test_a_parent_can_be_named_by_a_former_id():
    terms = terms_after("[Term]\nid: WT:2\nalt_id: WT:3\n[Term]\nid: WT:4\nis_a: WT:3\n")
    assert terms["WT:4"].parents == ("WT:2",)
    assert "WT:3" not in terms
