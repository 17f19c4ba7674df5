from playwright.sync_api import expect

from sheets.models import User
from tests.conftest import PASSWORD


def test_sign_up_rename_make_a_token_sign_out_and_in_again(phone, axe):
    page = phone()
    page.goto("/account/")
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Name").fill("Mira")
    page.get_by_label("Password").fill("short")
    page.get_by_role("button", name="Create an account").click()
    expect(page.get_by_role("alert")).to_contain_text("too short")
    axe(page)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create an account").click()

    page.get_by_label("Name", exact=True).fill("Mira the Bold")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".toast")).to_contain_text("Saved")
    assert User.objects.get().name == "Mira the Bold"
    page.get_by_role("link", name="Make a token").click()
    page.get_by_label("What is it for?").fill("Bot")
    page.get_by_role("button", name="Make a token").click()
    expect(page.get_by_label("Token")).not_to_be_empty()
    page.get_by_role("link", name="Back to your account").click()
    expect(page.get_by_role("button", name="Revoke Bot")).to_be_visible()
    axe(page)

    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Name").fill("mira")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("link", name="Mira the Bold")).to_be_attached()


def test_a_guest_is_warned_before_signing_out(phone, axe):
    page = phone(User.objects.create_guest("Sam"), color_scheme="light")
    page.goto("/account/")
    axe(page)
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("link", name="Add a password first").click()
    expect(page.get_by_label("Name")).to_have_value("Sam")
