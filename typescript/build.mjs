// Exports Python's constants to generated/constants, and bundles typescript/src into generated/web.
// With --check, writes nothing and exits with status 1 if either is stale.

import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { minify } from "terser";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PYTHON = join(ROOT, ".venv", process.platform === "win32" ? "Scripts" : "bin", "python");
const HEADER = "// Generated from typescript/src by `node typescript/build.mjs`. Do not edit.";

// The esbuild options of each bundle: typescript/src/NAME/index.ts becomes generated/web/NAME.js.
// Libraries keep their identifiers, because hosts bundle and debug them. Applications are served as they are.
const LIBRARIES = {
  runtime: {},
  store: {},
  element: {},
  react: { external: ["react", "react-dom"], banner: { js: `${HEADER}\n"use client";` } },
};
const APPLICATIONS = {
  "mcp-app": { minify: true },
};

const runProgram = promisify(execFile);
const getEntryPoint = (name) => `typescript/src/${name}/index.ts`;
const hasEntryPoint = (name) => existsSync(join(ROOT, getEntryPoint(name)));

/** Makes `import css from "./x.css"` give the minified stylesheet, with its @imports inlined, as a string. */
const cssTextPlugin = {
  name: "css-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: outputFiles[0].text.trim(), loader: "text" };
    });
  },
};

/** Makes a library import `../NAME/index.js` from the sibling bundle, so that a host loads one copy of it. */
const siblingLibraryPlugin = {
  name: "sibling-library",
  setup(bundler) {
    bundler.onResolve({ filter: /^(\.\.\/)+(store|element)\/index\.js$/ }, ({ path }) => ({
      path: `./${path.split("/").at(-2)}.js`,
      external: true,
    }));
  },
};

/** Omits the step-limited regular expression engine and the suggestions for unknown ids from a bundle. */
const runtimeSubstitutesPlugin = {
  name: "runtime-substitutes",
  setup(bundler) {
    bundler.onResolve({ filter: /\/(patterns\/index|patterns\/budget|suggestions)\.js$/ }, () => ({
      path: join(ROOT, "typescript", "src", "page", "runtime-substitutes.ts"),
    }));
  },
};

async function buildBundle(name, options) {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [getEntryPoint(name)],
    bundle: true,
    write: false,
    format: "esm",
    target: "es2022",
    // Otherwise the path comments in a bundle would depend on where a linked node_modules really is.
    preserveSymlinks: true,
    banner: { js: HEADER },
    plugins: name in LIBRARIES ? [cssTextPlugin, siblingLibraryPlugin] : [cssTextPlugin],
    ...options,
  });
  return [`${name}.js`, outputFiles[0].text];
}

/** Terser gives the locals of every function the same names, so its output compresses better than esbuild's. */
async function buildPageBundle(name, entryPoint, plugins) {
  const options = { entryPoints: [entryPoint], minify: true, plugins: [cssTextPlugin, ...plugins] };
  const [path, script] = await buildBundle(name, options);
  const { code } = await minify(script, { module: true, ecma: 2022, format: { preamble: HEADER } });
  return [path, `${code}\n`];
}

/** Returns the text of every file under `directory`, keyed by its relative POSIX path. */
function readFiles(directory) {
  if (!existsSync(directory)) return new Map();
  const paths = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(directory, path).replaceAll(sep, "/"), readFileSync(path, "utf8")]));
}

async function emitDeclarations() {
  const directory = mkdtempSync(join(tmpdir(), "formwright-"));
  const options = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly", "--outDir", directory];
  try {
    const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
    await runProgram(process.execPath, [tsc, "--project", join(ROOT, "typescript"), ...options]);
    return readFiles(join(directory, "typescript", "src"));
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** Returns NAME.d.ts for each library, and under types/ the declaration files that those reach. */
async function buildDeclarations() {
  const emitted = await emitDeclarations();
  // `formwright generate` copies the runtime into a host's output directory, so its public types are one file.
  const files = new Map([["runtime.d.ts", `${HEADER}\n${emitted.get("runtime/types.d.ts")}`]]);
  const addDeclaration = (path) => {
    if (files.has(`types/${path}`)) return;
    files.set(`types/${path}`, emitted.get(path));
    for (const [, specifier] of emitted.get(path).matchAll(/(?:from |import[ (])"(\.[^"]*)\.js"/g)) {
      addDeclaration(posix.join(posix.dirname(path), `${specifier}.d.ts`));
    }
  };
  for (const name of Object.keys(LIBRARIES).filter((name) => name !== "runtime" && hasEntryPoint(name))) {
    files.set(`${name}.d.ts`, `${HEADER}\nexport * from "./types/${name}/index.js";\n`);
    addDeclaration(`${name}/index.d.ts`);
  }
  return files;
}

/** Makes generated/`name` hold exactly `expectedFiles`, or with --check reports each file that differs. */
function updateDirectory(name, expectedFiles) {
  const directory = join(ROOT, "generated", name);
  const actualFiles = readFiles(directory);
  for (const path of new Set([...expectedFiles.keys(), ...actualFiles.keys()])) {
    if (expectedFiles.get(path) === actualFiles.get(path)) continue;
    if (process.argv.includes("--check")) {
      console.error(`generated/${name}/${path} is stale. Run: node typescript/build.mjs`);
      process.exitCode = 1;
    } else if (expectedFiles.has(path)) {
      mkdirSync(dirname(join(directory, path)), { recursive: true });
      writeFileSync(join(directory, path), expectedFiles.get(path));
    } else {
      rmSync(join(directory, path));
    }
  }
}

const { stdout } = await runProgram(PYTHON, [join(ROOT, "typescript", "export_constants.py")]);
updateDirectory("constants", new Map(Object.entries(JSON.parse(stdout))));

const bundles = Object.entries({ ...LIBRARIES, ...APPLICATIONS }).filter(([name]) => hasEntryPoint(name));
const [declarations, ...scripts] = await Promise.all([
  buildDeclarations(),
  ...bundles.map(([name, options]) => buildBundle(name, options)),
  buildPageBundle("page", getEntryPoint("page"), [runtimeSubstitutesPlugin]),
  buildPageBundle("page-full", "typescript/src/page/full-runtime.ts", []),
]);
const packageFile = ["package.json", `${JSON.stringify({ type: "module", sideEffects: false })}\n`];
updateDirectory("web", new Map([...declarations, ...scripts, packageFile]));
