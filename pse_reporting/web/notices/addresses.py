"""The address of each page that code below `web` can link to."""

from django.urls import reverse

from pse_reporting.notices.queries import Link, Page

_ROUTE_NAMES = {
    Page.AUDIT_LOG: "audit",
    Page.CLUSTER: "cluster",
    Page.CORRECTIVE_ACTION: "action",
    Page.EVENT: "event",
    Page.EVENT_LIST: "events",
    Page.FIRST_ADMINISTRATOR: "first-administrator",
    Page.IMPORT_ADDITIONS: "import-additions",
    Page.INBOX: "inbox",
    Page.LESSON: "lesson",
    Page.MISSING_TERMS: "other",
    Page.NOTICES: "notices",
    Page.OWN_REPORT: "my-report",
    Page.PROPOSE_A_TERM: "propose-term",
    Page.RATING: "rate",
    Page.RELEASES: "releases",
    Page.REVIEW: "review",
    Page.SAFETY_ALERT: "safety-alert",
    Page.TRIAGE: "triage",
    Page.UNIT_REQUEST: "unit-request",
}


def path_of(link: Link) -> str:
    """The setting `LINK_PATH_FUNCTION` names this function."""
    arguments = [] if link.id is None else [link.id]
    return reverse(_ROUTE_NAMES[link.page], args=arguments, query=link.query)
