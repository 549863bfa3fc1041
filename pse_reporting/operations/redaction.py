from pse_reporting.privacy.redaction import redact

__all__ = ["redact"]
