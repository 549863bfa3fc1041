"""Limits on size and rate. Those on files and taxonomies are in `ontology`; docs/security.md lists all."""

# Requests
TEXT_LENGTH = 50_000
NAME_LENGTH = 200
REQUEST_BYTES = 5_000_000
UPLOAD_BYTES = 250_000_000  # up to here the product explains a refusal; past it the web server refuses
FIELDS_A_REQUEST = 5_000
LARGEST_ID = 2**62
CHOICES_A_FIELD = 1_000
ITEMS_A_LIST = 200  # in the API, for a list that has no limit of its own; each item can cost a query

# Events, searches, lessons, reviews and studies
TERMS_AN_EVENT = 100
MATCHES_A_SEARCH = 1_000
SEARCH_WORDS = 20
LINKS_A_LESSON = 20
LINK_LENGTH = 2_048
SEARCH_LENGTH = 2_000
QUERIES_A_STUDY = 20
PAIRS_A_STUDY = 1_000
EVENTS_A_REVIEW = 200
FAMILY_QUESTIONS_A_REVIEW = 50
NOTES_A_REVIEW = 20
EVENTS_AN_OUTSIDE_EXPORT = 200
CROSS_REFERENCES_AN_EVENT = 50
COMMENTARY_LENGTH = 10_000
SUMMARY_LENGTH = 2_000
MESSAGES_A_REPORT = 200
ANSWER_LENGTH = 500

# Searching for a review's precedents. Its events are alike, so more would find much the same.
EVENTS_SEARCHED_FROM = 3

# Libraries, shared lessons and safety alerts
LIBRARIES = 50
CASES_A_LIBRARY = 100_000
CREDIT_LENGTH = 1_000  # of a library's source, and of its terms of use
SHARED_LESSONS_BYTES = 20_000_000
NAMES_AN_ALERT = 20

# Redaction
PHRASES_A_REDACTION = 50
OCCURRENCES_A_PAGE = 1_000
OTHER_EVENTS_A_REDACTION = 50

# Attachments
ATTACHMENT_BYTES = 15_000_000
ATTACHMENTS_A_REPORT = 10
FILES_A_REVIEW_OR_ACTION = 20
JPEG_PIXELS = 110_000_000  # only a JPEG can be scaled down while it is decoded
PROGRESSIVE_JPEG_PIXELS = 65_000_000  # this kind is held whole until its last pass
HEIC_PIXELS = 50_000_000
OTHER_PHOTO_PIXELS = 25_000_000
PDF_PAGES = 50
REDRAWN_PDF_BYTES = 40_000_000
CONVERSION_SECONDS = 20
CONVERSION_BYTES = 700_000_000
CONVERSIONS_AT_ONCE = 2

# Imports
IMPORT_ROWS = 2_000_000
IMPORT_COLUMNS = 1_000
HEADING_LENGTH = 1_000
KEPT_TEXT_A_ROW = 200_000
IMPORT_PROBLEMS = 5_000  # the check stops after this many
NEW_TERMS_AN_IMPORT = 5_000
BED_DAYS_A_MONTH = 1_000_000

# Missing terms
EVENTS_GROUPED = 2_000  # The time grows with its square.
EVENTS_CHECKED_FOR_A_TERM = 3_000
EVENTS_A_RETAGGING = 200
EVENTS_A_BRIEFING = 200
ACTIONS_A_PACK_LIST = 200

# A 500-bed hospital files about thirty reports a day, often all from one address.
FILINGS_AN_HOUR = 600
HINTS_AN_HOUR = 30_000  # a long text counts once for each thousand characters
RECEIPT_TRIES_AN_HOUR = 3_000

# Signing in, and opening receipts
SIGN_IN_WINDOW_SECONDS = 15 * 60
SIGN_IN_FAILURES_AT_ONE_ADDRESS = 10
SIGN_IN_FAILURES_ANYWHERE = 50
SESSION_HOURS = 12
TOKEN_DAYS = 365
RECEIPT_SECONDS = 30 * 60
OPEN_RECEIPTS = 5
