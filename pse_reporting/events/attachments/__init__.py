"""The photos and PDFs that are attached to reports."""
