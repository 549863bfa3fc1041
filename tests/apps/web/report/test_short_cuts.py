"""What makes the form quick: Today and Yesterday, defined harm, photos, and a poster's link."""

import io
import re
from datetime import timedelta
from itertools import count

import pytest
import segno
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from pse_reporting.accounts.models import Installation, Unit, today
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Attachment, Report
from pse_reporting.events.scales.in_use import STANDARD_SCALES
from tests.apps.web.receipt.photos import photo
from tests.apps.web.report.reporting import code_in, send

FORMS = ["/report/", "/report/public/"]


def upload(data):
    return SimpleUploadedFile("Jane Doe.jpg", data)


def chosen_units(page):
    return [int(pk) for pk in re.findall(r'<option value="(\d+)" selected', page)]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("day", "days_ago"), [("today", 0), ("yesterday", 1), ("earlier", 9), ("", 9)])
def test_a_day_prevails_over_a_date_that_it_hides(browser, units, form, day, days_ago):
    browser().post(form, {"narrative": "A fall", "day": day, "occurred_on": today() - timedelta(days=9)})
    assert Report.objects.get().occurred_on == today() - timedelta(days=days_ago)


def test_no_day_is_made_up(browser, units):
    send(browser())
    assert Report.objects.get().occurred_on is None


def test_every_harm_level_is_defined_from_the_start(browser, units):
    page = browser().text("/report/")
    for level in STANDARD_SCALES.harm.values():
        assert f'{level.name} <small class="d-block">{level.meaning}' in page
        assert level.meaning


@pytest.mark.parametrize("form", FORMS)
def test_a_bad_photo_costs_neither_the_report_nor_the_good_photo(browser, units, form):
    too_large = upload(bytes(15_000_001))
    answers = {"narrative": "See the photos", "photos": [upload(photo()), upload(b"<svg>"), too_large]}
    receipt = browser().post(form, answers, follow=True)

    assert code_in(receipt)
    assert "Photo 2: That is not a readable photo or PDF" in receipt.text
    assert "Photo 3: The file is over 15 MB" in receipt.text
    assert Attachment.objects.get().report == Report.objects.get()


def test_slow_photos_do_not_keep_the_report_from_being_stored(browser, units, monkeypatch):
    seconds = count(step=20)
    monkeypatch.setattr("pse_reporting.web.report.photos.monotonic", lambda: next(seconds))
    receipt = send(browser(), photos=[upload(photo()) for _ in range(3)])
    assert "no time for photo 2 or any after it" in receipt.text
    assert Attachment.objects.get().report == Report.objects.get()


def test_a_report_is_filed_though_no_converter_can_be_started(browser, units, monkeypatch):
    monkeypatch.setattr("sys.executable", "/no/such/python")
    receipt = send(browser(), photos=upload(photo()))
    assert code_in(receipt)
    assert "Photo 1: The server is busy" in receipt.text


def test_an_anonymous_photo_leaves_no_trace_and_is_kept_once(browser, cast):
    nurse = browser(cast.nurse)
    fields = nurse.hidden_fields("/report/")
    entries = Entry.objects.count()

    codes = {code_in(send(nurse, fields, identity="anonymous", photos=upload(photo()))) for _ in range(2)}

    attachment = Attachment.objects.get()
    assert len(codes) == 1
    assert attachment.added_by is None
    assert b"Jane" not in bytes(attachment.data)
    assert Entry.objects.count() == entries


def test_a_pdf_that_is_sent_twice_is_the_same_report(browser, units):
    pdf = io.BytesIO()
    Image.new("RGB", (40, 20)).save(pdf, "PDF")
    client = browser()
    fields = client.hidden_fields("/report/")
    codes = {code_in(send(client, fields, photos=upload(pdf.getvalue()))) for _ in range(2)}
    assert len(codes) == 1


def test_a_photo_that_is_added_to_a_second_try_is_not_lost_in_silence(browser, units):
    client = browser()
    fields = client.hidden_fields("/report/")
    send(client, fields)
    assert "An earlier version did arrive" in send(client, fields, photos=upload(photo())).text


def test_a_refused_form_keeps_no_photo_and_asks_for_it_again(browser, units):
    refused = send(browser(), narrative="", photos=upload(photo()))
    assert "Choose your photos again" in refused.text
    assert not Attachment.objects.exists()


def test_a_posters_code_opens_the_form_on_its_unit(browser, cast, units):
    Installation.objects.update_or_create(pk=1, defaults={"address": "https://safety.example.org"})
    path = f"/report/?unit={units.alder.pk}"
    code = segno.make_qr(f"https://safety.example.org{path}", error="m")

    poster = browser(cast.admin).get(f"/units/posters/{units.alder.pk}/").context["posters"][0]

    assert poster.qr_code == code.svg_data_uri(light="white", omitsize=True)
    form = browser().text(path)
    assert chosen_units(form) == [units.alder.pk]
    for other_form in re.findall(r'href="(/report/[^"]*unit=[^"]*)"', form):
        assert chosen_units(browser().text(other_form.replace("&amp;", "&"))) == [units.alder.pk]


def test_a_closed_unit_has_no_poster_and_its_old_one_still_opens_the_form(browser, cast, units):
    Unit.objects.filter(pk=units.alder.pk).update(is_open=False)
    admin = browser(cast.admin)

    assert admin.get(f"/units/posters/{units.alder.pk}/").status_code == 404
    assert units.alder.name not in admin.text(f"/units/posters/sites/{units.alder.site_id}/")
    for unit in (units.alder.pk, "x", "9" * 30):
        assert chosen_units(browser().text(f"/report/?unit={unit}")) == []


def test_a_poster_warns_until_the_servers_address_is_set(browser, cast, units):
    assert "phones may not reach" in browser(cast.admin).text(f"/units/posters/{units.alder.pk}/")
