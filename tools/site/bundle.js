// Bundles the page as main.js and main.css, its worker and its editor: `node bundle.js PAGE OUTPUT`.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const [page, outdir] = process.argv.slice(2);
const isScreen = (name) => existsSync(join(page, name, `${name}.html`));
const screens = readdirSync(page).filter((name) => isScreen(name) && name !== "watch"); // No arena.

// On the site, these modules are written here and not read from the page.
const REPLACED = {
  [join(page, "backend", "chosen.js")]: 'export { backend } from "../site/backend.js";',
  [join(page, "screens.js")]: `
    import "./shared/base.css";
    import "./shared/controls.css";
    ${screens.map(importsOf).join("\n")}
    const SCREENS = { ${screens.map((it) => `${it}: { open: ${it}, markup: ${it}Markup }`)} };
    export const loadScreen = async (name) => SCREENS[name] ?? SCREENS.home;`,
};

function importsOf(screen) {
  return `
    import "./${screen}/${screen}.css";
    import ${screen}Markup from "./${screen}/${screen}.html";
    import { open as ${screen} } from "./${screen}/${screen}.js";`;
}

const replace = ({ path }) => REPLACED[path] && { contents: REPLACED[path] };

await build({
  entryPoints: {
    main: join(page, "main.js"),
    worker: join(page, "site", "worker.js"),
    editor: join(page, "workshop", "editor.js"),
  },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".html": "text", ".svg": "dataurl" },
  plugins: [{ name: "site", setup: ({ onLoad }) => onLoad({ filter: /\.js$/ }, replace) }],
});
