package surface

import (
	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// yields holds the step of each result of each vertex.
type yields map[*vertex][]int

// of is Zero for a vertex that could not be lowered.
func (y yields) of(v *vertex, output int) int {
	if steps := y[v]; output < len(steps) {
		return steps[output]
	}
	return 0
}

// mostLowered ends the lowering of groups that nest into more nodes than any budget admits.
const mostLowered = 1 << 17

type lowering struct {
	*program.Program
	nodes int
	// owner is the recipe's own node that is being lowered. The steps of a group belong to its instance.
	owner string
}

// lower turns the graph into steps, with each group's in place of its instances.
func (g *graph) lower() (*program.Program, yields) {
	l := lowering{Program: program.New()}
	steps := l.graph(g, nil)
	for i, w := range g.outputs {
		if w.sound() {
			l.Outputs[i] = steps.of(w.from, w.output)
		}
	}
	if l.nodes > mostLowered {
		l.Cost = max(l.Cost, l.nodes)
	}
	return l.Program, steps
}

// graph lowers a recipe, or a group with the steps that an instance gives for its inputs.
func (l *lowering) graph(g *graph, arguments map[string]int) yields {
	steps := make(yields, len(g.order))
	for _, v := range g.order {
		if arguments == nil {
			l.owner = v.node.ID
		}
		if l.nodes++; l.nodes > mostLowered {
			break
		}
		if v.entry != nil {
			l.Cost += v.cost
			steps[v] = l.vertex(v, l.operands(v, steps), arguments)
		}
	}
	return steps
}

// unwired stands for the operand of an optional port that is empty.
const unwired = -1

func (l *lowering) operands(v *vertex, steps yields) []int {
	operands := make([]int, len(v.wires))
	for i, w := range v.wires {
		if w.sound() {
			operands[i] = steps.of(w.from, w.output)
		} else if value := v.inlineOr(i); value.Type != Any {
			operands[i] = l.AddConstant(l.owner, value)
		} else {
			operands[i] = unwired
		}
	}
	return operands
}

func (l *lowering) vertex(v *vertex, operands []int, arguments map[string]int) []int {
	switch v.node.Op {
	case opConstant:
		return []int{l.AddConstant(l.owner, v.node.Value)}
	case opParameter:
		l.Parameters = append(l.Parameters, program.Setting(v.node.parameter()))
		return []int{l.Add(program.Step{Kind: program.Parameter, Index: len(l.Parameters) - 1, Scalar: v.result == Float, Node: l.owner})}
	case opInput:
		return []int{l.Add(program.Step{Kind: program.Input, Index: v.mode, Node: l.owner})}
	case GroupOp:
		return l.instance(v, operands)
	case GroupOutput:
		return operands
	case GroupInput:
		if step, given := arguments[v.node.ID]; given {
			return []int{step}
		}
		if operands[0] == unwired {
			return []int{l.AddConstant(l.owner, v.node.Value)}
		}
		return operands
	}
	return []int{v.lowerKernels(l.Program, l.owner, operands)}
}

func (l *lowering) instance(v *vertex, operands []int) []int {
	arguments := map[string]int{}
	for i, port := range v.entry.Ports {
		if operands[i] != unwired {
			arguments[port.Name] = operands[i]
		}
	}
	inside, results := l.graph(v.inner, arguments), make([]int, len(v.entry.Results))
	for i, result := range v.entry.Results {
		results[i] = inside.of(v.inner.byID[result.Name], 0)
	}
	return results
}

func (v *vertex) lowerKernels(p *program.Program, id string, operands []int) int {
	for _, source := range v.entry.Reads {
		operands = append(operands, p.Add(program.Step{Kind: program.Input, Index: ops.SourceIndex(source), Node: id}))
	}
	step := program.Step{Kind: program.Compute, Kernel: v.entry.Kernel, Mode: v.mode, Node: id}
	taken := copy(step.Operands[:], operands)
	for _, setting := range v.entry.Settings {
		switch setting.Kind {
		case StopsSetting:
			v.lowerStops(p, &step)
		case PathSetting:
			step.Table, step.Index = program.Images, p.AddImage(string(v.node.Path))
		case ValueSetting, ChoiceSetting, RangeSetting:
		}
	}
	result := p.Add(step)
	if v.entry.Then == nil {
		return result
	}
	then := program.Step{Kind: program.Compute, Kernel: v.entry.Then, Node: id}
	copy(then.Operands[:], append(operands[taken:], result))
	return p.Add(then)
}

func (v *vertex) lowerStops(p *program.Program, step *program.Step) {
	stops := v.node.Stops
	if stopsFault(stops, NewestFormat) != "" {
		stops = NewNode("", v.node.Op).Stops
	}
	step.Table, step.Index, step.Mode = program.Stops, len(p.Constants), len(stops)
	for _, stop := range stops {
		p.Constants = append(p.Constants, [4]float32{float32(stop.Color[0]), float32(stop.Color[1]), float32(stop.Color[2]), float32(stop.At)})
	}
}
