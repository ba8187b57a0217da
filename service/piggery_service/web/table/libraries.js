// Preact and htm come as plain scripts (see index.html), so that nothing has to be built.
export * from "../vendor/piggery-client/piggery-client.min.js";
export const html = htm.bind(preact.h);
export const { render } = preact;
export const { useEffect, useLayoutEffect, useMemo, useRef, useState } = preactHooks;
