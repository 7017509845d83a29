"""The page of cards in a browser: restarts, errors, search and the enlarged card."""

import re

from playwright.sync_api import expect

from tests.jobs.preview.previews import (
    BOXES,
    TWELVE,
    enlarge,
    expect_loaded,
    names,
    sources,
)


def expect_enlarged(page, name, place):
    expect(page.locator("#zoomed")).to_have_text(name)
    expect(page.locator("#position")).to_contain_text(f"{place + 1} of ")
    expect(page.locator("#large")).to_have_attribute("src", f"{sources(page)[place]}?bleed")


def test_pictures_that_were_scrolled_to_while_the_server_was_away_come_when_it_is_back(site):
    # So long a page that the browser has not yet asked for its last picture.
    page = site.open(*["Oak"] * 40, width=280)
    site.stop()
    expect(page.locator("#stopped")).to_be_in_viewport()
    last = page.get_by_alt_text("The back")
    last.scroll_into_view_if_needed()
    expect(last).to_have_js_property("complete", True)
    expect(last).to_have_js_property("naturalWidth", 0)
    site.start()
    expect_loaded(last)
    expect(page.locator("#stopped")).to_be_hidden()


def test_a_tab_that_was_hidden_through_a_restart_shows_the_new_deck(site):
    page = site.open("Oak")
    # Headless Chromium never hides a tab.
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    # This ends the request that was open, so the tab never sees the server stop.
    site.save("Elm")
    site.stop()
    site.write("Ash")
    site.start()
    # The new server has now drawn the deck as often as the old one had.
    site.live.refresh()
    expect(names(page)).to_have_text(["Elm"])
    expect(page.locator("#stopped")).to_be_hidden()
    page.evaluate(hide, False)
    expect(names(page)).to_have_text(["Ash"])


def test_an_error_is_in_view_on_a_narrow_or_scrolled_page_and_over_an_enlarged_card(site):
    page = site.open(*TWELVE, width=360)
    page.get_by_alt_text("Card 7").scroll_into_view_if_needed()
    site.save(*TWELVE, {"name": "Odd", "copies": "many"})
    banner = page.locator("#stale")
    for width, enlarged in ((360, False), (1200, False), (1200, True), (360, True)):
        page.set_viewport_size({"width": width, "height": 700})
        if enlarged and width == 1200:
            enlarge(page, "Card 7")
        assert page.evaluate("scrollY") > 0
        expect(banner).to_contain_text("many")
        expect(banner).to_be_in_viewport(ratio=0.99)
        # This fails if anything covers it.
        banner.click(trial=True)
    site.save(*TWELVE)
    expect(banner).to_be_hidden()


def test_the_error_that_stops_the_drawing_comes_before_all_other_findings(site):
    others = [
        {"name": "Oak", "art": "lost.png"},
        *(each for name in TWELVE[:6] for each in (name, name.upper())),
    ]
    page = site.open(*others)
    assert page.locator(".finding.warning").count() >= 6
    expect(page.locator(".finding").first).to_contain_text("missing-art")
    page.locator("#findings").evaluate("list => list.scrollTop = list.scrollHeight")
    site.save(*others, {"name": "Odd", "copies": "many"})
    expect(page.locator(".finding").first).to_contain_text("many")
    expect(page.locator(".finding").first).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#stale")).to_contain_text("many")


def test_an_enlarged_card_is_followed_when_it_is_renamed_duplicated_or_moved(site):
    page = site.open("Ash", "Elm", "Oak")
    enlarge(page, "Elm")
    site.save("Ash", "Yew", "Oak")
    expect_enlarged(page, "Yew", 1)
    site.save("Fir", "Ash", "Bay", "Oak")
    expect_enlarged(page, "Bay", 2)
    site.save("Fir", "Ash", "Bay", "Bay", "Oak")
    page.get_by_label("Next").click()
    site.save("Fir", "Ash", "Bay", {"name": "Bay", "text": "The second."}, "Oak")
    expect_enlarged(page, "Bay", 3)
    assert sources(page)[2] != sources(page)[3]
    site.save("Ash", "Bay", "Oak")
    expect_enlarged(page, "Bay", 1)
    site.save("Ash", "Oak")
    expect(page.locator("#position")).to_have_text("2 of 3")
    expect_loaded(page.locator("#large"))


def test_an_enlarged_card_that_is_cut_and_pasted_is_returned_to(site):
    page = site.open("Ash", "Elm", "Oak")
    enlarge(page, "Elm")
    site.save("Ash", "Oak")
    expect_enlarged(page, "Oak", 1)
    site.save("Ash", "Oak", "Elm")
    expect_enlarged(page, "Elm", 2)


def test_an_enlarged_back_is_followed_when_a_duplicate_comes_to_share_it(site):
    elm = {"name": "Elm", "back": "Tall"}
    page = site.open(elm, "Oak")
    enlarge(page, "Back of Elm")
    site.save(elm, {**elm, "name": "Elm 2"}, "Oak")
    expect(page.locator("#zoomed")).to_have_text("Back of Elm and others")


