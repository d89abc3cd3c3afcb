package vm

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/internal/quickjs"
)

// Function is a member of the host's object. Its error is thrown at the script, which may catch it unless it is a Limit.
type Function func(r *Request) error

// Limit is the error for a budget that has been passed.
type Limit string

func (l Limit) Error() string { return string(l) }

// Request is a script's call of a host function. Reading an argument of the wrong type abandons the function, and
// throws at the script, so a function reads its arguments before it changes anything.
type Request struct {
	machine   *Machine
	arguments []quickjs.Value
	result    quickjs.Value
	// exceeded is the limit that the call under way has passed.
	exceeded error
}

// bytesPerStep is how much data a host function takes or returns for one step of the budget.
const bytesPerStep = 8

// badArgument is what a Request panics with.
type badArgument struct{ error }

func (m *Machine) hostFunction(name string) quickjs.Value {
	function, c, r := m.host.Functions[name], m.context, &m.request
	return c.NewFunction(name, func(arguments []quickjs.Value) quickjs.Value {
		r.machine, r.arguments, r.result = m, arguments, quickjs.Undefined
		err := errLoading
		if m.call != nil {
			err = r.serve(function)
		} else if name == "log" {
			// A script loads again after each restore, so what it logs then is not part of the play.
			err = nil
		}
		if err == nil {
			return r.result
		}
		err = fmt.Errorf("%s.%s: %w", m.objectName, strings.TrimSuffix(name, "="), err)
		_, fatal := errors.AsType[Limit](err)
		if fatal {
			r.exceeded = err
		}
		return c.Throw(err.Error(), fatal)
	})
}

func (r *Request) serve(function Function) (err error) {
	defer func() {
		if caught := recover(); caught != nil {
			bad, ours := caught.(badArgument)
			if !ours {
				panic(caught)
			}
			err = bad.error
		}
	}()
	return function(r)
}

func (r *Request) argument(i int) quickjs.Value {
	if i < len(r.arguments) {
		return r.arguments[i]
	}
	return quickjs.Undefined
}

func (r *Request) refuse(i int, wanted string) {
	got := r.machine.context.Describe(r.argument(i))
	if quickjs.IsString(r.argument(i)) {
		got = `"` + got + `"`
	}
	panic(badArgument{fmt.Errorf("argument %d must be %s, not %.60s", i+1, wanted, got)})
}

// Has reports whether an argument, counted from 0, was given and is not undefined.
func (r *Request) Has(i int) bool { return !quickjs.IsUndefined(r.argument(i)) }

// Number returns an argument that is a finite number. −0 is 0.
func (r *Request) Number(i int) float64 {
	number, isNumber := quickjs.ToNumber(r.argument(i))
	if !isNumber || math.IsNaN(number) || math.IsInf(number, 0) {
		r.refuse(i, "a finite number")
	}
	if number == 0 {
		return 0
	}
	return number
}

// XYZ returns three arguments that are finite numbers.
func (r *Request) XYZ(first int) [3]float64 {
	return [3]float64{r.Number(first), r.Number(first + 1), r.Number(first + 2)}
}

// Text returns an argument that is a string.
func (r *Request) Text(i int) string {
	if !quickjs.IsString(r.argument(i)) {
		r.refuse(i, "a string")
	}
	return r.Data(i).Text()
}

// Bool returns an argument that is true or false.
func (r *Request) Bool(i int) bool {
	kind := r.Data(i).Kind()
	if kind != data.True && kind != data.False {
		r.refuse(i, "true or false")
	}
	return kind == data.True
}

// Vector returns an argument that is three numbers.
func (r *Request) Vector(i int) (vector [3]float64) {
	vector, valid := r.Data(i).Vector()
	if !valid {
		r.refuse(i, "[x, y, z]")
	}
	return vector
}

// Object returns an argument that is a plain object.
func (r *Request) Object(i int) data.Value {
	value := r.Data(i)
	if value.Kind() != data.Object {
		r.refuse(i, "an object")
	}
	return value
}

// Data returns a copy of an argument, normalised as state is.
func (r *Request) Data(i int) data.Value {
	capture := &r.machine.capture
	if refusal := capture.Read(r.machine.context, r.argument(i), r.machine.argumentBytes); refusal != nil {
		panic(badArgument{errors.New(refusal.Sentence(fmt.Sprint("argument ", i+1)))})
	}
	r.Spend(len(capture.Data) / bytesPerStep)
	return data.Value(capture.Data)
}

// Printed returns all the arguments as one line for a console.
func (r *Request) Printed() string {
	words := make([]string, len(r.arguments))
	for i, argument := range r.arguments {
		words[i] = fmt.Sprintf("%.*s", longestMessage, r.machine.context.Describe(argument))
	}
	return fmt.Sprintf("%.*s", 2*longestMessage, strings.Join(words, " "))
}

// Spend counts the host's own work against the call's budget of steps.
func (r *Request) Spend(steps int) { r.machine.context.Spend(steps) }

// Return makes a value the function's result. Like its fellows it returns nil, for the function to return.
func (r *Request) Return(value data.Value) error {
	r.Spend(len(value) / bytesPerStep)
	r.result = r.machine.context.Build(value, false)
	return nil
}

// ReturnNumber returns a number.
func (r *Request) ReturnNumber(number float64) error {
	r.result = quickjs.Number(number)
	return nil
}

// ReturnBool returns true or false.
func (r *Request) ReturnBool(truth bool) error {
	r.result = quickjs.Bool(truth)
	return nil
}

// ReturnText returns a string.
func (r *Request) ReturnText(text string) error {
	r.result = r.machine.context.String(text)
	return nil
}

// ReturnNumbers returns an array of numbers.
func (r *Request) ReturnNumbers(numbers ...float64) error {
	r.result = r.machine.context.Numbers(numbers...)
	return nil
}
