"""Trends and Compare: charts of any events over time, by term and by unit, and what sets them apart."""
