"""A closed study's results and ratings, as CSV files."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from ontology.tables import write_table
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.studies.actions import Table, export_random_labelings, export_ratings, export_results
from pse_reporting.studies.queries import closed_studies_run_by
from pse_reporting.web.shared.guards import needs


@needs(Permission.REVIEW)
def results_csv(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    study = get_object_or_404(closed_studies_run_by(user), pk=pk)
    if study.is_of_cases and "random" in request.GET:
        table = export_random_labelings(officer=user, study=study)
    else:
        table = export_results(officer=user, study=study)
    return _download(table, f"study-{study.pk}-results.csv")


@needs(Permission.REVIEW)
def ratings_csv(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    study = get_object_or_404(closed_studies_run_by(user), pk=pk)
    table = export_ratings(officer=user, study=study)
    return _download(table, f"study-{study.pk}-ratings.csv")


def _download(table: Table, file_name: str) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{file_name}"'
    write_table(response, table.columns, table.rows)
    return response
