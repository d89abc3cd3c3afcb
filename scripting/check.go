package scripting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/scripting/api"
)

// Hidden state is ruled out in two halves. Here, no function may assign to a module's variable, and there are no
// private fields. The VM then freezes all that the variables hold, and refuses what freezing cannot make constant.
// The other checks in this file only report sooner what the VM would.

// KeepInState is the fix for hidden state.
const KeepInState = "keep what changes in api.state or api.shared"

const useTimers = "use api.after, api.every or a sequence"

// missingGlobals gives the fix for what scripts elsewhere have.
var missingGlobals = map[string]string{
	"Date": "there is no clock: use api.tick or api.time", "performance": "there is no clock: use api.tick or api.time",
	"setTimeout": useTimers, "setInterval": useTimers, "requestAnimationFrame": "export an update hook", "Promise": useTimers,
	"fetch": "a script has no network", "localStorage": "use api.load and api.store", "crypto": "use api.random",
	"eval": "a script cannot compile text", "api": "it is the first parameter of each hook: pass it on to helpers",
}

var assignments = []js.TokenType{
	js.EqToken, js.AddEqToken, js.SubEqToken, js.MulEqToken, js.DivEqToken, js.ModEqToken, js.ExpEqToken,
	js.LtLtEqToken, js.GtGtEqToken, js.GtGtGtEqToken, js.BitAndEqToken, js.BitOrEqToken, js.BitXorEqToken,
	js.AndEqToken, js.OrEqToken, js.NullishEqToken,
}

var updates = []js.TokenType{js.PreIncrToken, js.PreDecrToken, js.PostIncrToken, js.PostDecrToken, js.DeleteToken}

// checker walks the code. Each function gets a copy that describes it.
type checker struct {
	*module
	inFunction, inHook bool
	// owned holds the variables that no function in sight may assign to.
	owned js.VarArray
}

func (m *module) check() {
	m.program.hints = map[string]Position{}
	if _, wrapped := m.values["__commonJS"]; wrapped {
		m.refuse(m.at(nil), "a script is an ECMAScript module", "write export in place of module.exports")
		return
	}
	m.known = append([]string{"arguments"}, api.Globals...)
	js.Walk(&checker{module: m, owned: m.tree.Declared}, m.tree)
	for _, variable := range m.tree.Undeclared {
		if name := string(variable.Data); variable.Decl == js.NoDecl && variable.Uses > 0 && !slices.Contains(m.known, name) {
			m.refuse(m.at(variable.Data), name+" is not defined", undefinedFix(name))
		}
	}
	for _, variable := range m.program.Variables {
		m.checkConstant(variable, m.values[variable.Name])
	}
}

func undefinedFix(name string) string {
	if slices.Contains(api.Names(api.Library), name) {
		return fmt.Sprintf(`add: import { %s } from "atelier"`, name)
	}
	return cmp.Or(missingGlobals[name], diag.Suggest(name, api.Globals))
}

func (c *checker) Exit(js.INode) {}

func (c *checker) Enter(node js.INode) js.IVisitor {
	switch node := node.(type) {
	case *js.FuncDecl:
		return c.function(node, node.Async)
	case *js.ArrowFunc:
		return c.function(node, node.Async)
	case *js.MethodDecl:
		return c.function(node, node.Async)
	case *js.Field:
		// An initialiser runs for each instance.
		return c.function(node, false)
	case *js.ClassDecl:
		// The parser does not declare the name by which a class expression knows itself.
		if node.Name != nil {
			c.known = append(c.known, string(node.Name.Data))
		}
	case *js.ClassElementName:
		if node.Private != nil {
			c.refuse(c.at(node.Private.Data), string(node.Private.Data)+" is a private member, which could hide state", "use TypeScript's private, and "+KeepInState)
		}
		js.Walk(c, node.Computed)
		return nil
	case *js.BinaryExpr:
		if slices.Contains(assignments, node.Op) {
			c.assigned(node.X)
		}
	case *js.UnaryExpr:
		if slices.Contains(updates, node.Op) {
			c.assigned(node.X)
		} else if node.Op == js.AwaitToken {
			c.refuse(c.first(node), "a script cannot await", useTimers)
		}
	case *js.ForInStmt:
		c.assigned(node.Init)
	case *js.ForOfStmt:
		c.assigned(node.Init)
	case *js.DotExpr:
		c.member(node)
	case *js.ThrowStmt:
		if text, isText := stringOf(node.Value); isText {
			c.hint("!"+text, c.first(node))
		}
	case *js.ImportMetaExpr:
		c.refuse(c.at(nil), "a script has no import.meta", "")
	}
	return c
}

func (c *checker) function(node js.INode, async bool) js.IVisitor {
	if async {
		c.refuse(c.first(node), "a script has no async functions", useTimers)
	}
	inner := *c
	inner.inFunction = true
	for _, hook := range api.Hooks {
		inner.inHook = inner.inHook || !c.inFunction && js.INode(c.values[c.exports[hook.Name]]) == node
	}
	return &inner
}

func declarationOf(variable *js.Var) *js.Var {
	for variable.Link != nil {
		variable = variable.Link
	}
	return variable
}

