"""Each stored event that says anything of a person gets that person, in one statement."""

from django.db import migrations

FIRST_PEOPLE = """
    INSERT INTO events_person (
        event_id, role, reference, age_band, sex, physical_harm, psychological_harm, unaccepted_harm
    )
    SELECT
        event.id,
        CASE WHEN event.affected = 'nobody' THEN '' ELSE event.affected END,
        CASE WHEN event.affected IN ('staff', 'visitor') THEN '' ELSE report.patient_reference END,
        '',
        '',
        COALESCE(event.own_harm, event.harm),
        '',
        event.unaccepted_harm
    FROM events_event event
    JOIN events_report report ON report.event_id = event.id
    WHERE report.patient_reference <> ''
        OR event.affected IN ('patient', 'staff', 'visitor')
        OR event.unaccepted_harm <> ''
        OR COALESCE(event.own_harm, event.harm) IN ('mild', 'moderate', 'severe', 'death')
        OR (event.affected = '' AND COALESCE(event.own_harm, event.harm) <> '')
    ORDER BY event.id
"""


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0007_people"),
        ("reviews", "0003_unseen_work"),  # It finds the lower grades that wait for an officer.
    ]

    operations = [migrations.RunSQL(FIRST_PEOPLE, reverse_sql="DELETE FROM events_person")]
