// Compiles the package twice: as ES modules, and as CommonJS, which jest needs.
// `npm run lint` checks the types.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import ts from "typescript";

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
const sources = readdirSync("src", { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => `src/${name}`);
const FORMATS = [
  { outDir: "dist/esm", module: ts.ModuleKind.ES2022, type: "module" },
  { outDir: "dist/cjs", module: ts.ModuleKind.CommonJS, type: "commonjs" },
];

rmSync("dist", { recursive: true, force: true });
for (const { type, ...format } of FORMATS) {
  const settings = { ...options, ...format, moduleResolution: ts.ModuleResolutionKind.Node10, noCheck: true };
  const { diagnostics } = ts.createProgram(sources, settings).emit();
  if (diagnostics.length) throw new Error(ts.flattenDiagnosticMessageText(diagnostics[0].messageText, "\n"));
  writeFileSync(`${format.outDir}/package.json`, JSON.stringify({ type, sideEffects: false }));
}
