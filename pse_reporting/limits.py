"""Limits on size and rate. Those on files and taxonomies are in `ontology`; docs/security.md lists all."""

TEXT_LENGTH = 50_000
NAME_LENGTH = 200
REQUEST_BYTES = 5_000_000
TERMS_AN_EVENT = 100
MATCHES_A_SEARCH = 1_000
SEARCH_WORDS = 20
LINKS_A_LESSON = 20
SEARCH_LENGTH = 2_000
QUERIES_A_STUDY = 20
EVENTS_A_REVIEW = 200
MESSAGES_A_REPORT = 200
ANSWER_LENGTH = 500
ATTACHMENT_BYTES = 15_000_000
ATTACHMENT_PIXELS = 110_000_000
ATTACHMENTS_A_REPORT = 10
IMPORT_ROWS = 2_000_000
IMPORT_COLUMNS = 1_000
IMPORT_PROBLEMS = 5_000  # the check stops after this many
NEW_TERMS_AN_IMPORT = 5_000
PAIRS_A_STUDY = 1_000
UPLOAD_BYTES = 250_000_000  # up to here the product explains a refusal; past it the web server refuses

# A 500-bed hospital files about thirty reports a day, often all from one address.
FILINGS_AN_HOUR = 600
HINTS_AN_HOUR = 30_000  # a long text counts once for each thousand characters
RECEIPT_TRIES_AN_HOUR = 3_000
SIGN_IN_WINDOW_SECONDS = 15 * 60
SIGN_IN_FAILURES_AT_ONE_ADDRESS = 10
SIGN_IN_FAILURES_ANYWHERE = 50
RECEIPT_SECONDS = 30 * 60
