// Package scripting compiles and checks scripts. It runs none, so the editor's process may use it: what a script
// exports is read from its text. Package vm runs a compiled Program, in a worker.
package scripting

import (
	"bytes"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-sourcemap/sourcemap"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/internal/diag"
)

//go:embed library.js
var library string

// RunStep is the export that a script with sequences gains. Given the api, a sequence's name, the index of a step
// and the sequence's data, it takes that step, and returns the seconds to wait before the next, false to take the
// same one again in the next tick, or true to go straight on.
const RunStep = "(step)"

const runStep = `(api, name, index, data) => {
  const step = steps[name][index]
  if (typeof step === "function") return step(api, data), true
  if (typeof step?.until === "function") return !!step.until(api, data)
  const wait = step?.wait ?? step, seconds = typeof wait === "function" ? wait(api, data) : wait
  if (!Number.isFinite(seconds)) throw new TypeError("step " + (index + 1) + " of the sequence " + name + " is not a function, a number of seconds, wait(…) or until(…)")
  return seconds
}`

// Position is a place in a source file. Line and Column count from 1.
type Position struct {
	File         string
	Line, Column int
}

// Name is something that a script declares.
type Name struct {
	Name string
	Position
}

// Program is a compiled script. It never changes.
type Program struct {
	Path string
	// Hash identifies the text of the script and its imports.
	Hash     string
	Problems diag.Problems

	// The rest is empty if Problems holds an error.

	// Exports lists what the script exports, its hooks among them.
	Exports []Name
	Props   []Prop
	// Sequences gives the number of steps of each of the script's sequences.
	Sequences map[string]int
	// Variables lists the module's variables.
	Variables []Name
	// Code is a function that evaluates the module. It returns a function that lists the values of Variables, and then
	// the values of Exports.
	Code string

	sourceMap *sourcemap.Consumer
	// hints holds the place where a property is assigned or a string is thrown, if there is only one.
	hints map[string]Position
}

// Compile bundles and checks a script. The result's Problems say whether it can run.
func Compile(source *scriptfile.Source) *Program {
	p := &Program{Path: source.Path, Hash: source.Hash()}
	bundle, problems := source.Bundle(library)
	if p.Problems = problems; bundle != nil {
		if err := p.read(bundle); err != nil {
			p.Problems = append(p.Problems, diag.Problem{File: p.Path, Message: "the script cannot be checked: " + err.Error()})
		}
	}
	if p.Problems.Err() != nil {
		return &Program{Path: p.Path, Hash: p.Hash, Problems: p.Problems}
	}
	return p
}

func (p *Program) read(bundle *scriptfile.Bundle) error {
	// A script that holds only types has no code, and its map is refused as empty.
	p.sourceMap, _ = sourcemap.Parse("", bundle.Map)
	input := parse.NewInputString(bundle.Code)
	tree, err := js.Parse(input, js.Options{})
	if err != nil {
		return err
	}
	m := newModule(p, tree, input.Bytes())
	m.check()
	m.readExports()
	p.Code = m.function()
	return nil
}

// function wraps the bundle, and keeps its lines where the source map has them.
func (m *module) function() string {
	body := m.code
	if len(m.exports) > 0 {
		body = body[:bytes.LastIndex(body, []byte("export {"))]
	}
	var variables, exports []string
	for _, variable := range m.program.Variables {
		variables = append(variables, variable.Name)
	}
	for _, export := range m.program.Exports {
		if export.Name == RunStep {
			exports = append(exports, fmt.Sprintf("((steps) => %s)(%s)", runStep, m.exports["sequences"]))
		} else {
			exports = append(exports, m.exports[export.Name])
		}
	}
	return fmt.Sprintf("(function () {%s\n;return [() => [%s], %s]})", body, strings.Join(variables, ", "), strings.Join(exports, ", "))
}

// Export returns where the script declares something that it exports.
func (p *Program) Export(name string) (Position, bool) {
	if i := slices.IndexFunc(p.Exports, func(export Name) bool { return export.Name == name }); i >= 0 {
		return p.Exports[i].Position, true
	}
	return Position{File: p.Path, Line: 1, Column: 1}, false
}

// Has reports whether the script exports a name.
func (p *Program) Has(name string) bool {
	_, exported := p.Export(name)
	return exported
}

// Locate returns the source of a line and a column of Code, unless that is not the author's.
func (p *Program) Locate(line, column int) (Position, bool) {
	if p.sourceMap == nil {
		return Position{}, false
	}
	source, _, line, column, found := p.sourceMap.Source(line, column-1)
	file := scriptfile.FileOf(source)
	return Position{file, line, column + 1}, found && file != scriptfile.Library
}

// emptyLoop matches, from the end of a line, an endless loop with no body that follows before any call.
var emptyLoop = regexp.MustCompile(`^[^(]*\n *(while \((true|1)\)|for \(; ; \))( \{\n *\}|\s*;)`)

// SpinningAt returns the line and column of Code at which a script ran out of steps, given those that the engine
// reports. It records no position for a loop with no expression in it, and names the statement before.
func (p *Program) SpinningAt(line, column int) (int, int) {
	rest := p.Code
	for range line {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	rest = "\n" + rest
	match := emptyLoop.FindStringSubmatchIndex(rest)
	if match == nil {
		return line, column
	}
	before := rest[:match[2]]
	return line + strings.Count(before, "\n"), len(before) - strings.LastIndex(before, "\n")
}

// Assignment returns the only place where the script gives a value to a property of some name.
func (p *Program) Assignment(property string) (Position, bool) { return p.hint("." + property) }

// Throw returns the only place where the script throws a certain string, which carries no stack.
func (p *Program) Throw(text string) (Position, bool) { return p.hint("!" + text) }

func (p *Program) hint(key string) (Position, bool) { return p.hints[key], p.hints[key].Line > 0 }
