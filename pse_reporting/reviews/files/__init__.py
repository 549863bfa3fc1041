"""Photos and PDFs that are attached to reviews, and to corrective actions as their evidence."""
