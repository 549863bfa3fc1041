"""“Sign in” and “Sign out”, with a local account or through the hospital's directory."""
