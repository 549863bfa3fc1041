"""An ontology in a syntax that is not read is refused with how it starts and what to save it as."""

import pytest

from ontology.formats import load_taxonomy
from ontology.tables import TableError

FUNCTIONAL = 'Prefix(:=<urn:w#>)\nOntology(<urn:w>\nAnnotationAssertion(rdfs:label :W1 "Fall, slip")\n)\n'
MANCHESTER = 'Prefix: : <urn:w#>\nOntology: <urn:w>\nClass: W1\n  Annotations: rdfs:label "Fall",\n'
OWL_XML = '<?xml version="1.0"?>\n<Ontology xmlns="http://www.w3.org/2002/07/owl#"><Declaration/></Ontology>'
JSON_LD = '{"@context": {}, "@graph": []}'


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (FUNCTIONAL, "Prefix(:="),
        ("# Ward terms, second edition\n" + FUNCTIONAL, "Prefix(:="),
        (MANCHESTER, "Prefix: :"),
        ("# Ward terms, second edition\n" + MANCHESTER, "Prefix: :"),
        (OWL_XML, '<?xml version="1.0"?> <Ontology'),
        (JSON_LD, '{"@context"'),
    ],
)
def test_the_refusal_quotes_the_start_and_names_the_formats(text, start):
    with pytest.raises(TableError) as refused:
        load_taxonomy(text.encode(), axis="Ward")
    assert f"It starts “{start}" in str(refused.value)
    assert "OBO Graphs JSON, or OWL or SKOS in RDF/XML or Turtle" in str(refused.value)
