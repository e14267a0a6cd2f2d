import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["bindings/**", "tests/**"], languageOptions: { globals: globals.node } },
  { files: ["bindings/**/*.js", "tests/**/*.js"], languageOptions: { sourceType: "commonjs" } },
  { files: ["lib/**/*.js"], languageOptions: { globals: globals.browser } },
];
