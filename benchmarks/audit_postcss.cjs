// Lists rules, mixins and functions as PostCSS sees them, in the format of audit_typescript.cjs, with their spans.
const parsers = { css: require(`${process.argv[2]}/postcss`), scss: require(`${process.argv[2]}/postcss-scss`) };

function rules([name, text]) {
  const found = [];
  const visit = (node, isLocal) => {
    const isFunction = node.name === "mixin" || node.name === "function";
    const isKeyframes = /keyframes$/.test(node.name ?? "");
    const title = isFunction || isKeyframes ? node.params.split("(")[0] : node.selector;
    if (title) found.push([title, node.source.start.line, node.name ?? "rule", isLocal, [node.source.start.line, node.source.end.line]]);
    node.nodes?.forEach((child) => visit(child, isLocal || isFunction || isKeyframes));
  };
  try {
    visit(parsers[name.endsWith(".scss") ? "scss" : "css"].parse(text, { map: { prev: false } }), false);
  } catch (error) {
    if (error.name !== "CssSyntaxError") throw error;
    return null;
  }
  return found;
}

console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(rules)));
