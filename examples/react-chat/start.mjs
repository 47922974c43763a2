// Publishes the surface in formwright.yaml as the package `acme`, unpacks it into node_modules, and serves the chat.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

// In a checkout of Formwright, scripts/run.py installs the command on first use.
const isInstalled = spawnSync("formwright", ["--version"]).status === 0;
const [program, ...prefix] = isInstalled ? ["formwright"] : ["python3", "../../scripts/run.py"];
for (const directory of ["dist", "node_modules/acme"]) rmSync(directory, { recursive: true, force: true });
execFileSync(program, [...prefix, "publish", "--to", "dist"], { stdio: "inherit" });
mkdirSync("node_modules/acme", { recursive: true });
execFileSync("tar", ["-xzf", "dist/acme/1.0.0/acme-1.0.0.tgz", "-C", "node_modules/acme", "--strip-components=1"]);

const bundler = await context({
  absWorkingDir: process.cwd(),
  entryPoints: ["src/main.jsx", "src/index.html"],
  loader: { ".html": "copy" },
  bundle: true,
  format: "esm",
  jsx: "automatic",
  outdir: "dist/site",
  write: false,
});
const { port } = await bundler.serve({ host: "127.0.0.1", port: Number(process.env.PORT ?? 5173) });
console.log(`Open http://127.0.0.1:${port}/index.html`);
