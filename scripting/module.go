package scripting

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/tdewolff/parse/v2/js"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/scripting/api"
)

// module is a parsed bundle.
type module struct {
	program *Program
	tree    *js.AST
	code    []byte
	// lines holds the offset at which each line of the code begins.
	lines []int
	// exports gives the variable behind each exported name.
	exports map[string]string
	// values holds what each top-level name is declared as, and declared where that is.
	values   map[string]js.IExpr
	declared map[string]Position
	// known lists the names that need no declaration.
	known []string
	// evaluated counts the steps taken in evaluating constants.
	evaluated int
}

func newModule(p *Program, tree *js.AST, code []byte) *module {
	m := &module{
		program: p, tree: tree, code: code, lines: []int{0},
		exports: map[string]string{}, values: map[string]js.IExpr{}, declared: map[string]Position{},
	}
	for i, char := range code {
		if char == '\n' {
			m.lines = append(m.lines, i+1)
		}
	}
	for _, statement := range tree.List {
		m.declare(statement)
	}
	for _, variable := range tree.Declared {
		name := string(variable.Data)
		m.declared[name] = m.declaration(variable)
		p.Variables = append(p.Variables, Name{name, m.declared[name]})
	}
	return m
}

func (m *module) declare(statement js.IStmt) {
	switch statement := statement.(type) {
	case *js.FuncDecl:
		m.values[string(statement.Name.Data)] = statement
	case *js.VarDecl:
		for _, item := range statement.List {
			if variable, plain := item.Binding.(*js.Var); plain {
				m.values[string(variable.Data)] = item.Default
			}
		}
	case *js.ExportStmt:
		for _, alias := range statement.List {
			if alias.Name != nil {
				m.exports[string(alias.Binding)] = string(alias.Name)
			} else if alias.Binding != nil {
				m.exports[string(alias.Binding)] = string(alias.Binding)
			}
		}
	}
}

// offset returns where a token is. The parser keeps no positions, but its tokens are slices of the code.
func (m *module) offset(token []byte) int {
	offset := uintptr(unsafe.Pointer(unsafe.SliceData(token))) - uintptr(unsafe.Pointer(unsafe.SliceData(m.code)))
	if offset >= uintptr(len(m.code)) {
		return 0
	}
	return int(offset)
}

func (m *module) at(token []byte) Position {
	offset := m.offset(token)
	line, _ := slices.BinarySearch(m.lines, offset+1)
	if position, found := m.program.Locate(line, offset-m.lines[line-1]+1); found {
		return position
	}
	return Position{File: m.program.Path, Line: 1, Column: 1}
}

// declaration returns where a top-level variable is declared. Its token is its first mention, which may be earlier.
func (m *module) declaration(variable *js.Var) Position {
	offset := m.offset(variable.Data)
	for _, lead := range []string{"\nvar ", "\nfunction "} {
		if bytes.HasSuffix(m.code[:offset], []byte(lead)) {
			return m.at(variable.Data)
		}
	}
	for _, form := range []string{"\nvar %s ", "\nvar %s;", "\nfunction %s("} {
		if later := bytes.Index(m.code[offset:], fmt.Appendf(nil, form, variable.Data)); later >= 0 {
			return m.at(m.code[offset+later+strings.Index(form, "%"):])
		}
	}
	return m.at(variable.Data)
}

func (m *module) report(at Position, warning bool, message, fix string) {
	const most = 100
	problem := diag.Problem{File: at.File, Line: at.Line, Column: at.Column, Message: message, Suggestion: fix, Warning: warning}
	if problems := m.program.Problems; (len(problems) < most || problems.Err() == nil && !warning) && !slices.Contains(problems, problem) {
		m.program.Problems = append(problems, problem)
	}
}

func (m *module) refuse(at Position, message, fix string) { m.report(at, false, message, fix) }

func (m *module) readExports() {
	hooks := api.Names(api.Hooks)
	for name, variable := range m.exports {
		m.program.Exports = append(m.program.Exports, Name{name, m.declared[variable]})
	}
	slices.SortFunc(m.program.Exports, func(a, b Name) int { return strings.Compare(a.Name, b.Name) })
	for _, export := range m.program.Exports {
		value := m.values[m.exports[export.Name]]
		switch {
		case export.Name == "props":
			m.readProps(value, export.Position)
		case export.Name == "sequences":
			m.readSequences(value, export.Position)
		case export.Name == "default":
			m.report(export.Position, true, "a default export is never called", "export each hook by its name")
		case slices.Contains(hooks, export.Name) && literal(m.resolve(value)) != "":
			m.refuse(export.Position, export.Name+" is a hook, so it must be a function", "")
		case !slices.Contains(hooks, export.Name) && len(export.Name) > 2 && strings.HasPrefix(export.Name, "on") && export.Name[2] <= 'Z':
			fix := diag.Suggest(export.Name, hooks)
			if export.Name == "onUpdate" || export.Name == "onTick" {
				fix = `did you mean "update"?`
			}
			m.report(export.Position, true, export.Name+" is not a hook, so it is never called", fix)
		}
	}
}

func (m *module) readSequences(value js.IExpr, at Position) {
	const fix = "write them as in: export const sequences = { open: [(api) => api.openDoor(), 2, (api) => api.closeDoor()] }"
	m.program.Sequences = map[string]int{}
	written := m.eachProperty(value, 0, func(name string, value js.IExpr) bool {
		steps, isList := m.resolve(value).(*js.ArrayExpr)
		if isList = isList && !slices.ContainsFunc(steps.List, func(e js.Element) bool { return e.Spread }); isList {
			m.program.Sequences[name] = len(steps.List)
		}
		return isList
	})
	if !written {
		m.refuse(at, "sequences must be an object of lists, each written out step by step", fix)
	}
	m.program.Exports = append(m.program.Exports, Name{RunStep, at})
}
