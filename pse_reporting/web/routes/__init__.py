"""Routes: the rules, teams and marked terms that an administrator sets, and the referrals of an event."""
