// Package program is a recipe lowered to a straight list of steps. The CPU evaluator, the WGSL generator and
// the interpreter's encoder all work from the same list, which is why they agree.
package program

import (
	"image"
	"slices"

	"github.com/atelier/atelier/world/surface/internal/ops"
)

// Kind says where a step's value comes from.
type Kind uint8

// The kinds of step.
const (
	Zero Kind = iota
	Input
	// A Literal is part of the code, where a Constant is data.
	Literal
	Constant
	Parameter
	Compute
)

// Step yields one value. Step 0 is always Zero, and operands that a kernel does not read point at it.
type Step struct {
	Kind   Kind
	Kernel *ops.Kernel
	// Operands are the indices of earlier steps.
	Operands [ops.MaxOperands]int
	Mode     int
	// Index is the step's place among the sources, constants, parameters or images; for a ramp, its first constant.
	Index int
	// Value is that of a Literal.
	Value ops.Vector
	// Scalar marks a constant or parameter that is a float.
	Scalar bool
	// Node is the ID of the node that the step belongs to.
	Node string
}

// Program is a lowered recipe.
type Program struct {
	Steps []Step
	// Outputs holds the step of each of ops.Outputs, or 0 for one that is not wired.
	Outputs    [len(ops.Outputs)]int
	Constants  [][4]float32
	Parameters []Setting
	Images     []string
	// Cost is that of every node that was lowered, as often as it was.
	Cost int
}

// Setting is a named parameter.
type Setting struct {
	Name     string
	Default  ops.Value
	Min, Max float64
}

// Resolve returns the parameter's value on an object: its override, held to the range, or else its default.
// An override of the wrong type is ignored.
func (s Setting) Resolve(overrides map[string]ops.Value) ops.Vector {
	value := overrides[s.Name]
	if value.Type != s.Default.Type {
		value = s.Default
	}
	return ops.VectorOf(value).Clamp(float32(s.Min), float32(s.Max))
}

// Add appends a step and returns its index.
func (p *Program) Add(step Step) int {
	p.Steps = append(p.Steps, step)
	return len(p.Steps) - 1
}

// AddImage returns the index of a path among the program's images.
func (p *Program) AddImage(path string) int {
	if !slices.Contains(p.Images, path) {
		p.Images = append(p.Images, path)
	}
	return slices.Index(p.Images, path)
}

// Needed lists, in order, the steps that the given ones depend on, themselves included and Zero left out.
func (p *Program) Needed(roots ...int) []int {
	needed := make([]bool, len(p.Steps))
	for _, root := range roots {
		needed[root] = true
	}
	var order []int
	for i := len(p.Steps) - 1; i > 0; i-- {
		if !needed[i] {
			continue
		}
		order = append(order, i)
		for _, operand := range p.Steps[i].Operands {
			needed[operand] = true
		}
	}
	slices.Reverse(order)
	return order
}

// Fixed returns what a step's kernel reads besides its operands.
func (p *Program) Fixed(step *Step) ops.Fixed {
	if step.Kernel.Table == ops.Stops {
		return ops.Fixed{Mode: step.Mode, Stops: p.Constants[step.Index : step.Index+step.Mode]}
	}
	return ops.Fixed{Mode: step.Mode}
}

// Call returns the arguments of a Compute step, which point into the values of all steps.
func (p *Program) Call(step *Step, values []ops.Vector, images map[string]*image.NRGBA) ops.Call {
	at := func(n int) *ops.Vector { return &values[step.Operands[n]] }
	call := ops.Call{A: at(0), B: at(1), C: at(2), D: at(3), E: at(4), F: at(5), Fixed: p.Fixed(step)}
	if step.Kernel.Table == ops.Images {
		call.Image = images[p.Images[step.Index]]
	}
	return call
}

// Constant returns the value of a Constant or Literal step.
func (p *Program) Constant(step *Step) ops.Vector {
	if step.Kind == Literal {
		return step.Value
	}
	return ops.FromArray([3]float32(p.Constants[step.Index][:3]))
}

// Ranges bounds every step, given a box for each source. It is for programs that are not filtered, and whose clock is not split.
func (p *Program) Ranges(source func(index int) ops.Box) []ops.Box {
	boxes := make([]ops.Box, len(p.Steps))
	for i := range p.Steps {
		switch step := &p.Steps[i]; step.Kind {
		case Zero:
		case Input:
			boxes[i] = source(step.Index)
		case Constant, Literal:
			boxes[i] = ops.Point(p.Constant(step))
		case Parameter:
			boxes[i] = ops.Cube(float32(p.Parameters[step.Index].Min), float32(p.Parameters[step.Index].Max))
		case Compute:
			a, b, c := boxes[step.Operands[0]], boxes[step.Operands[1]], boxes[step.Operands[2]]
			if step.Kernel.Linearity == ops.Bilinear && step.Operands[0] == step.Operands[1] {
				// A value times itself is never negative.
				a, b = a.Abs(), b.Abs()
			}
			boxes[i] = step.Kernel.Range(a, b, c, p.Fixed(step)).Clamp(-ops.Limit, ops.Limit)
		}
	}
	return boxes
}

// DeclaredRange is the box that the table gives for a source.
func DeclaredRange(source int) ops.Box { return ops.Sources[source].Range }
