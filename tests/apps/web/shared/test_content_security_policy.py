"""Pages load nothing from elsewhere, and run no inline script."""


def test_pages_carry_a_strict_content_security_policy(browser):
    policy = browser().get("/report/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
