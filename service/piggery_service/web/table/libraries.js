// The libraries come as plain scripts (see index.html), so that nothing has to be built.
export const html = htm.bind(preact.h);
export const { render } = preact;
export const { useEffect, useLayoutEffect, useRef, useState } = preactHooks;
export const { createClient } = graphqlWs;
