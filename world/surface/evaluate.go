package surface

import (
	"image"
	"maps"
	"slices"

	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// Surface is a recipe's result at one point, after clamps.
type Surface struct {
	Color, Emission, Offset             [3]float32
	Roughness, Metalness, Height, Alpha float32
}

// Program is a recipe made ready to evaluate. It is immutable.
type Program struct {
	lowered *program.Program
	nodes   map[string]int
	types   map[string]Type
}

// Compile prepares a recipe or a draft. A broken port counts as its default, and a broken output
// passes the incoming surface through.
func Compile(r *Recipe) *Program {
	g := resolve(r)
	plain, steps := g.lower()
	lowered, moved := plain.SplitClock()
	p := &Program{lowered: lowered, nodes: make(map[string]int, len(g.byID)), types: make(map[string]Type, len(g.byID))}
	for id, v := range g.byID {
		p.nodes[id], p.types[id] = moved[steps.of(v, 0)], max(v.result, Float)
		for i, result := range v.results() {
			wire := Link{Node: id, Output: result.Name}.Wire()
			p.nodes[wire], p.types[wire] = moved[steps.of(v, i)], max(v.typeOf(i), Float)
		}
	}
	return p
}

// Lowered returns the steps from which package wgsl generates shaders. Their form is private to the two packages.
func (p *Program) Lowered() *program.Program { return p.lowered }

// Evaluator computes a recipe on the CPU, in the GPU's precision. It is for one goroutine.
type Evaluator struct {
	program *Program
	values  []ops.Vector
	inputs  []inputRead
	calls   []call
}

type inputRead struct {
	source int
	into   *ops.Vector
}

type call struct {
	ops.Call
	kernel func(*ops.Call) ops.Vector
	into   *ops.Vector
}

// Evaluator returns an evaluator for one object's parameter values and the images that the recipe names.
// Both maps may be nil.
func (p *Program) Evaluator(overrides map[string]Value, images map[string]*image.NRGBA) *Evaluator {
	lowered := p.lowered
	e := &Evaluator{program: p, values: make([]ops.Vector, len(lowered.Steps))}
	for _, i := range lowered.Needed(slices.Collect(maps.Values(p.nodes))...) {
		switch step, into := &lowered.Steps[i], &e.values[i]; step.Kind {
		case program.Zero:
		case program.Input:
			e.inputs = append(e.inputs, inputRead{step.Index, into})
		case program.Constant:
			*into = lowered.Constant(step)
		case program.Parameter:
			*into = lowered.Parameters[step.Index].Resolve(overrides)
		case program.Compute:
			arguments := ops.Call{
				A: &e.values[step.Operands[0]], B: &e.values[step.Operands[1]], C: &e.values[step.Operands[2]],
				Fixed: lowered.Fixed(step),
			}
			if step.Table == program.Images {
				arguments.Image = images[lowered.Images[step.Index]]
			}
			e.calls = append(e.calls, call{arguments, step.Kernel.CPU, into})
		}
	}
	return e
}

// Evaluate computes every node at one point, and returns the surface there.
func (e *Evaluator) Evaluate(in *Inputs) Surface {
	sources := in.sources()
	for _, read := range e.inputs {
		*read.into = sources[read.source].Bounded()
	}
	for i := range e.calls {
		c := &e.calls[i]
		*c.into = c.kernel(&c.Call).Bounded()
	}
	return Surface{
		Color:     e.output(ops.Color, ops.FromArray(in.Color)).Array(),
		Roughness: e.output(ops.Roughness, ops.Splat(in.Roughness)).X,
		Metalness: e.output(ops.Metalness, ops.Splat(in.Metalness)).X,
		Emission:  e.output(ops.Emission, ops.FromArray(in.Emission)).Array(),
		Height:    e.output(ops.Height, ops.Vector{}).X,
		Alpha:     e.output(ops.Alpha, ops.Splat(in.Alpha)).X,
		Offset:    e.output(ops.Offset, ops.Vector{}).Array(),
	}
}

func (e *Evaluator) output(index int, value ops.Vector) ops.Vector {
	if step := e.program.lowered.Outputs[index]; step != 0 {
		value = e.values[step]
	}
	return value.Clamp(ops.Outputs[index].Low, ops.Outputs[index].High)
}

// Value returns the value of a node, or of "node.output", at the point last evaluated, or the zero Value if there is no such node.
func (e *Evaluator) Value(node string) Value {
	v := e.values[e.program.nodes[node]]
	return Value{Type: e.program.types[node], XYZ: [3]float64{float64(v.X), float64(v.Y), float64(v.Z)}}
}
