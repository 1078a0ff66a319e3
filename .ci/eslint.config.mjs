import { createRequire } from "node:module";

// .ci/run installs the npm packages in .tools, where an import would not look.
const require = createRequire(new URL("../.tools/", import.meta.url));
const js = require("@eslint/js");
const globals = require("globals");

const PAGE = "godeps/render/explorer/page/**";

export default [
  js.configs.recommended,
  // The page's files are ES modules. Only d3 reaches them as a global, from a script of its own.
  { files: [PAGE], languageOptions: { globals: { ...globals.browser, d3: "readonly" } } },
  { ignores: [PAGE], languageOptions: { globals: globals.node } },
];
