"""A lesson that identifies no one, and model-written words that would."""

CLEAN = {"title": "Low beds", "what_happened": "People fell.", "what_helped": "A low bed."}
NAMING = "Report on Mr John Smith MRN 4481923"
ADDRESS = "https://policies.example.org/falls/low-beds.pdf"
