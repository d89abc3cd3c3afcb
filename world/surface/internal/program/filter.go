package program

import "github.com/atelier/atelier/world/surface/internal/ops"

// Filter returns a program whose steps are means over the pixel's footprint. The second result maps the old step
// indices to the new.
func (p *Program) Filter() (*Program, []int) {
	b := NewBuilder()
	b.Constants, b.Parameters, b.Images, b.Cost = p.Constants, p.Parameters, p.Images, p.Cost
	plain, means, widths := make([]int, len(p.Steps)), make([]int, len(p.Steps)), make([]int, len(p.Steps))
	for i, step := range p.Steps {
		b.Node, b.Index = step.Node, step.Index
		f := ops.Filtering{Kernel: step.Kernel, Mode: step.Mode}
		for n, operand := range step.Operands {
			f.In[n], f.Width[n] = ops.Expr{Builder: b, Step: means[operand]}, ops.Expr{Builder: b, Step: widths[operand]}
			step.Operands[n] = plain[operand]
		}
		if step.Kernel == ops.Unfiltered {
			plain[i], means[i] = step.Operands[0], step.Operands[0]
			continue
		}
		plain[i] = b.Put(step)
		means[i] = plain[i]
		if _, _, width, isCoordinate := ops.Along(step.Index); step.Kind == Input && isCoordinate {
			widths[i] = b.Input(width)
		} else if step.Kind == Compute {
			mean, width := f.Apply()
			means[i], widths[i] = mean.Step, width.Step
		}
	}
	for i, output := range p.Outputs {
		b.Outputs[i] = b.wired(means[output], output)
	}
	return b.Program, means
}

// wired keeps an output that has turned out to be zero apart from one that is not wired.
func (b *Builder) wired(step, former int) int {
	if step == 0 && former != 0 {
		return b.WiredZero()
	}
	return step
}

// WiredZero returns a zero for an output, where step 0 would mean that it is not wired.
func (b *Builder) WiredZero() int { return b.Put(Step{Kind: Literal}) }
