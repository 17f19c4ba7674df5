"""Printing, and the way back from paper."""

from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.factories import do, make_campaign, make_character


def test_the_print_form_asks_for_what_was_chosen(phone, player):
    page = phone(player)
    page.goto(f"/characters/{make_character(player).pk}/manage/")
    form = page.locator("#print-form")
    form.get_by_text("Letter").click()
    form.get_by_label("Crystals").check()
    with page.context.expect_event("response", lambda answer: "/pdf/" in answer.url) as sent:
        form.get_by_role("button", name="Open the PDF").click()
    assert sent.value.url.endswith("?pages=sheet&pages=crystals&paper=letter&ink=colour")
    assert sent.value.headers["content-type"] == "application/pdf"


def test_anyone_finds_the_blank_sheets(phone, axe):
    page = phone()
    page.goto("/")
    page.get_by_role("link", name="Blank sheets to print").click()
    axe(page)
    with page.context.expect_event("response", lambda answer: "ally.pdf" in answer.url) as sent:
        page.get_by_role("button", name="Ally sheet").click()
    assert sent.value.ok


def test_the_gm_finds_the_campaigns_pages(laptop, axe, gm):
    page = laptop(gm)
    page.goto(f"/campaigns/{make_campaign(gm).pk}/settings/")
    expect(page.get_by_role("button", name="Open the party’s PDF")).to_be_visible()
    page.get_by_role("link", name="Scenarios, cards and blanks").click()
    expect(page.get_by_role("heading", name="Monster cards")).to_be_visible()
    axe(page)


def test_pencil_totals_reach_the_sheet(phone, axe, client_for, player):
    mira = make_character(player)
    pdf = PdfReader(BytesIO(client_for(player).get(f"/characters/{mira.pk}/pdf/").content))
    link = pdf.pages[0]["/Annots"][0]["/A"]["/URI"]
    do(player, mira, "adjust", pool="bux", by=10)
    page = phone(player)
    page.goto(link[link.index("/characters/") :])
    axe(page)
    page.get_by_label("HP", exact=True).fill("99")
    page.get_by_label("Bux").fill("4")
    page.get_by_text("Poison").click()
    page.get_by_role("button", name="Enter the changes").click()
    expect(page.locator(".refusal")).to_contain_text("20")
    page.get_by_label("HP", exact=True).fill("12")
    page.get_by_role("button", name="Enter the changes").click()
    expect(page.get_by_text("Mira has caught up with the paper.").first).to_be_visible()
    mira.refresh_from_db()
    assert (mira.hp, mira.bux) == (12, 14)


def test_the_browsers_own_print_is_dark_ink_on_white(laptop, player):
    page = laptop(player, color_scheme="dark")
    mira = make_character(player, None, "knight/*", skills={"melee": 3}, statuses=("poison",))
    page.goto(f"/characters/{mira.pk}/")
    page.emulate_media(media="print")
    expect(page.get_by_role("heading", name="Mira")).to_have_css("color", "rgb(19, 27, 69)")
    expect(page.locator(".site-header")).to_be_hidden()
    (paper,) = PdfReader(BytesIO(page.pdf())).pages
    for phrase in ("Mira", "Melee", "+3", "Poison", "Short Sword", "d8"):
        assert phrase in paper.extract_text()
