import { EXAMPLES } from "./examples.js";

const { getOperationAST, parse } = GraphiQL.GraphQL;

// The newest token and match stand in for a header and a variable that are left out.
const latest = sessionStorage;

function fetcher({ query, operationName, variables }, options) {
  // Just after a change of tab, GraphiQL still names the last tab's operation.
  const chosen = getOperationAST(parse(query), operationName) ?? getOperationAST(parse(query));
  const name = chosen?.name?.value;
  const operation = { query, operationName: name, variables: { matchId: latest.matchId, ...variables } };
  const headers = new Headers(options.headers);
  // Reading the schema must work even when the token has expired.
  if (latest.token && !headers.has("Authorization") && name !== "IntrospectionQuery") {
    headers.set("Authorization", `Bearer ${latest.token}`);
  }
  return chosen?.operation === "subscription" ? subscribe(operation, headers) : post(operation, headers);
}

async function post(operation, headers) {
  headers.set("Content-Type", "application/json");
  const response = await fetch("/graphql", { method: "POST", headers, body: JSON.stringify(operation) });
  const answer = await response.json();
  const { createPlayer, createMatch } = answer.data ?? {};
  if (createPlayer?.token) latest.token = createPlayer.token;
  if (createMatch?.id) latest.matchId = createMatch.id;
  if (answer.errors?.[0].extensions?.code === "UNAUTHENTICATED") delete latest.token;
  return answer;
}

function subscribe(operation, headers) {
  const url = `${location.origin.replace("http", "ws")}/graphql`;
  const client = graphqlWs.createClient({ url, connectionParams: Object.fromEntries(headers) });
  return { subscribe: (sink) => ({ unsubscribe: client.subscribe(operation, sink) }) };
}

ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, { fetcher, defaultTabs: EXAMPLES.map((query) => ({ query })) }),
);
