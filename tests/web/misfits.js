// What does not fit on the screen as it is now, in words. The tests of every browser run this.
() => {
  const found = [];
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility() && !one.closest(".unseen"));
  const box = (element) => element.getBoundingClientRect();
  const note = (what, element) => found.push(`${what}: ${element.textContent.trim() || element.ariaLabel}`);
  const within = (inner, outer) =>
    inner.left > outer.left - 1 &&
    inner.top > outer.top - 1 &&
    inner.right < outer.right + 1 &&
    inner.bottom < outer.bottom + 1;
  const overlap = (one, other) =>
    one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

  /** A box for each word, which is two boxes if the word is broken. Chinese may break anywhere. */
  function* words(element) {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
      if (text.parentElement.closest(".unseen")) continue;
      for (const { 0: word, index } of text.data.matchAll(/[A-Za-z]+|\S/g)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        yield [...range.getClientRects()].filter(({ width }) => width > 0);
      }
    }
  }
  // A line's box may be lower than its letters', so only the middle of those has to fit.
  const middle = ({ left, top, width, height }) => new DOMRect(left, top + height / 6, width, height / 1.5);
  function insideBorder(element) {
    const { left, top, width, height } = box(element);
    const border = element.clientTop;
    return new DOMRect(left + border, top + border, width - 2 * border, height - 2 * border);
  }

  const { scrollWidth, scrollHeight, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) found.push("wider than the screen");
  if (document.querySelector(".playing") && scrollHeight > innerHeight) found.push("taller than the screen");
  // The card that is held stands out of its bar on purpose.
  for (const button of all(".playing :is(.dock, .status) button:not([aria-pressed=true], dialog *)")) {
    if (!within(box(button), box(button.closest(".dock, .status")))) note("falls out of its bar", button);
  }
  for (const label of all(".button, .card, .shelf, .action, .dock p")) {
    // Players' names can be of any length, and are cut short.
    if (label.querySelector("bdi") || /W{20}/.test(label.textContent)) continue;
    const misfit = (boxes) => boxes.length > 1 || boxes.some((one) => !within(middle(one), insideBorder(label)));
    if ([...words(label)].some(misfit)) note("spills", label);
  }
  for (const name of all(".seat bdi")) {
    if (name.clientWidth < Math.min(name.scrollWidth, 36)) note("is too short to read", name);
  }
  for (const bubble of all(".bubble")) {
    for (const button of all(":is(button, a):not(dialog *)")) if (overlap(box(bubble), box(button))) note("is covered", button);
  }
  return found;
};
