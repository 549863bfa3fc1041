"""The addresses of the research pages."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route
from pse_reporting.web.studies import download_views, rating_views, views

pages = [
    route("research/", views.study_list, shows.NO_REPORTS, name="studies"),
    route("research/new/", views.new_study, shows.MANY_EVENTS, name="new-study"),
    route("research/term-pairs/", views.new_term_study, shows.NO_REPORTS, name="new-term-study"),
    route("research/<int:pk>/", views.study_page, shows.STUDY, name="study"),
    route("research/<int:pk>/rate/", rating_views.rate, shows.STUDY, name="rate"),
    route("research/<int:pk>/consensus/", views.consensus, shows.STUDY, name="consensus"),
    route("research/<int:pk>/results.csv", download_views.results_csv, shows.STUDY, name="study-results"),
    route("research/<int:pk>/ratings.csv", download_views.ratings_csv, shows.STUDY, name="study-ratings"),
]
