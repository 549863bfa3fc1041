"""Safety alerts from national bodies and makers, and the events here that are like them."""
