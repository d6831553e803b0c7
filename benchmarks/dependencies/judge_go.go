// go/types' definition of each `package.Name` that a project takes from outside its module. Packages are found in
// GOROOT and GOPATH, so build it and run it with GO111MODULE=off.
package main

import (
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func main() {
	root, positions := os.Args[1], token.NewFileSet()
	libraries := importer.ForCompiler(positions, "source", nil)
	checked := map[string]*types.Package{}
	uses := []map[string]any{}
	filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		if !strings.HasSuffix(path, ".go") {
			return nil
		}
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			return nil
		}
		imported := map[string]*types.Package{}
		for _, spec := range file.Imports {
			spelling, _ := strconv.Unquote(spec.Path.Value)
			if _, isKnown := checked[spelling]; !isKnown {
				checked[spelling], _ = libraries.Import(spelling)
			}
			if library := checked[spelling]; library != nil && spec.Name != nil {
				imported[spec.Name.Name] = library
			} else if library != nil {
				imported[library.Name()] = library
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			selector, _ := node.(*ast.SelectorExpr)
			if selector == nil {
				return true
			}
			// A name with an object is a local that hides the package.
			if name, _ := selector.X.(*ast.Ident); name != nil && name.Obj == nil && imported[name.Name] != nil {
				if found := imported[name.Name].Scope().Lookup(selector.Sel.Name); found != nil && found.Pos().IsValid() {
					at := positions.Position(found.Pos())
					uses = append(uses, map[string]any{
						"path":        strings.TrimPrefix(path, root+"/"),
						"name":        name.Name + "." + selector.Sel.Name,
						"definitions": [][]any{{at.Filename, at.Line}},
					})
				}
			}
			return true
		})
		return nil
	})
	json.NewEncoder(os.Stdout).Encode(uses)
}
