package program

import "github.com/atelier/atelier/world/surface/internal/ops"

// MaxSteps ends the rebuilding of steps, which multiplies with each filter that reads another. No admitted recipe comes near it.
const MaxSteps = 1 << 17

// Builder adds steps to a program, each only once.
type Builder struct {
	*Program
	// Node is the one that new steps belong to, and Index what those that read a table get.
	Node  string
	Index int

	known map[Step]int
	// moving says which steps depend on a coordinate.
	moving []bool
}

// NewBuilder returns a builder of a program that computes nothing yet.
func NewBuilder() *Builder {
	return &Builder{Program: &Program{Steps: []Step{{Kind: Zero}}}, known: map[Step]int{{Kind: Zero}: 0}, moving: []bool{false}}
}

// Put adds a step, unless the program has its like, and returns its index.
func (b *Builder) Put(step Step) int {
	step.Node = ""
	if i, known := b.known[step]; known {
		return i
	}
	b.known[step], step.Node = len(b.Steps), b.Node
	_, _, _, moving := ops.Along(step.Index)
	moving = moving && step.Kind == Input
	for _, operand := range step.Operands {
		moving = moving || b.moving[operand]
	}
	b.moving = append(b.moving, moving)
	return b.Add(step)
}

// Compute adds a step that runs a kernel.
func (b *Builder) Compute(kernel *ops.Kernel, mode int, operands ...int) int {
	step := Step{Kind: Compute, Kernel: kernel, Mode: mode}
	if copy(step.Operands[:], operands); kernel.Table != ops.NoTable {
		step.Index = b.Index
	}
	return b.Put(step)
}

// Origin returns the kernel of a step, or nil, and its operands.
func (b *Builder) Origin(step int) (*ops.Kernel, [ops.MaxOperands]int) {
	return b.Steps[step].Kernel, b.Steps[step].Operands
}

// Literal adds a value that is part of the program's structure.
func (b *Builder) Literal(value ops.Vector) int {
	if value == (ops.Vector{}) {
		return 0
	}
	return b.Put(Step{Kind: Literal, Value: value})
}

// Input adds a step that reads a source.
func (b *Builder) Input(source int) int { return b.Put(Step{Kind: Input, Index: source}) }

// AddConstant adds a step that yields a value from the data.
func (b *Builder) AddConstant(value ops.Value) int {
	v := ops.VectorOf(value)
	b.Constants = append(b.Constants, [4]float32{v.X, v.Y, v.Z})
	return b.Put(Step{Kind: Constant, Index: len(b.Constants) - 1, Scalar: value.Type == ops.Float})
}

// Rebuild computes a step again, with what replace returns in place of each coordinate. It adds the cost of what it repeats.
func (b *Builder) Rebuild(root int, replace func(source int) int) int {
	copies := map[int]int{}
	var rebuild func(i int) int
	rebuild = func(i int) int {
		if copied, done := copies[i]; done {
			return copied
		}
		if !b.moving[i] || len(b.Steps) > MaxSteps {
			return i
		}
		step := b.Steps[i]
		if step.Kind == Input {
			copies[i] = replace(step.Index)
			return copies[i]
		}
		for n, operand := range step.Operands {
			step.Operands[n] = rebuild(operand)
		}
		end := len(b.Steps)
		if copies[i] = b.Put(step); copies[i] == end {
			b.Cost += step.cost()
		}
		return copies[i]
	}
	return rebuild(root)
}

func (s *Step) cost() int {
	if s.Kernel.Cost == nil {
		return 1
	}
	return s.Kernel.Cost(s.Mode)
}
