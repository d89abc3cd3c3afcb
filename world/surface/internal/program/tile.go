package program

import (
	"image"
	"math"

	"github.com/atelier/atelier/world/surface/internal/ops"
)

// Tiling says what it took to make a program repeat with a tile, and what still does not.
type Tiling struct {
	// Stretched gives, for each node whose pattern was resized to whole repeats, the largest change in its frequency, in percent.
	Stretched map[string]float32
	Seams     []Seam
}

// Seam is a node that keeps an output from repeating.
type Seam struct{ Node, Reason string }

// edgePoints is how many points are compared along each pair of opposite edges.
const edgePoints = 128

// tiler copies a program while it evaluates each step along the tile's edges. Nothing need be known of a kernel but whether
// it repeats: a step's values show whether it is the same on opposite edges, differs by a constant, or neither.
type tiler struct {
	*Builder
	overrides map[string]ops.Value
	images    map[string]*image.NRGBA
	// edges holds the pairs of points that lie a tile apart along u, and along v.
	edges [2][edgePoints]struct{ near, far probe }
	moves []move
	Tiling
}

// probe is one point, and the value there of each step so far.
type probe struct {
	in     ops.Inputs
	values []ops.Vector
}

// move is how a step's value changes from an edge to the opposite one.
type move struct {
	// shift is the constant difference along u and along v.
	shift [2][3]float32
	// brokenBy is the step at which the difference stopped being constant, or 0.
	brokenBy int
}

// Tiled returns a program whose patterns repeat a whole number of times across a tile. At gives the inputs at a point of it.
func (p *Program) Tiled(at func(u, v float32) ops.Inputs, overrides map[string]ops.Value, images map[string]*image.NRGBA) (*Program, Tiling) {
	t := &tiler{Builder: NewBuilder(), overrides: overrides, images: images, Tiling: Tiling{Stretched: map[string]float32{}}}
	t.Constants, t.Parameters, t.Images, t.Cost = p.Constants, p.Parameters, p.Images, p.Cost
	for i := range edgePoints {
		// The edge itself is where many patterns jump.
		const inset = 1.0 / 4099
		along := (float32(i) + 0.382) / edgePoints
		across, down := &t.edges[0][i], &t.edges[1][i]
		across.near.in, across.far.in, down.near.in, down.far.in = at(inset, along), at(1+inset, along), at(along, inset), at(along, 1+inset)
	}
	copies := make([]int, len(p.Steps))
	for _, i := range p.Needed(p.Outputs[:]...) {
		step := p.Steps[i]
		for n, operand := range step.Operands {
			step.Operands[n] = copies[operand]
		}
		t.Node = step.Node
		copies[i] = t.put(step)
	}
	for i, output := range p.Outputs {
		if t.Outputs[i] = t.wired(copies[output], output); i != ops.Offset {
			t.findSeam(copies[output], ops.Outputs[i])
		}
	}
	return t.Program, t.Tiling
}

func (t *tiler) put(step Step) int {
	t.catchUp()
	repeat, fits := t.repeatOf(&step)
	if !fits {
		index := t.Put(step)
		t.catchUp()
		return index
	}
	fit := fitShifts(t.moves[step.Operands[0]].shift, repeat, step.Kernel.TakesPeriod())
	if percent := float32(math.Round(float64(fit.change)*1000) / 10); percent > t.Stretched[step.Node] {
		t.Stretched[step.Node] = percent
	}
	position := ops.Expr{Builder: t.Builder, Step: step.Operands[0]}
	step.Operands[0] = position.Refit(ops.FromArray(fit.stretch), ops.FromArray(fit.slide[0]), ops.FromArray(fit.slide[1])).Step
	if step.Kernel.TakesPeriod() {
		step.Operands[ops.PeriodOperand] = t.Literal(step.Kernel.Period(ops.FromArray(fit.period), step.Mode))
	}
	index := t.Put(step)
	t.catchUp()
	// It now repeats by construction, which its rounded values would only nearly show.
	if t.moves[index] = (move{}); step.Kernel.Climbs() {
		t.moves[index].shift = fit.shift
	}
	t.settle(index)
	return index
}

// repeatOf returns the size of a step's repeat, if it has one and only its position moves, and that by a constant.
func (t *tiler) repeatOf(step *Step) (repeat [3]float32, fits bool) {
	if step.Kind != Compute || t.moves[step.Operands[0]].brokenBy != 0 || t.moves[step.Operands[0]] == (move{}) {
		return repeat, false
	}
	for _, operand := range step.Operands[1:] {
		if t.moves[operand] != (move{}) {
			return repeat, false
		}
	}
	size := step.Kernel.Repeat(new(t.Call(step, t.edges[0][0].near.values, t.images)))
	for direction := range t.edges {
		for i := range edgePoints {
			if step.Kernel.Repeat(new(t.Call(step, t.edges[direction][i].near.values, t.images))) != size {
				return repeat, false
			}
		}
	}
	return size.Array(), size != ops.Vector{}
}

