// Lists declarations as the TypeScript compiler sees them. Reads [[file name, text], …] and prints, for each
// file, [[name, line, kind, isLocal], …]. The one argument is a node_modules folder.
const ts = require(`${process.argv[2]}/typescript`);

const isFunction = (node) => node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));

function declared(node) {
  if (ts.isFunctionDeclaration(node)) return [node.name, "function"];
  if (ts.isClassDeclaration(node)) return [node.name, "class"];
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) {
    return [node.name, "type"];
  }
  if (ts.isMethodDeclaration(node) || ts.isAccessor(node)) return [node.name, "method"];
  if (ts.isMethodSignature(node) && ts.isInterfaceDeclaration(node.parent)) return [node.name, "method"];
  if (ts.isConstructorDeclaration(node)) {
    return [node.getChildren().find((child) => child.kind === ts.SyntaxKind.ConstructorKeyword), "method"];
  }
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) {
    if (isFunction(node.initializer)) return [node.name, "function"];
    if (node.initializer && ts.isClassExpression(node.initializer)) return [node.name, "class"];
  }
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken && isFunction(node.right)) {
    if (node.left.getText() === "module.exports") return [node.right.name, "function"];
    if (ts.isPropertyAccessExpression(node.left)) return [node.left.name, "function"];
  }
  return [];
}

function declarations([name, text]) {
  const file = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  const found = [];
  (function visit(node, isLocal) {
    const [name, kind] = declared(node);
    if (name) {
      const line = text.slice(0, name.getStart()).split("\n").length;
      found.push([name.text ?? name.getText(), line, kind, isLocal]);
    }
    const hides = ts.isFunctionLike(node) || ts.isClassStaticBlockDeclaration(node);
    ts.forEachChild(node, (child) => visit(child, isLocal || hides));
  })(file, false);
  return found;
}

console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(declarations)));
