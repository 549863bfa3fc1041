import io
import json
import time

import pytest

from ontology.formats import FORMATS, dump_taxonomy, load_taxonomy
from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH, Axis, AxisKind, Term
from ontology.tables import TableError
from ontology.taxonomy_csv import starter_taxonomy
from tests.support import reference_data

TURTLE = "@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.invalid/> .\n"


def load(text, **options):
    return load_taxonomy(text.encode(), file_name="sample.txt", **options)


def dump(taxonomy, format):
    out = io.StringIO()
    dump_taxonomy(out, taxonomy, format)
    return out.getvalue()


def contents(taxonomy):
    return [(name, axis.kind, axis.question, list(axis.terms.values())) for name, axis in taxonomy.items()]


def owl(body, entities=""):
    return f"""<?xml version="1.0"?><!DOCTYPE r:RDF [{entities}]>
    <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2002/07/owl#"
        xmlns:s="http://www.w3.org/2000/01/rdf-schema#">{body}</r:RDF>"""


def reference(name):
    (axis,) = load_taxonomy(reference_data(f"ontologies/{name}").read_bytes(), file_name=name).values()
    return axis


def test_three_formats_of_one_release_agree():
    first, *others = (reference(f"symp.{suffix}") for suffix in ("obo", "owl", "json"))
    assert len(first.terms) == 1020
    assert sum(term.retired for term in first.terms.values()) == 125
    assert sum(len(term.parents) for term in first.terms.values()) == 898
    for other in others:
        assert other.name == first.name == "Symptom Ontology"
        assert dict(other.terms) == dict(first.terms)


def test_a_real_skos_scheme_is_read_whole():
    terms = reference("physh_skos_compat.ttl").terms.values()
    assert len(terms) == 3925
    assert sum(len(term.parents) for term in terms) == 4422


@pytest.mark.parametrize("format", FORMATS)
def test_written_files_read_back_the_same(format):
    odd = '=a "b" \\n ! {c=d} <é> #%20/\t\u2028\n[Term]\nid: z'
    code = 'a b/é:%41!"#'
    terms = [
        Term("z", odd, ("old", code), odd, ("y", odd, "b"), odd, ("two", odd)),
        Term(code, "Root"),
        Term("old", "Old", (code,), retired=True, replaced_by="z"),
    ]
    taxonomy = {
        **starter_taxonomy(),
        'Odd / "é"!': Axis('Odd / "é"!', terms, AxisKind.REMEDY, odd),
        "Again": Axis("Again", [Term("z", "Same code")]),
    }
    text = dump(taxonomy, format)
    assert contents(load(text)) == contents(taxonomy)


@pytest.mark.parametrize("format", FORMATS)
def test_one_axis_can_be_picked_from_a_written_file(format):
    taxonomy = {name: Axis(name, [Term("z", "Same code")]) for name in ("First", "Again")}
    text = dump(taxonomy, format)
    assert list(load(text, axis="again")) == ["Again"]


@pytest.mark.parametrize("format", FORMATS)
def test_an_axis_that_the_file_lacks_is_named(format):
    text = dump({"First": Axis("First", [Term("a", "A")])}, format)
    with pytest.raises(TableError, match="no terms of “Second”"):
        load(text, axis="Second")


@pytest.mark.parametrize(
    ("clauses", "term"),
    [
        ('id: a\ndef: "No references"', Term("a", "a", definition="No references")),
        ('id: a\nsynonym: "No scope" []', Term("a", "a", synonyms=("No scope",))),
        ('id: a\nexact_synonym: "Old tag" []', Term("a", "a", synonyms=("Old tag",))),
        ("id: a\nward: Alder", Term("a", "a")),
        ("name: Name first\nid: a", Term("a", "Name first")),
        ("id: a\nname: 2-{amino}ethanol", Term("a", "2-{amino}ethanol")),
    ],
)
def test_obo_that_breaks_the_strict_grammar_is_read(clauses, term):
    assert load(f"[Term]\n{clauses}")["sample"].terms["a"] == term


def test_update_keeps_what_the_file_leaves_out():
    stored = [Term("a", "A", hint="Hint", solutions=("Fix",)), Term("b", "B")]
    onto = {"Mine": Axis("Mine", stored, AxisKind.REVIEW, "Why?"), "Other": Axis("Other", [])}
    loaded = load("[Term]\nid: A\nname: New ! note\nis_a: elsewhere", onto=onto, axis="mine")
    assert loaded["Other"] is onto["Other"]
    updated = Term("a", "New", hint="Hint", solutions=("Fix",))
    assert contents(loaded)[0] == ("Mine", AxisKind.REVIEW, "Why?", [updated, stored[1]])


