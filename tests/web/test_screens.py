import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error

from tests.harness.processes import LONG
from tests.web.tour import MISFITS, tour
from tests.web.visitor import SCREENS, phone

# A running match has to fit exactly, so each is also measured on the smallest phones, either way up.
TIGHT = [{"width": width, "height": height} for width, height in ((320, 553), (667, 331), (568, 320))]
TOURS = {"narrowest-en": (phone(320, 640), "en")}
if LONG:
    TOURS |= {f"{size}-{locale}": (SCREENS[size], locale) for size in SCREENS for locale in ("en", "zh-TW")}


@pytest.mark.parametrize(("screen", "locale"), TOURS.values(), ids=TOURS)
def test_every_screen_passes_axe_fits_and_keeps_still(visit, controls, sandbox, screen, locale):
    visitor = visit(controls.url, screen=screen, locale=locale)
    visitor.page.add_init_script(Axe().axe_script)
    faults = {}
    for name in tour(visitor, controls, *map(sandbox.sign_up, ("W" * 40, "Bob"))):
        found = visitor.page.evaluate(
            "axe.run({ resultTypes: ['violations'], preload: false }).then((all) => all.violations)"
        )
        faults[name] = [f"{rule['id']}: {rule['nodes'][0]['html']}" for rule in found]
        tight = TIGHT if visitor.page.locator(".playing").count() else []
        for size in (*tight, screen["viewport"]):
            visitor.page.set_viewport_size(size)
            faults[name] += [f"at {size}, {misfit}" for misfit in visitor.page.evaluate(MISFITS)]
        if visitor.page.evaluate("document.getAnimations().length"):
            faults[name].append("moves, though reduced motion was asked for")
    assert not any(faults.values()), "\n".join(f"{name}: {one}" for name in faults for one in faults[name])


def test_the_policy_forbids_markup_from_text_and_is_watched_by_these_tests(visit):
    visitor = visit()
    visitor.page.goto("/")
    with pytest.raises(Error, match="TrustedHTML"):
        visitor.page.evaluate("document.body.innerHTML = '<b>bold</b>'")
    with visitor.page.expect_console_message():
        visitor.page.evaluate("document.body.setAttribute('style', 'color: red')")
    assert "Content Security Policy" in visitor.faults.pop()
    visitor.faults.clear()


def test_a_request_to_another_host_is_noticed_by_these_tests(visit, api):
    visitor = visit()
    visitor.page.goto("/healthz")
    # The second replica stands in for another host, and the request fails since CORS allows no such method.
    other = api.transport.urls[1]
    with visitor.page.expect_event("requestfailed"):
        visitor.page.evaluate("(url) => fetch(url, { method: 'ODD' }).catch(() => {})", other)
    assert f"asked {other}/" in visitor.faults
    # This page names no icon, so a full Chromium may yet report a missing /favicon.ico.
    visitor.page.close()
    visitor.faults.clear()
