"""What each role can ask of the audit log."""


def test_views_searches_and_exports_can_be_asked_for_within_each_role(cast, file, browser, api):
    event, manager = file(user=cast.nurse), browser(cast.manager)
    for path in (f"/events/{event.pk}/", "/events/?q=Okafor", "/events/export/"):
        manager.get(path)
    api(cast.manager).get(f"/api/v1/events/{event.pk}/")
    api(cast.manager).post("/api/v1/similar/", {"narrative": "Adeyemi"})
    officer, admin = browser(cast.officer), browser(cast.admin)
    assert "2 entries" in officer.text("/audit/", about=event.reference, did="Viewed", who="manager")
    assert "1 entry" in officer.text("/audit/", did="Exported")
    assert "0 entries" in browser(cast.south_officer).text("/audit/", about=event.reference)
    assert "filed" in officer.text("/audit/", did="Changed")
    assert "filed" not in admin.text("/audit/", did="Changed")
    assert "Okafor" not in admin.text("/audit/") + officer.text("/audit/")
    cast.officer.grants.update(site=None)
    assert all(word in officer.text("/audit/", did="Searched") for word in ("Okafor", "Adeyemi"))
