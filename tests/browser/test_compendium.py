from playwright.sync_api import expect


def test_a_filter_chosen_before_the_scripts_arrive_counts(phone, server):
    page, held = phone(), []
    page.route("**/htmx*.js", lambda route: held.append(route))
    page.goto("/compendium/monsters/?habitat=Cave", wait_until="commit")
    page.get_by_label("Type").select_option("Robotic")
    held.pop().continue_()
    expect(page.locator("#found h2")).to_have_text(["Cave Driller", "Spiderbot"])