def test_skos_labels_are_taken_in_english():
    text = ':a a s:Concept; s:prefLabel "Chute"@fr, "Fall"@en-GB; s:altLabel "x"@fr, "y" .'
    terms = load(TURTLE + text)["sample"].terms
    assert terms["a"] == Term("a", "Fall", synonyms=("y",))


def test_a_narrower_skos_concept_is_a_child():
    terms = load(TURTLE + ":a a s:Concept; s:narrower :b . :b a s:Concept .")["sample"].terms
    assert terms["b"].parents == ("a",)


def test_concepts_that_share_a_local_name_stay_apart():
    text = ":a a s:Concept . :b a s:Concept . :c a s:Concept . <http://other.invalid/c> a s:Concept ."
    terms = load(TURTLE + text)["sample"].terms
    assert len(terms) == 4


def test_text_is_made_to_fit():
    meta = {"synonyms": [{"val": "a;b\0"}]}
    nodes = [{"id": f"{'x;' * 99}{n}", "lbl": "\ud800" + "y" * 999, "meta": meta} for n in range(2)]
    first, second = load(json.dumps({"graphs": [{"nodes": nodes}]}))["sample"].terms.values()
    assert len(first.code) == MAX_CODE_LENGTH
    assert len(first.label.encode().decode()) == MAX_LABEL_LENGTH
    assert ";" not in first.code
    assert second.synonyms == ("a,b",)


def test_a_replacement_is_found_through_an_internal_entity():
    body = """<Class r:about="&obo;X_1"><deprecated>true</deprecated>
        <IAO_0100001 xmlns="&obo;">X:2</IAO_0100001></Class><Class r:about="&obo;X_2"/>"""
    terms = load(owl(body, '<!ENTITY obo "http://purl.obolibrary.org/obo/">'))["sample"].terms
    assert terms["X:1"] == Term("X:1", "X:1", retired=True, replaced_by="X:2")


def test_an_obo_import_is_not_followed(tmp_path):
    other = tmp_path / "other.obo"
    other.write_text("[Term]\nid: b\n")
    assert list(load(f"import: {other.as_uri()}\n[Term]\nid: a")["sample"].terms) == ["a"]


def test_an_external_entity_is_refused(tmp_path):
    other = tmp_path / "other.obo"
    other.write_text("[Term]\nid: b\n")
    with pytest.raises(TableError, match="not plain text"):
        load(owl("&e;", f'<!ENTITY e SYSTEM "{other.as_uri()}">'))


BOMB = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
REFUSED = [
    ("A → B → A|B → A → B", "[Term]\nid: a\nname: A\nis_a: b\n[Term]\nid: b\nname: B\nis_a: a"),
    ("Line 3", "[Term]\nid: a\nnonsense"),
    ("one id", "[Term]\nname: A"),
    ("not closed", '[Term]\nid: a\ndef: "Open'),
    ("PSE:axis line", 'property_value: PSE:axis "[1]"\n[Term]\nid: a'),
    ("not RDF/XML", '<?xml version="1.0"?><html/>'),
    ("no terms", TURTLE),
    ("expand too far", owl("&e9;", BOMB)),
    ("expand too far", owl("&e;" * 9999, f'<!ENTITY e "{"x" * 999}">')),
    ("XML file is nested", owl("<Class>" * 9999)),
    ("XML file is damaged", owl("<Class>")),
    ("Turtle file is nested", TURTLE + ":a :b " + "<<( :a :b " * 99999),
    ("Turtle file is damaged", TURTLE + ':a :b "c'),
    ("JSON file is nested", '{"graphs":' + "[" * 99999),
    ("JSON file is damaged", '{"graphs":'),
    ("not OBO Graphs", '{"graphs": [{"nodes": [{"id": 1}]}]}'),
]


@pytest.mark.parametrize(("message", "text"), REFUSED, ids=range(len(REFUSED)))
def test_bad_files_are_refused(message, text):
    with pytest.raises(TableError, match=message):
        load(text)


@pytest.mark.parametrize("format", ["obo", "skos"])
def test_large_files_load_in_seconds(format):
    terms = [Term(f"t{n}", f"Term {n}", (f"t{n // 10}",) if n else ()) for n in range(30_000)]
    text = dump({"Big": Axis("Big", terms)}, format)
    start = time.process_time()
    assert len(load(text)["Big"].terms) == 30_000
    assert time.process_time() - start < 20
