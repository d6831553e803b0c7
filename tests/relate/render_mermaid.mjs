// Renders the diagram on stdin with the real Mermaid, and prints its labels and its number of edges as JSON.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);
const { window } = new (require("jsdom").JSDOM)("<body></body>", { pretendToBeVisual: true });
Object.assign(globalThis, { window, document: window.document, CSSStyleSheet: window.CSSStyleSheet });
// jsdom does no layout.
window.SVGElement.prototype.getBBox = () => ({ x: 0, y: 0, width: 10, height: 10 });
const { default: mermaid } = await import(pathToFileURL(require.resolve("mermaid")));
const { svg } = await mermaid.render("diagram", readFileSync(0, "utf8"));
document.body.innerHTML = svg;
const labels = [...document.querySelectorAll(".node")].map((label) => label.textContent);
console.log(JSON.stringify({ labels, edges: document.querySelectorAll(".flowchart-link").length }));
