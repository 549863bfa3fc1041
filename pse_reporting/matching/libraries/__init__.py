"""Libraries of other organisations' cases and lessons, which are matched but never counted."""
