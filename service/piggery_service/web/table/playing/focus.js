import { useLayoutEffect, useRef } from "../libraries.js";

/** Buttons come and go with the turn. When the focused one goes, the first that is left takes over. */
export function useKeptFocus() {
  const area = useRef();
  const used = useRef(false);
  useLayoutEffect(() => {
    const { activeElement, body } = document;
    if (!used.current || (activeElement !== body && !activeElement.disabled)) return;
    const next = area.current?.querySelector("button:enabled");
    next?.focus({ preventScroll: true });
    if (next?.matches(":focus-visible")) next.scrollIntoView({ block: "nearest" });
  });
  return { ref: area, onClickCapture: () => (used.current = true) };
}
