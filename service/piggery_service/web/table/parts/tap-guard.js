// A button that has just appeared, moved or changed its meaning takes no tap, since the finger was
// aiming at whatever stood there before. `data-settling` makes it ignore pointers; keys still work.

const CONTROLS = "button, a[href]";
// The buttons that play a move or send a request.
const DEEDS = "button[data-code], button[aria-busy]";
const SETTLE_MS = 300;
const DOUBLE_TAP_MS = 400;
// Where the finger has just been, it is likely to come down again, so the wait there is longer.
const UNDER_FINGER_MS = 800;
const FINGER_MEMORY_MS = 2500;
const FINGER_RADIUS_PX = 20;

const lastSeen = new WeakMap();
const waits = new WeakMap();
let finger = { time: -Infinity };

function isUnderFinger({ left, right, top, bottom }) {
  const within = (value, low, high) => value > low - FINGER_RADIUS_PX && value < high + FINGER_RADIUS_PX;
  const recent = performance.now() - finger.time < FINGER_MEMORY_MS;
  return recent && within(finger.x, left, right) && within(finger.y, top, bottom);
}

/** Make a control ignore taps for `ms`, unless it already does so for longer. */
function settle(control, ms) {
  const until = performance.now() + ms;
  if (waits.get(control)?.until > until) return;
  control.dataset.settling = ms === UNDER_FINGER_MS ? "under-finger" : "";
  clearTimeout(waits.get(control)?.timer);
  waits.set(control, { until, timer: setTimeout(() => delete control.dataset.settling, ms) });
}

const meaningOf = (control) =>
  [control.disabled, control.dataset.code ?? control.href ?? control.textContent].join();

/** A third of its size is more than a press or a lifted card moves a button. */
function hasMoved(before, now) {
  const across = Math.abs(before.left + before.right - now.left - now.right) / 2;
  const down = Math.abs(before.top + before.bottom - now.top - now.bottom) / 2;
  return across > now.width / 3 || down > now.height / 3;
}

/** Note where every control is, and give those that have changed since the last look. */
function changedControls() {
  return [...document.querySelectorAll(CONTROLS)].filter((control) => {
    const before = lastSeen.get(control);
    const now = { box: control.getBoundingClientRect(), meaning: meaningOf(control) };
    lastSeen.set(control, now);
    return before?.meaning !== now.meaning || hasMoved(before.box, now.box);
  });
}

function settleChanged() {
  for (const control of changedControls()) {
    settle(control, isUnderFinger(lastSeen.get(control).box) ? UNDER_FINGER_MS : SETTLE_MS);
  }
}

function onTouch({ clientX, clientY }) {
  finger = { x: clientX, y: clientY, time: performance.now() };
}

/**
 * A double tap counts once, also where its first half closes a dialog and uncovers another button.
 * An ignored tap reaches no control, so it never lengthens a wait.
 */
function onClick({ target, detail: taps }) {
  if (!taps || !target.closest(CONTROLS)) return;
  for (const control of document.querySelectorAll(DEEDS)) {
    if (isUnderFinger(control.getBoundingClientRect())) settle(control, DOUBLE_TAP_MS);
  }
}

export function guardTaps() {
  const attributeFilter = ["class", "disabled", "data-code", "href"];
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter };
  new MutationObserver(settleChanged).observe(document.body, changes);
  addEventListener("pointerdown", onTouch, { capture: true });
  addEventListener("click", onClick, { capture: true });
  // What players move themselves doesn't surprise them.
  for (const type of ["scroll", "resize", "toggle", "animationend", "transitionend"]) {
    addEventListener(type, changedControls, { capture: true, passive: true });
  }
}
