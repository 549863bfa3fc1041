"""What each measure is called, and what it does, wherever someone chooses one."""

from similarity.measures import Measure

MEASURE_WORDS = {
    Measure.VS_WEIGHTED: ("Rare tags count most", "The usual choice. Sharing a rare tag says more."),
    Measure.VS: ("All tags count alike", "Sharing a common tag says as much as sharing a rare one."),
    Measure.NTO: ("Extra tags cost nothing", "A briefly tagged event can fully match a detailed one."),
    Measure.IC_BEST_MATCH: ("Nearest tags", "Each tag is compared with the other event's nearest one."),
    Measure.IC: ("Every pair of tags", "All pairs are averaged, so events with many tags score lower."),
}