def test_an_error_on_a_back_marks_the_back(site):
    page = site.open({"name": "Elm", "back": "word " * 600}, "Oak")
    expect(page.locator("figure.error figcaption span")).to_have_text(["Back of Elm"])


def test_an_enlarged_card_has_close_next_and_previous_which_keep_to_the_search(site):
    page = site.open("Red Ash", "Elm", "Red Oak", "Red Yew")
    page.get_by_label("Search the cards").fill("red")
    enlarge(page, "Red Ash")
    for act, name in (
        (page.get_by_label("Next").click, "Red Oak"),
        (lambda: page.keyboard.press("ArrowRight"), "Red Yew"),
        (page.get_by_label("Next").click, "Red Ash"),
        (page.get_by_label("Previous").click, "Red Yew"),
        (lambda: page.keyboard.press("ArrowLeft"), "Red Oak"),
    ):
        act()
        expect(page.locator("#zoomed")).to_have_text(name)
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#zoom")).to_be_hidden()
    expect(page.get_by_role("button", name="Red Oak")).to_be_focused()


def test_search_finds_the_words_that_are_printed_on_a_card_or_its_back(site):
    fixed = {"text": "Limited edition", "when": "text", "x": "5mm", "y": "75mm", "height": "8mm"}
    behind = {"boxes": [{"text": "Treasure", "x": "5mm", "y": "5mm", "height": "8mm"}]}
    page = site.open(
        {"name": "Ash", "text": "Fire**proof**: −1."},
        {"name": "Elm", "back": "The Nile"},
        {"name": "Oak", "layout": "ornate", "might": 2},
        {"name": "Yew", "back": "behind"},
        layouts={"mine": {"boxes": [*BOXES, fixed]}, "behind": behind},
        fields={"might": "integer"},
        labels={"might": "Vigour"},
    )
    for words, name in (
        ("limited edition", "Ash"),
        ("fireproof -1", "Ash"),
        ("nile", "Elm"),
        ("vigour", "Oak"),
        ("treasure", "Yew"),
    ):
        page.get_by_label("Search the cards").fill(words)
        expect(names(page)).to_have_text([name])
    expect(page.locator(".back:visible figcaption")).to_have_text(["Back of Yew"])
    page.get_by_label("Search the cards").fill("font-size")
    expect(page.locator("#shown")).to_have_text("No card matches.")


def test_cards_with_no_copies_are_named(site):
    page = site.open("Ash", "Elm")
    site.save("Ash", {"name": "<i>Elm</i>", "copies": 0})
    expect(page.locator("#absent")).to_have_text(
        "1 design with no copies is not shown or printed: <i>Elm</i>."
    )
    site.save({"name": "Ash", "copies": 0})
    expect(page.locator("#stale")).to_contain_text("Every card has 0 copies.")
    site.save("Ash", "Elm")
    expect(page.locator("#absent")).to_have_text("")


def test_the_page_says_which_cards_it_has_in_view(site):
    page = site.open(*TWELVE, width=360)
    with page.expect_response(re.compile(r"/in-view/.*11,12$")):
        page.get_by_alt_text("The back").scroll_into_view_if_needed()
    assert 0 not in site.live.in_view
    with page.expect_response(re.compile(r"/in-view/11$")):
        enlarge(page, "Card 11")


def test_components_are_shown_apart_and_by_size_each_with_its_back(site):
    components = {"<i>Coins": {"where": {"type": "coin"}, "card_size": "30x30mm", "back": "Coin"}}
    penny, crown = ({"name": name, "type": "coin"} for name in ("Penny", "Crown"))
    page = site.open(
        "Ash", penny, "Elm", crown, components=components, types=["material", "coin"], width=1400
    )
    expect(page.locator("figcaption span")).to_have_text(
        ["Ash", "Elm", "The back", "Penny", "Crown", "Back of <i>Coins"]
    )
    headings = "all => all.map((figure) => getComputedStyle(figure, '::before').content)"
    shown = page.locator("figure:visible")
    cards, coins = '"Cards · 2.5 × 3.5 in"', '"<i>Coins · 30 × 30 mm"'
    assert shown.evaluate_all(headings) == [cards, "none", "none", coins, "none", "none"]
    ash, coin = (page.get_by_alt_text(name).bounding_box() for name in ("Ash", "Penny"))
    assert coin["y"] > ash["y"] + ash["height"] and coin["width"] < ash["width"] * 0.6
    page.get_by_label("Search the cards").fill("crown")
    assert shown.evaluate_all(headings) == [coins]


def test_a_decks_words_stay_text_everywhere_on_the_page(site):
    words = """"'></script><img id="stray">"""
    layouts = {"mine": {"boxes": [{**BOXES[1], "name": words}]}}
    page = site.open("Ash")
    site.save({"name": words, "art": f"{words}.png"}, name=words, layouts=layouts, labels={"material": words})
    for _ in ("swapped in", "loaded"):
        enlarge(page, words)
        for part in ("h1", "#counts", "#error", "#own-findings", "#boxes"):
            expect(page.locator(part)).to_contain_text(words)
        expect(page.locator("#stray")).to_have_count(0)
        page.reload()
