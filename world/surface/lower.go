package surface

import (
	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// lower turns the graph into steps, and says which step yields each vertex.
func (g *graph) lower() (*program.Program, map[*vertex]int) {
	p, steps := program.New(), make(map[*vertex]int, len(g.order))
	for _, v := range g.order {
		id := v.node.ID
		switch {
		case v.entry == nil:
		case v.node.Op == opConstant:
			steps[v] = p.AddConstant(id, v.node.Value)
		case v.node.Op == opParameter:
			p.Parameters = append(p.Parameters, program.Setting(v.node.parameter()))
			steps[v] = p.Add(program.Step{Kind: program.Parameter, Index: len(p.Parameters) - 1, Scalar: v.result == Float, Node: id})
		case v.node.Op == opInput:
			steps[v] = p.Add(program.Step{Kind: program.Input, Index: v.mode, Node: id})
		default:
			steps[v] = v.lowerKernels(p, steps)
		}
	}
	for i, w := range g.outputs {
		if w.sound() {
			p.Outputs[i] = steps[w.from]
		}
	}
	return p, steps
}

func (v *vertex) lowerKernels(p *program.Program, steps map[*vertex]int) int {
	id := v.node.ID
	var operands []int
	for i, w := range v.wires {
		if w.sound() {
			operands = append(operands, steps[w.from])
		} else {
			operands = append(operands, p.AddConstant(id, v.inlineOr(i)))
		}
	}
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
	if stopsFault(stops) != "" {
		stops = NewNode("", v.node.Op).Stops
	}
	step.Table, step.Index, step.Mode = program.Stops, len(p.Constants), len(stops)
	for _, stop := range stops {
		p.Constants = append(p.Constants, [4]float32{float32(stop.Color[0]), float32(stop.Color[1]), float32(stop.Color[2]), float32(stop.At)})
	}
}
