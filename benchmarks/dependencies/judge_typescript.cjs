// The compiler's declarations of each name imported from node_modules. It needs `typescript` on NODE_PATH.
const { execFileSync } = require("child_process");
const path = require("path");
const ts = require("typescript");

const root = process.argv[2];
const listed = execFileSync("git", ["ls-files", "*.ts", "*.tsx"], { cwd: root, encoding: "utf8" });
const files = listed.trim().split("\n").map((each) => path.join(root, each));
const { config } = ts.readConfigFile(path.join(root, "tsconfig.json"), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, root);
const program = ts.createProgram(files, { ...options, pathsBasePath: root, configFilePath: `${root}/tsconfig.json` });
const checker = program.getTypeChecker();

function namesIn(clause) {
  const named = clause.namedBindings && ts.isNamedImports(clause.namedBindings) ? clause.namedBindings.elements : [];
  return [...(clause.name ? [clause.name] : []), ...named.map((each) => each.name)];
}

const uses = [];
for (const file of files) {
  for (const statement of program.getSourceFile(file)?.statements ?? []) {
    if (!ts.isImportDeclaration(statement) || !statement.importClause) continue;
    for (const name of namesIn(statement.importClause)) {
      const declarations = checker.getAliasedSymbol(checker.getSymbolAtLocation(name)).declarations ?? [];
      const definitions = declarations
        .filter((each) => !ts.isSourceFile(each) && each.getSourceFile().fileName.includes("/node_modules/"))
        .map((each) => {
          const source = each.getSourceFile();
          return [source.fileName, source.getLineAndCharacterOfPosition((each.name ?? each).getStart()).line + 1];
        });
      if (definitions.length) uses.push({ path: path.relative(root, file), name: name.text, definitions });
    }
  }
}
console.log(JSON.stringify(uses));
