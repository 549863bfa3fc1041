"""Importing a file in the browser, from the upload to the undo."""

from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.exchange.imports.uploads import run_uploads
from pse_reporting.exchange.models import Upload


def typed_values(values_page, meanings):
    """What the page sends when each text in `meanings` is given its meaning."""
    typed = {}
    for group in values_page.context["groups"]:
        for value in group.values:
            if value.text in meanings:
                typed[f"value-{value.number}"] = meanings[value.text]
    return typed


def _chosen_roles(columns_page, new_axes):
    roles = {}
    for field, _samples in columns_page.context["previews"]:
        roles[field.name] = f"new:{field.label}" if field.label in new_axes else field.initial
    return roles


class BrowserImport:
    def __init__(self, client, text, name="log.csv", new_axes=(), meanings=None):
        """Uploads and checks the file. `new_axes` are the headings whose categories become terms."""
        self.client = client
        file = SimpleUploadedFile(name, text.encode())
        columns_page = client.post("/imports/", {"file": file}, follow=True)
        self.pk = columns_page.context["upload"].pk
        self.url = f"/imports/{self.pk}/"
        values_page = client.post(self.url + "columns/", _chosen_roles(columns_page, new_axes), follow=True)
        client.post(self.url + "values/", typed_values(values_page, meanings or {}))
        run_uploads()

    @property
    def upload(self):
        return Upload.objects.get(pk=self.pk)

    def page(self):
        return self.client.text(self.url)

    def run(self):
        assert self.upload.problems == []
        self.client.post(self.url, {"do": "import"})
        run_uploads()
        assert self.upload.state == "done", self.upload.problems
        return self

    def ask_to_undo(self):
        return self.client.post(self.url, {"do": "undo"})

    def agree_to(self, question):
        answer = self.client.post(self.url, {"do": "undo", "agreed_to": question.context["agreed_to"]})
        run_uploads()
        return answer

    def undo(self):
        self.agree_to(self.ask_to_undo())
        assert self.upload.state == "undone"
