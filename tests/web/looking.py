"""What a test can tell about a screen by looking at it."""

import zxingcpp
from axe_playwright_python.sync_playwright import Axe

HOSTILE = "<img src=x onerror=alert(1)>WWWWWWWWWWWW"

_GREYS = """async (png) => {
  const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const greens = canvas.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 1);
  return [greens.join(), height, width];
}"""


def scan(page):
    """The text of the page's QR code, decoded from a photograph of it."""
    png = page.locator("svg.qr").screenshot()
    greys, *shape = page.evaluate(_GREYS, list(png))
    [code] = zxingcpp.read_barcodes(memoryview(bytes(map(int, greys.split(",")))).cast("B", shape))
    return code.text


def assert_usable(page):
    """The screen passes axe, and is no wider than the device."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
    assert [f"{rule['id']}: {rule['nodes'][0]['html']}" for rule in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
