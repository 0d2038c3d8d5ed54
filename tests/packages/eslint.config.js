// scripts/lint runs it from the project's root.
import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    // TypeScript knows which names are defined there.
    { files: ["app/web/**"], rules: { "no-undef": "off" } },
    // Some of a test's functions run in the page.
    { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
