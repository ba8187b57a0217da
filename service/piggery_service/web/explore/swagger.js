import { recall, remember } from "./remembered.js";

const START = { name: "first steps", description: "Execute these from top to bottom to play a game." };
const FIRST_STEPS = ["createPlayer", "games", "createMatch", "match", "play", "updates", "matchUpdates"];
const GROUPS = ["matches", "players", "games", "operator"];
const LISTEN_MS = 2000;
const NOTE = `: This stream never ends, and Swagger UI shows an answer only once it has.
: Below is what came in the first ${LISTEN_MS / 1000} seconds. To keep following, run the curl command above with -N.

`;

/** As `fetch`, except that an event stream is cut short, with a note that says so. */
async function fetchToTheEnd(url, request) {
  const response = await fetch(url, request);
  if (!response.headers.get("Content-Type")?.startsWith("text/event-stream")) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  setTimeout(() => reader.cancel(), LISTEN_MS);
  let text = NOTE;
  for (let part; !(part = await reader.read()).done;) text += part.value;
  return new Response(text, response);
}

/** Whatever is typed into "Authorize", or logged out of there, is remembered as well. */
const keepToken = () => ({
  statePlugins: {
    auth: {
      wrapActions: {
        authorize: (authorize) => (schemes) => {
          if (schemes.token) remember("token", schemes.token.value);
          return authorize(schemes);
        },
        logout: (logout) => (names) => {
          if (names.includes("token")) remember("token", null);
          return logout(names);
        },
      },
    },
  },
});

function useToken(token) {
  if (!token) return;
  remember("token", token);
  swagger.preauthorizeApiKey("token", token);
}

/** The document, with a newcomer's operations in a group of their own on top, and the operator's last. */
async function inReadingOrder(url) {
  const spec = await (await fetch(url)).json();
  for (const operation of Object.values(spec.paths).flatMap(Object.values)) {
    if (FIRST_STEPS.includes(operation.operationId)) operation.tags = [START.name];
  }
  return { ...spec, tags: [START, ...GROUPS.map((name) => ({ name }))] };
}

// Other operations go by their paths, so that those about one thing stand together.
function compare(one, other) {
  const step = (route) => FIRST_STEPS.indexOf(route.getIn(["operation", "operationId"]));
  return step(one) - step(other) || one.get("path").localeCompare(other.get("path"), "en");
}

const swagger = SwaggerUIBundle({
  spec: await inReadingOrder("/openapi.json"),
  operationsSorter: compare,
  dom_id: "#swagger",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1, // Each operation shows its own, and the whole list is slow to draw.
  validatorUrl: null, // The default is another host.
  plugins: [keepToken],
  requestInterceptor: (request) => Object.assign(request, { userFetch: fetchToTheEnd }),
  // A new player's token is used at once, which saves copying it into "Authorize".
  responseInterceptor(response) {
    if (response.body?.player) useToken(response.body.token);
    return response;
  },
  onComplete: () => useToken(recall("token")),
});
