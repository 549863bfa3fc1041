import pytest

from ontology import Axis, TaxonomyError, Term


def axis(**parents):
    return Axis("X", [Term(code, code.upper(), tuple(above)) for code, above in parents.items()])


def test_ancestors_follow_every_parent():
    assert axis(a="", b="a", c="", d="bc").ancestors("d") == set("abcd")


def test_a_loop_is_refused_with_its_path():
    with pytest.raises(TaxonomyError, match="A → B → C → A"):
        axis(a="c", b="a", c="b")


def test_an_unknown_parent_is_refused():
    with pytest.raises(TaxonomyError, match="“z” is not a term"):
        axis(a="z")


def test_depth_is_limited():
    with pytest.raises(TaxonomyError, match="50 levels"):
        Axis("X", [Term(str(n), "t", (str(n - 1),) if n else ()) for n in range(60)])


def test_a_replaced_term_counts_at_the_end_of_its_chain():
    terms = [
        Term("a", "A"),
        Term("b", "B", ("a",)),
        Term("c", "C", replaced_by="b"),
        Term("d", "D", replaced_by="c"),
    ]
    merged = Axis("X", terms)
    assert merged.ancestors("d") == {"a", "b"}
    assert merged.descendants("a") == set("abcd")


def test_children_of_a_retired_term_can_still_be_browsed():
    graph = Axis("X", [Term("a", "A", retired=True), Term("b", "B", ("a",))])
    assert [term.code for term in graph.offered_children(None)] == ["b"]


def test_only_the_lowest_shared_ancestors_explain_a_match():
    same, above = axis(a="", b="a", c="b", d="b", e="", f="e").in_common("cf", "df")
    assert [term.code for term in same] == ["f"]
    assert [term.code for term in above] == ["b"]
