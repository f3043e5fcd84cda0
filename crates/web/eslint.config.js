import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["site/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["examples/*.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
