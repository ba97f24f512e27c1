import js from "@eslint/js";
import globals from "globals";

const asHtml = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text: build elements with h().",
}));
const relative = { regex: "^\\.", message: "A replay finds modules by their full name, studio/…" };

export default [
  { ignores: ["web/vendor"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { "prefer-const": "error" } },
  { files: ["browser/**"], languageOptions: { globals: globals.node } },
  {
    files: ["web/**", "static/lib/**"],
    rules: {
      "no-restricted-properties": ["error", ...asHtml],
      "no-restricted-imports": ["error", { patterns: [relative] }],
    },
  },
];
