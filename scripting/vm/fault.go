package vm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/internal/quickjs"
)

// Fault is why a call failed, and where in the author's files.
type Fault struct {
	scripting.Position
	Message string

	outOfMemory bool
}

func (f *Fault) Error() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message) }

// longestMessage is in characters.
const longestMessage = 500

var allStateLimit = fmt.Sprintf("is larger than the limit of %d MiB", api.AllStateBytes>>20)

// module is a loaded program.
type module struct {
	exports []quickjs.Value
	fault   *Fault
}

// bundleName is what stack traces call a program's code.
const bundleName = "bundle"

func (m *Machine) load(program *scripting.Program, bytes int) *module {
	if i := slices.IndexFunc(program.Problems, func(p diag.Problem) bool { return !p.Warning }); i >= 0 {
		p := program.Problems[i]
		message := diag.Problem{Message: p.Message, Suggestion: p.Suggestion}.Error()
		return &module{fault: &Fault{Position: scripting.Position{File: p.File, Line: max(p.Line, 1), Column: p.Column}, Message: message}}
	}
	c, call := m.context, &Call{Program: program, Steps: api.HookSteps}
	c.Meter(call.Steps, bytes)
	values := c.Eval(program.Code, bundleName)
	if function := values; !quickjs.Threw(function) {
		values = c.Call(function)
		c.Free(function)
	}
	defer c.Free(values)
	if _, fault := m.outcome(call, values); fault != nil {
		return &module{fault: fault}
	}
	inventory := c.Item(values, 0)
	defer c.Free(inventory)
	if i, mutable := c.FreezeModule(inventory); mutable != "" {
		variable := program.Variables[i]
		return &module{fault: &Fault{Position: variable.Position, Message: fmt.Sprintf(
			"%s holds %s, which could change: it is hidden state (use plain data and functions at the top of a script, and %s)",
			variable.Name, mutable, scripting.KeepInState)}}
	}
	loaded := &module{}
	for i := range program.Exports {
		loaded.exports = append(loaded.exports, c.Item(values, 1+i))
	}
	return loaded
}

var (
	frame = regexp.MustCompile(`(?m)[( ]` + bundleName + `:(\d+):(\d+)\)?$`)
	// frozenWrite matches the engine's messages for a change to something frozen.
	frozenWrite = regexp.MustCompile(`is read-only$|not extensible$|could not delete|not configurable$|no setter for property`)
)

// outcome ends a call's budget, and says why it failed if it did.
func (m *Machine) outcome(call *Call, returned quickjs.Value) (steps int, fault *Fault) {
	c := m.context
	steps, overrun := c.Unmetered()
	exceeded := m.request.exceeded
	if m.request.exceeded = nil; !quickjs.Threw(returned) && overrun == quickjs.WithinBudget && exceeded == nil {
		return steps, nil
	}
	thrown := c.TakeException()
	defer c.Free(thrown)
	fault = &Fault{outOfMemory: overrun == quickjs.OutOfMemory}
	switch message := c.OwnText(thrown, "message"); {
	case overrun == quickjs.OutOfSteps:
		fault.Message = fmt.Sprintf("it ran past the limit of %d steps (end the loop, or %s)", call.Steps, m.stepsAdvice)
	case overrun == quickjs.OutOfMemory:
		fault.Message = fmt.Sprintf("it used more than the limit of %d MiB of memory", api.HookBytes>>20)
	case exceeded != nil:
		fault.Message = exceeded.Error()
	case message == "stack overflow":
		fault.Message = fmt.Sprintf("stack overflow: calls nest deeper than the limit of %d", api.StackDepth)
	case frozenWrite.MatchString(message):
		fault.Message = fmt.Sprintf("%s (constants, functions, built-ins and props are frozen, since a change to them would be hidden state: %s)", message, scripting.KeepInState)
	default:
		fault.Message = fmt.Sprintf("%.*s", longestMessage, cmp.Or(message, c.Describe(thrown)))
	}
	fault.Position = locate(call, c.OwnText(thrown, "stack"), fault.Message, overrun == quickjs.OutOfSteps)
	return steps, fault
}

// locate returns the innermost frame that is in the author's files, or else the best place that is known.
func locate(call *Call, stack, message string, outOfSteps bool) scripting.Position {
	for text := range strings.Lines(stack) {
		if match := frame.FindStringSubmatch(text); match != nil {
			line, _ := strconv.Atoi(match[1])
			column, _ := strconv.Atoi(match[2])
			if outOfSteps {
				line, column = call.Program.SpinningAt(line, column)
			}
			if position, found := call.Program.Locate(line, column); found {
				return position
			}
		}
	}
	position, found := call.Program.Throw(message)
	if !found {
		position, _ = call.Program.Export(call.Export)
	}
	return position
}

// refused is the fault for a value that a call left behind. By then there is no stack to say where it was written.
func refused(call *Call, name string, refusal *quickjs.Refusal) *Fault {
	fault := &Fault{Message: fmt.Sprintf("%.*s", longestMessage, refusal.Sentence(name))}
	fault.Position, _ = call.Program.Export(call.Export)
	for _, key := range refusal.Path {
		if position, found := call.Program.Assignment(key); found {
			fault.Position = position
		}
	}
	return fault
}
