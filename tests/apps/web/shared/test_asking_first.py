"""A step that cannot be taken back waits until its warning has been read."""

import re
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from pse_reporting.audit.editing import confirm
from pse_reporting.web.shared.forms import Form


class ReasonForm(Form):
    reason = forms.CharField()


def send(**answers):
    form = ReasonForm(QueryDict(urlencode(answers)))
    assert form.is_valid()
    with form.showing_errors():
        confirm("This cannot be undone.", confirmed=form.confirmed)
    return form


def confirmation_on(form):
    return re.search(r'name="confirmed" value="(\w+)"', str(form))[1]


def test_check_step_shows_the_warning_and_keeps_what_was_typed():
    page = str(send(reason="Entered twice"))
    assert "This cannot be undone." in page
    assert 'value="Entered twice"' in page


def test_sending_again_from_the_check_step_goes_ahead():
    asked = send(reason="Entered twice")
    assert not send(reason="Entered twice", confirmed=confirmation_on(asked)).warning


def test_changed_answers_are_checked_afresh():
    asked = send(reason="Entered twice")
    assert send(reason="Wrong ward", confirmed=confirmation_on(asked)).warning


def test_another_button_is_checked_afresh():
    asked = send(reason="Entered twice", close="1")
    assert send(reason="Entered twice", delete="1", confirmed=confirmation_on(asked)).warning
