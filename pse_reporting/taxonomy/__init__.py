"""Terms: their axes, the curator's draft and releases, crosswalks, follow-up questions and the dictionary."""
