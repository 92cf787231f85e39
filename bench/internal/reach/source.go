package reach

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"strings"
)

// A sourceFile is a Go file with its functions.
type sourceFile struct {
	path       string
	name       string // from the root of its tree, with slashes
	importPath string
	pkg        string // its package's name
	text       []byte
	clauseEnd  int // the offset of the end of its package clause
	functions  []*function
	blocks     []int // the offset at which each body of a function, a branch or a loop begins
}

// A function is a declaration with a body, or a literal.
type function struct {
	file       *sourceFile
	name       string         // "F", "T.M" or "(*T).M"; empty for a literal
	position   token.Position // as the compiler records it, after //line directives
	line       int            // in the file itself
	start, end int            // offsets
	body       int            // the offset after its opening brace
	block      int            // its body, among those of its file
	b          string         // the name of its only parameter, if that is a *testing.B
}

func parseSource(path string, text []byte) (*sourceFile, error) {
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, path, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	offset := positions.File(syntax.Pos()).Offset
	file := &sourceFile{path: path, pkg: syntax.Name.Name, text: text, clauseEnd: offset(syntax.Name.End())}
	begin := func(after token.Pos) { file.blocks = append(file.blocks, offset(after)+1) }
	add := func(name string, node ast.Node, signature *ast.FuncType, body *ast.BlockStmt) {
		f := &function{
			file: file, name: name, position: positions.Position(node.Pos()), line: positions.PositionFor(node.Pos(), false).Line,
			start: offset(node.Pos()), end: offset(node.End()), body: offset(body.Lbrace) + 1, block: len(file.blocks),
		}
		if p := signature.Params; p.NumFields() == 1 && len(p.List[0].Names) == 1 && types.ExprString(p.List[0].Type) == "*testing.B" {
			f.b = p.List[0].Names[0].Name
		}
		file.functions = append(file.functions, f)
		begin(body.Lbrace)
	}
	for node := range ast.Preorder(syntax) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Body != nil {
				add(declaredName(node), node, node.Type, node.Body)
			}
		case *ast.FuncLit:
			add("", node, node.Type, node.Body)
		case *ast.IfStmt:
			if begin(node.Body.Lbrace); node.Else != nil && text[offset(node.Else.Pos())] == '{' {
				begin(node.Else.Pos())
			}
		case *ast.ForStmt:
			begin(node.Body.Lbrace)
		case *ast.RangeStmt:
			begin(node.Body.Lbrace)
		case *ast.CaseClause:
			begin(node.Colon)
		}
	}
	return file, nil
}

// declaredName spells a function's name as the linker does, less its package and any type parameters.
func declaredName(decl *ast.FuncDecl) string {
	if decl.Recv.NumFields() == 0 {
		return decl.Name.Name
	}
	receiver, _, _ := strings.Cut(types.ExprString(ast.Unparen(decl.Recv.List[0].Type)), "[")
	if strings.HasPrefix(receiver, "*") {
		receiver = "(" + receiver + ")"
	}
	return receiver + "." + decl.Name.Name
}

// qualifiedName returns a declared function's name for a reader.
func (f *function) qualifiedName() string { return f.file.pkg + "." + f.name }

func (f *function) tokens() string { return tokens(f.file.text[f.start:f.end]) }

var directive = regexp.MustCompile(`^/[/*](go:|line )`)

// tokens returns Go source without its layout, and without the comments that the compiler ignores.
func tokens(text []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	var all strings.Builder
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		if kind != token.COMMENT || directive.MatchString(literal) {
			all.WriteString(cmp.Or(literal, kind.String()) + "\x00")
		}
	}
	return all.String()
}

func (s *sourceFile) isTest() bool { return strings.HasSuffix(s.path, "_test.go") }
