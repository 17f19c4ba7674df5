from playwright.sync_api import expect


def test_pages_come_over_plain_http_as_on_a_lan_and_survive_a_restart(phone, server, player):
    page = phone(player)
    page.goto("/healthz")
    assert not page.evaluate("window.isSecureContext")
    server.stop()
    server.start()
    page.reload()
    expect(page.locator("body")).to_have_text("ok")
