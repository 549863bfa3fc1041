"""What an administrator is told when there is no embedding model."""


def test_setup_says_that_without_the_model_only_words_are_matched(cast, browser):
    assert "matched on their words alone" in browser(cast.admin).text("/setup/")
