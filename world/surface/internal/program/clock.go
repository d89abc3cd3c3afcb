package program

import "github.com/atelier/atelier/world/surface/internal/ops"

// parts are two steps whose sum is another's value. A value that is not linear in time has no coarse part.
type parts struct{ coarse, fine int }

// SplitClock returns a program in which time passes through linear steps in its two parts. A repeating
// kernel then reads the coarse part reduced to one period, plus the fine part, so animation stays smooth.
// The second result maps the old step indices to the new.
func (p *Program) SplitClock() (*Program, []int) {
	split := &Program{Constants: p.Constants, Parameters: p.Parameters, Images: p.Images, Cost: p.Cost}
	moved := make([]int, len(p.Steps))
	known := map[int]parts{}
	for i, step := range p.Steps {
		for n, operand := range step.Operands {
			step.Operands[n] = moved[operand]
		}
		if first, timed := known[step.Operands[0]]; timed && step.Kernel.Reduce != nil {
			reduced := split.Add(Step{Kind: Compute, Kernel: step.Kernel.Reduce, Operands: [ops.MaxOperands]int{first.coarse}, Node: step.Node})
			step.Operands[0] = split.Add(Step{Kind: Compute, Kernel: ops.Add, Operands: [ops.MaxOperands]int{reduced, first.fine}, Node: step.Node})
		}
		moved[i] = split.Add(step)
		if coarse, fine, ok := splitStep(step, known); ok {
			known[moved[i]] = parts{split.Add(coarse), split.Add(fine)}
		}
	}
	for i, output := range p.Outputs {
		split.Outputs[i] = moved[output]
	}
	return split, moved
}

// splitStep returns the two parts of a step that is linear in time.
func splitStep(step Step, known map[int]parts) (coarse, fine Step, ok bool) {
	coarse, fine = step, step
	if step.Kind != Compute {
		coarse.Index, fine.Index = ops.CoarseTime, ops.FineTime
		return coarse, fine, step.Kind == Input && step.Index == ops.Time
	}
	timed := 0
	for n, operand := range step.Operands {
		if part, split := known[operand]; split {
			coarse.Operands[n], fine.Operands[n] = part.coarse, part.fine
			timed++
		} else if step.Kernel.Linearity == ops.Additive {
			coarse.Operands[n] = 0
		}
	}
	_, firstTimed := known[step.Operands[0]]
	switch step.Kernel.Linearity {
	case ops.Additive:
		ok = timed > 0
	case ops.Bilinear:
		ok = timed == 1
	case ops.LinearInFirst:
		ok = timed == 1 && firstTimed
	case ops.Nonlinear:
	}
	return coarse, fine, ok
}
