"""Importing a file in the browser, from the upload to the undo."""

from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.exchange.imports.uploads import run_uploads
from pse_reporting.exchange.models import Upload


class BrowserImport:
    def __init__(self, client, text, name="log.csv", new_axes=(), meanings=None):
        """Uploads and checks the file. `new_axes` are the headings whose categories become terms."""
        self.client = client
        page = client.post("/imports/", {"file": SimpleUploadedFile(name, text.encode())}, follow=True)
        self.pk = page.context["upload"].pk
        self.url = f"/imports/{self.pk}/"
        roles = {
            field.name: f"new:{field.label}" if field.label in new_axes else field.initial
            for field, _ in page.context["previews"]
        }
        page = client.post(self.url + "columns/", roles, follow=True)
        values = {
            f"value-{number}": meanings[value.text]
            for *_, group in page.context["groups"]
            for number, value in group
            if value.text in (meanings or {})
        }
        client.post(self.url + "values/", values)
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