// catchUp evaluates the steps that have been added.
func (t *tiler) catchUp() {
	for index := len(t.moves); index < len(t.Steps); index++ {
		step := &t.Steps[index]
		for direction := range t.edges {
			for i := range edgePoints {
				pair := &t.edges[direction][i]
				pair.near.values, pair.far.values = append(pair.near.values, t.value(step, &pair.near)), append(pair.far.values, t.value(step, &pair.far))
			}
		}
		t.moves = append(t.moves, t.measure(index))
		t.settle(index)
	}
}

func (t *tiler) value(step *Step, at *probe) ops.Vector {
	switch step.Kind {
	case Input:
		at.in.Frame()
		return ops.Sources[step.Index].Read(&at.in).Bounded()
	case Constant, Literal:
		return t.Constant(step)
	case Parameter:
		return t.Parameters[step.Index].Resolve(t.overrides)
	case Compute:
		return step.Kernel.CPU(new(t.Call(step, at.values, t.images))).Bounded()
	case Zero:
	}
	return ops.Vector{}
}

// differences returns the least, the mean and the greatest change in one component of a step along one direction.
func (t *tiler) differences(index, direction, axis int) (least, mean, greatest float64) {
	least, greatest = math.Inf(1), math.Inf(-1)
	for i := range edgePoints {
		pair := &t.edges[direction][i]
		difference := float64(pair.far.values[index].Array()[axis]) - float64(pair.near.values[index].Array()[axis])
		least, mean, greatest = min(least, difference), mean+difference/edgePoints, max(greatest, difference)
	}
	return least, mean, greatest
}

// rounding is how far single precision may put a step's value out.
func (t *tiler) rounding(index int) float64 {
	const share, least = 2e-6, 1e-7
	var largest float32
	for _, step := range [...]int{index, t.Steps[index].Operands[0], t.Steps[index].Operands[1]} {
		for direction := range t.edges {
			for _, i := range [...]int{0, edgePoints / 2, edgePoints - 1} {
				for _, x := range t.edges[direction][i].far.values[step].Array() {
					largest = max(largest, x, -x)
				}
			}
		}
	}
	return float64(largest)*share + least
}

func (t *tiler) measure(index int) (m move) {
	tolerance := t.rounding(index)
	for direction := range t.edges {
		for axis := range 3 {
			least, mean, greatest := t.differences(index, direction, axis)
			if greatest-least > 2*tolerance {
				return move{brokenBy: t.blame(index)}
			}
			if math.Abs(mean) > tolerance {
				m.shift[direction][axis] = float32(mean)
			}
		}
	}
	return m
}

func (t *tiler) blame(index int) int {
	for _, operand := range t.Steps[index].Operands {
		if operand < len(t.moves) && t.moves[operand].brokenBy != 0 {
			return t.moves[operand].brokenBy
		}
	}
	return index
}

// settle gives a step exactly the move that it was found to have, so that rounding does not grow in those that read it.
func (t *tiler) settle(index int) {
	for direction := 0; direction < len(t.edges) && t.moves[index].brokenBy == 0; direction++ {
		shift := t.moves[index].shift[direction]
		for i := range edgePoints {
			pair := &t.edges[direction][i]
			near := pair.near.values[index]
			pair.far.values[index] = ops.Vector{X: near.X + shift[0], Y: near.Y + shift[1], Z: near.Z + shift[2]}
		}
	}
}

// findSeam names the node that makes an output differ visibly between opposite edges, if one does.
func (t *tiler) findSeam(index int, output ops.Output) {
	visible := 0.004
	if output.Name == ops.Outputs[ops.Height].Name {
		visible = 1e-4
	}
	var worst float64
	for direction := range t.edges {
		for i := range edgePoints {
			pair := &t.edges[direction][i]
			near, far := pair.near.values[index].Clamp(output.Low, output.High).Array(), pair.far.values[index].Clamp(output.Low, output.High).Array()
			for axis := range near {
				worst = max(worst, math.Abs(float64(far[axis]-near[axis])))
			}
		}
	}
	if worst < visible {
		return
	}
	seam := Seam{t.Steps[index].Node, "this node's value rises from one edge to the other"}
	if cause := t.moves[index].brokenBy; cause != 0 {
		seam = Seam{t.Steps[cause].Node, "this node makes something of a position that does not repeat"}
	}
	for _, known := range t.Seams {
		if known.Node == seam.Node {
			return
		}
	}
	t.Seams = append(t.Seams, seam)
}
