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

// lowering gives the steps of a group to the recipe's own node that holds it.
type lowering struct {
	*program.Builder
	nodes int
}

// size passes program.MaxSteps only where groups or filters nest into more than any budget admits.
func (l *lowering) size() int { return max(l.nodes, len(l.Steps)) }

// lower turns the graph into steps, with each group's in place of its instances.
func (g *graph) lower() (*program.Program, yields) {
	l := lowering{Builder: program.NewBuilder()}
	steps := l.graph(g, nil)
	for i, w := range g.outputs {
		if l.Outputs[i] = steps.of(w.from, w.output); !w.sound() {
			l.Outputs[i] = 0
		} else if l.Outputs[i] == 0 {
			l.Outputs[i] = l.WiredZero()
		}
	}
	if l.size() > program.MaxSteps {
		l.Cost = max(l.Cost, l.size())
	}
	return l.Program, steps
}

// graph lowers a recipe, or a group with the steps that an instance gives for its inputs.
func (l *lowering) graph(g *graph, arguments map[string]int) yields {
	steps := make(yields, len(g.order))
	for _, v := range g.order {
		if arguments == nil {
			l.Node = v.node.ID
		}
		if l.nodes++; l.size() > program.MaxSteps {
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
			operands[i] = l.AddConstant(value)
		} else {
			operands[i] = unwired
		}
	}
	return operands
}

func (l *lowering) vertex(v *vertex, operands []int, arguments map[string]int) []int {
	switch v.node.Op {
	case opConstant:
		return []int{l.AddConstant(v.node.Value)}
	case opParameter:
		l.Parameters = append(l.Parameters, program.Setting(v.node.parameter()))
		return []int{l.Put(program.Step{Kind: program.Parameter, Index: len(l.Parameters) - 1, Scalar: v.result == Float})}
	case opInput:
		return []int{l.Input(v.mode)}
	case GroupOp:
		return l.instance(v, operands)
	case GroupOutput:
		return operands
	case GroupInput:
		if step, given := arguments[v.node.ID]; given {
			return []int{step}
		}
		if operands[0] == unwired {
			return []int{l.AddConstant(v.node.Value)}
		}
		return operands
	}
	return l.operation(v, operands)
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

func (l *lowering) operation(v *vertex, operands []int) (steps []int) {
	node := ops.Node{Expr: ops.Expr{Builder: l.Builder}, In: make([]ops.Expr, len(operands)), Mode: v.mode}
	for i, port := range v.entry.Ports {
		if operands[i] != unwired {
			node.In[i] = ops.Expr{Builder: l.Builder, Step: operands[i]}
		} else if port.Fallback.Type != Any {
			node.In[i] = ops.Expr{Builder: l.Builder, Step: l.Literal(ops.VectorOf(port.Fallback))}
		}
	}
	for _, setting := range v.entry.Settings {
		switch setting.Kind {
		case StopsSetting, PointsSetting:
			stops := v.node.table(setting)
			l.Index, node.Mode = len(l.Constants), len(stops)
			l.Constants = append(l.Constants, stops...)
		case PathSetting:
			l.Index = l.AddImage(string(v.node.Path))
		case ValueSetting, ChoiceSetting, RangeSetting:
		}
	}
	for _, result := range v.entry.Compute(&node) {
		steps = append(steps, result.Step)
	}
	return steps
}

// table returns a ramp's stops or a curve's points as constants, and a new node's in place of faulty ones.
func (n *Node) table(setting Setting) (stops [][4]float32) {
	if _, fault := n.settingFault(setting, NewestFormat); fault != "" {
		n = new(NewNode("", n.Op))
	}
	if setting.Kind == PointsSetting {
		return ops.CurveStops(n.Points)
	}
	for _, stop := range n.Stops {
		stops = append(stops, [4]float32{float32(stop.Color[0]), float32(stop.Color[1]), float32(stop.Color[2]), float32(stop.At)})
	}
	return stops
}
