"""Each stored event that says anything of a person gets that person, in one statement."""

from django.db import migrations

FIRST_PEOPLE = """
    INSERT INTO events_person (
        event_id, role, reference, age_band, sex, physical_harm, psychological_harm, unaccepted_harm
    )
    SELECT
        event.id,
        event.affected,
        report.patient_reference,
        '',
        '',
        COALESCE(event.own_harm, event.harm),
        '',
        event.unaccepted_harm
    FROM events_event event
    JOIN events_report report ON report.event_id = event.id
    WHERE event.affected <> 'nobody'
        AND (
            event.affected <> ''
            OR report.patient_reference <> ''
            OR COALESCE(event.own_harm, event.harm) <> ''
            OR event.unaccepted_harm <> ''
        )
    ORDER BY event.id
"""


class Migration(migrations.Migration):
    dependencies = [("events", "0007_people")]

    operations = [migrations.RunSQL(FIRST_PEOPLE, reverse_sql="DELETE FROM events_person")]
