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
	Color, Emission, Offset, Normal                [3]float32
	Roughness, Metalness, Height, Alpha, Occlusion float32
}

// Program is a recipe made ready to evaluate. It is immutable.
type Program struct {
	lowered  *program.Program
	nodes    map[string]int
	types    map[string]Type
	parallax bool
}

// Compile prepares a recipe or a draft. A broken port counts as its default, and a broken output
// passes the incoming surface through.
func Compile(r *Recipe) *Program {
	g := resolve(r)
	plain, steps := g.lower()
	timed, afterClock := plain.SplitClock()
	lowered, afterFilter := timed.Filter()
	p := &Program{lowered: lowered, nodes: make(map[string]int, len(g.byID)), types: make(map[string]Type, len(g.byID)), parallax: r.Parallax}
	for id, v := range g.byID {
		p.nodes[id], p.types[id] = afterFilter[afterClock[steps.of(v, 0)]], max(v.result, Float)
		for i, result := range v.results() {
			wire := Link{Node: id, Output: result.Name}.Wire()
			p.nodes[wire], p.types[wire] = afterFilter[afterClock[steps.of(v, i)]], max(v.typeOf(i), Float)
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
	// surface computes the outputs, height that one alone, and others the nodes' values that no output needs.
	surface, height, others stepList
	// at is the point last evaluated. Until Value asks for them, others are behind it.
	at     ops.Inputs
	behind bool
}

type stepList struct {
	inputs []inputRead
	calls  []call
	// framed is set when a step reads the directions along the surface, or the footprint.
	framed bool
}

type inputRead struct {
	read func(*ops.Inputs) ops.Vector
	into *ops.Vector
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
	forOutputs := lowered.Needed(lowered.Outputs[:]...)
	forNodes := slices.DeleteFunc(lowered.Needed(slices.Collect(maps.Values(p.nodes))...), func(i int) bool {
		_, listed := slices.BinarySearch(forOutputs, i)
		return listed
	})
	e.surface, e.others = e.list(forOutputs, overrides, images), e.list(forNodes, overrides, images)
	e.height = e.list(lowered.Needed(lowered.Outputs[ops.Height]), overrides, images)
	return e
}

func (e *Evaluator) list(steps []int, overrides map[string]Value, images map[string]*image.NRGBA) (list stepList) {
	lowered := e.program.lowered
	for _, i := range steps {
		switch step, into := &lowered.Steps[i], &e.values[i]; step.Kind {
		case program.Zero:
		case program.Input:
			list.inputs, list.framed = append(list.inputs, inputRead{ops.Sources[step.Index].Read, into}), list.framed || step.Index > ops.FineTime
		case program.Constant, program.Literal:
			*into = lowered.Constant(step)
		case program.Parameter:
			*into = lowered.Parameters[step.Index].Resolve(overrides)
		case program.Compute:
			list.calls = append(list.calls, call{lowered.Call(step, e.values, images), step.Kernel.CPU, into})
		}
	}
	return list
}

func (l *stepList) run(in *ops.Inputs) {
	if l.framed {
		in.Frame()
	}
	for _, input := range l.inputs {
		*input.into = input.read(in).Bounded()
	}
	for i := range l.calls {
		c := &l.calls[i]
		*c.into = c.kernel(&c.Call).Bounded()
	}
}

// Evaluate returns the surface at one point, as the outputs give it.
func (e *Evaluator) Evaluate(in *Inputs) Surface {
	e.at, e.behind = ops.Inputs(*in), true
	e.surface.run(&e.at)
	incoming := ops.FromArray(in.Normal).Clamp(-1, 1)
	incoming = incoming.UnitOr(incoming)
	return Surface{
		Color:     e.output(ops.Color, ops.FromArray(in.Color)).Array(),
		Roughness: e.output(ops.Roughness, ops.Splat(in.Roughness)).X,
		Metalness: e.output(ops.Metalness, ops.Splat(in.Metalness)).X,
		Emission:  e.output(ops.Emission, ops.FromArray(in.Emission)).Array(),
		Height:    e.output(ops.Height, ops.Vector{}).X,
		Alpha:     e.output(ops.Alpha, ops.Splat(in.Alpha)).X,
		Offset:    e.output(ops.Offset, ops.Vector{}).Array(),
		Normal:    e.output(ops.Normal, incoming).UnitOr(incoming).Array(),
		Occlusion: e.output(ops.Occlusion, ops.Splat(in.Occlusion)).X,
	}
}

// Shade returns the surface as it is drawn: shifted by any parallax, and with its normal tilted by the height.
func (e *Evaluator) Shade(in *Inputs) Surface {
	if e.program.lowered.Outputs[ops.Height] == 0 {
		return e.Evaluate(in)
	}
	height := func(at *ops.Inputs) float32 {
		e.height.run(at)
		return e.output(ops.Height, ops.Vector{}).X
	}
	at := ops.Inputs(*in)
	if at.Frame(); e.program.parallax {
		at = at.Parallax(height)
	}
	slope := at.Slope(height)
	result := e.Evaluate((*Inputs)(&at))
	result.Normal = slope.Tilt(ops.FromArray(result.Normal), result.Height).Array()
	return result
}

func (e *Evaluator) output(index int, value ops.Vector) ops.Vector {
	if step := e.program.lowered.Outputs[index]; step != 0 {
		value = e.values[step]
	}
	return value.Clamp(ops.Outputs[index].Low, ops.Outputs[index].High)
}

// Value returns the value of a node, or of "node.output", at the point last evaluated, or the zero Value if there is no such node.
func (e *Evaluator) Value(node string) Value {
	if e.behind {
		e.others.run(&e.at)
		e.behind = false
	}
	v := e.values[e.program.nodes[node]]
	return Value{Type: e.program.types[node], XYZ: [3]float64{float64(v.X), float64(v.Y), float64(v.Z)}}
}
