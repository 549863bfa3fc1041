from benchmarks.narratives.entities import entity_f1, tagged_sentences
from narrative.cotraining import cotrain, train
from tests.support import reference_data


def test_unlabelled_sentences_help():
    sentences = tagged_sentences(reference_data("narrative/bc5cdr_train.tsv"))
    labelled = sentences[:200]
    unlabelled = [words for words, _ in sentences[200:1000]]
    held_out = sentences[-600:]
    assert entity_f1(cotrain(labelled, unlabelled), held_out) > entity_f1(train(labelled), held_out)
