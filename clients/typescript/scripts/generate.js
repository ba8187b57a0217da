// Writes all that follows from schema/openapi.json: the types, the routes, and the bundle that the table loads.
// With --check it writes nothing, and fails if a file is out of date.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import openapiTS, { astToString } from "openapi-typescript";

const HEADER = "// Generated from schema/openapi.json by `make schema`. Do not edit.\n";
const VENDOR = "../../service/piggery_service/web/vendor/piggery-client";
const document = JSON.parse(readFileSync("../../schema/openapi.json", "utf8"));

function write(path, text) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date: run \`make schema\`.`);
    process.exitCode = 1;
  }
}

/** The name of the schema that a successful answer has, or that each message of a stream has. */
function answerOf({ responses }) {
  const { content } = Object.entries(responses).find(([status]) => status.startsWith("2"))[1];
  const message = content?.["text/event-stream"]?.schema.properties.data.contentSchema;
  const name = (message ?? content?.["application/json"]?.schema)?.$ref?.split("/").pop();
  return { name, streams: Boolean(message) };
}

/** What the client must know of an operation at run time. `Route` in src/http.ts explains the fields. */
function routeOf({ method, path, parameters = [], security = [], ...operation }) {
  const query = parameters.filter((parameter) => parameter.in === "query").map(({ name }) => name);
  const { name, streams } = answerOf(operation);
  const answerFields = document.components.schemas[name]?.properties ?? {};
  const forOperator = security.some((scheme) => scheme.operatorKey);
  return {
    method: method.toUpperCase(),
    path,
    query: query.length ? query : undefined,
    keyed: parameters.some(({ name }) => name === "Idempotency-Key") || undefined,
    signsIn: ("player" in answerFields && "token" in answerFields && !forOperator) || undefined,
    streams: streams || undefined,
  };
}

const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);
const routes = operations.map((one) => `  ${one.operationId}: ${JSON.stringify(routeOf(one))},`);
const messages = operations
  .filter((one) => answerOf(one).streams)
  .map((one) => `  ${one.operationId}: "${answerOf(one).name}";`);

write(
  "src/generated/schema.ts",
  HEADER + astToString(await openapiTS(document, { defaultNonNullable: false })),
);
write(
  "src/generated/routes.ts",
  `${HEADER}export const routes = {\n${routes.join("\n")}\n} as const;\n
export interface StreamMessages {\n${messages.join("\n")}\n}\n`,
);

const bundle = { entryPoints: ["src/index.ts"], bundle: true, minify: true, format: "esm", target: "es2022" };
write(`${VENDOR}/piggery-client.min.js`, buildSync({ ...bundle, write: false }).outputFiles[0].text);
write(
  `${VENDOR}/eventsource-parser.LICENSE`,
  readFileSync("node_modules/eventsource-parser/LICENSE", "utf8"),
);
