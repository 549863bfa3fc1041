"""PSE Reporting: hospital staff report patient safety events, and learn from earlier ones."""