// assigned checks the target of an assignment, which may be a pattern.
func (c *checker) assigned(target js.IExpr) {
	switch target := target.(type) {
	case *js.Var:
		if c.inFunction && slices.Contains(c.owned, declarationOf(target)) {
			c.refuse(c.at(target.Data), fmt.Sprintf("%s changes, and would be lost in a restore: it is hidden state", target.Data), KeepInState)
		}
	case *js.GroupExpr:
		c.assigned(target.X)
	case *js.BinaryExpr:
		c.assigned(target.X)
	case *js.ArrayExpr:
		for _, element := range target.List {
			c.assigned(element.Value)
		}
	case *js.ObjectExpr:
		for _, property := range target.List {
			c.assigned(property.Value)
		}
	case *js.DotExpr:
		c.hint("."+string(nameOf(target.Y)), c.at(nameOf(target.Y)))
		c.writtenInto(target.X, c.at(nameOf(target.Y)))
	case *js.IndexExpr:
		c.writtenInto(target.X, c.first(target))
	}
}

func (c *checker) writtenInto(holder js.IExpr, at Position) {
	switch holder := holder.(type) {
	case *js.DotExpr:
		c.writtenInto(holder.X, at)
	case *js.IndexExpr:
		c.writtenInto(holder.X, at)
	case *js.Var:
		if variable := declarationOf(holder); c.inHook && slices.Contains(c.owned, variable) || variable.Decl == js.NoDecl && string(variable.Data) != "arguments" {
			c.refuse(at, fmt.Sprintf("%s is constant: a change to it would be hidden state", holder.Data), KeepInState)
		}
	}
}

func (m *module) hint(key string, at Position) {
	if earlier, known := m.program.hints[key]; known && earlier.Line != at.Line {
		at = Position{}
	}
	m.program.hints[key] = at
}

func (c *checker) member(node *js.DotExpr) {
	owner, isVariable := node.X.(*js.Var)
	if !isVariable || string(owner.Data) != "api" || declarationOf(owner).Decl != js.ArgumentDecl {
		return
	}
	if name := nameOf(node.Y); !slices.Contains(memberNames, string(name)) {
		c.report(c.at(name), true, fmt.Sprintf("api has no member %s", name), diag.Suggest(string(name), memberNames))
	}
}

var memberNames = api.Names(api.Members())

func nameOf(node js.INode) []byte {
	switch node := node.(type) {
	case *js.Var:
		return node.Data
	case *js.LiteralExpr:
		return node.Data
	case js.LiteralExpr:
		return node.Data
	}
	return nil
}

// visitor calls a function for each node, and enters those for which it returns true.
type visitor func(js.INode) bool

func (v visitor) Exit(js.INode) {}

func (v visitor) Enter(node js.INode) js.IVisitor {
	if v(node) {
		return v
	}
	return nil
}

// first returns about where a node is. A variable has one token for all its uses in a scope, so a literal is preferred.
func (m *module) first(node js.INode) Position {
	var found []byte
	js.Walk(visitor(func(node js.INode) bool {
		_, isVariable := node.(*js.Var)
		if token := nameOf(node); m.offset(token) > 0 && (found == nil || !isVariable && m.offset(token) > m.offset(found)) {
			found = token
		}
		return true
	}), node)
	if function, named := node.(*js.FuncDecl); named && function.Name != nil {
		found = function.Name.Data
	}
	return m.at(found)
}

// checkConstant looks at a top-level variable's value for what cannot be frozen.
func (m *module) checkConstant(variable Name, value js.IExpr) {
	if value == nil {
		return
	}
	js.Walk(visitor(func(node js.INode) bool {
		switch node := node.(type) {
		case *js.NewExpr:
			if class := string(nameOf(node.X)); slices.Contains(api.Globals, class) && class != "Array" && class != "Object" && class != "RegExp" && !strings.HasSuffix(class, "Error") {
				m.refuse(variable.Position, fmt.Sprintf("%s holds a %s, which can change: it is hidden state", variable.Name, class), "use a plain object or an array for a constant table, and "+KeepInState)
			}
		case *js.LiteralExpr:
			if text := string(node.Data); node.TokenType == js.RegExpToken && strings.ContainsAny(text[strings.LastIndex(text, "/"):], "gy") {
				m.refuse(variable.Position, variable.Name+" holds a regular expression whose lastIndex changes: it is hidden state", "write it inside the function that uses it")
			}
		case *js.CallExpr:
			m.checkFactory(node)
		case *js.ObjectExpr, *js.ArrayExpr, *js.Property, *js.Element, *js.GroupExpr:
			return true
		}
		return false
	}), value)
}

// checkFactory refuses a call at load time that returns functions which assign to the callee's variables.
func (m *module) checkFactory(call *js.CallExpr) {
	var body *js.BlockStmt
	switch callee := m.resolve(call.X).(type) {
	case *js.FuncDecl:
		body = &callee.Body
	case *js.ArrowFunc:
		body = &callee.Body
	default:
		return
	}
	for _, statement := range body.List {
		if returned, isReturn := statement.(*js.ReturnStmt); isReturn {
			switch returned.Value.(type) {
			case *js.FuncDecl, *js.ArrowFunc, *js.ObjectExpr:
				js.Walk(&checker{module: m, owned: body.Declared}, returned.Value)
			}
		}
	}
}
