package ops

import "math"

// Builder adds steps to a program, and returns their indices. Step 0 is zero.
type Builder interface {
	Compute(kernel *Kernel, mode int, operands ...int) int
	Literal(value Vector) int
	Input(source int) int
	// Origin returns the kernel of a step, or nil, and its operands.
	Origin(step int) (*Kernel, [MaxOperands]int)
	// Rebuild computes a step again, with what replace returns in place of each coordinate.
	Rebuild(step int, replace func(source int) int) int
}

// Expr is a step of the program being built. Its methods add further steps, leaving out those that would change nothing.
type Expr struct {
	Builder Builder
	Step    int
}

func (x Expr) at(step int) Expr { return Expr{x.Builder, step} }
func (x Expr) zero() bool       { return x.Step == 0 }

func (x Expr) vector(a, b, c float32) Expr { return x.at(x.Builder.Literal(Vector{a, b, c})) }
func (x Expr) number(value float32) Expr   { return x.vector(value, value, value) }
func (x Expr) source(index int) Expr       { return x.at(x.Builder.Input(index)) }

// apply runs a kernel with x as its first operand.
func (x Expr) apply(kernel *Kernel, mode int, others ...Expr) Expr {
	operands := append(make([]int, 0, MaxOperands), x.Step)
	for _, other := range others {
		operands = append(operands, other.Step)
	}
	return x.at(x.Builder.Compute(kernel, mode, operands...))
}

func (x Expr) add(y Expr) Expr {
	if x.zero() || y.zero() {
		return x.at(x.Step + y.Step)
	}
	return x.apply(Add, 0, y)
}

func (x Expr) sub(y Expr) Expr {
	if y.zero() {
		return x
	}
	return x.apply(difference, 0, y)
}

func (x Expr) mul(y Expr) Expr {
	switch {
	case x.zero() || y.zero():
		return x.at(0)
	case y == x.number(1):
		return x
	}
	return x.apply(product, 0, y)
}

// hypot is the root of the summed squares. Neither side may be negative.
func (x Expr) hypot(y Expr) Expr {
	if x.zero() || y.zero() {
		return x.at(x.Step + y.Step)
	}
	return x.apply(hypotenuse, 0, y)
}

// stretched is a width times the size of a factor.
func (x Expr) stretched(factor Expr) Expr {
	if x.zero() || factor.zero() {
		return x.at(0)
	}
	return x.apply(magnitude, 0, factor)
}

func (x Expr) plus(value float32) Expr  { return x.add(x.number(value)) }
func (x Expr) times(value float32) Expr { return x.mul(x.number(value)) }
func (x Expr) oneMinus() Expr           { return x.number(1).sub(x) }
func (x Expr) div(y Expr) Expr          { return x.apply(quotient, 0, y) }
func (x Expr) power(y Expr) Expr        { return x.apply(raised, 0, y) }
func (x Expr) min(y Expr) Expr          { return x.apply(least, 0, y) }
func (x Expr) max(y Expr) Expr          { return x.apply(greatest, 0, y) }
func (x Expr) abs() Expr                { return x.apply(absolute, 0) }
func (x Expr) floor() Expr              { return x.apply(floored, 0) }
func (x Expr) fract() Expr              { return x.apply(fraction, 0) }
func (x Expr) sin() Expr                { return x.apply(sine, 0) }
func (x Expr) cos() Expr                { return x.plus(math.Pi / 2).sin() }
func (x Expr) sqrt() Expr               { return x.max(x.at(0)).power(x.number(0.5)) }
func (x Expr) saturate() Expr           { return x.apply(saturated, 0) }
func (x Expr) atLeast(edge Expr) Expr   { return x.apply(stepped, 0, edge) }
func (x Expr) mix(y, factor Expr) Expr  { return x.apply(blend, 0, y, factor) }
func (x Expr) dot(y Expr) Expr          { return x.apply(dotProduct, 0, y) }
func (x Expr) length() Expr             { return x.apply(vectorLength, 0) }
func (x Expr) normalize() Expr          { return x.apply(normalized, 0) }
func (x Expr) combine(y, z Expr) Expr   { return x.apply(combined, 0, y, z) }

func (x Expr) progress(low, high Expr) Expr   { return x.apply(progressed, 0, low, high) }
func (x Expr) smoothstep(low, high Expr) Expr { return x.apply(smoothed, 0, low, high) }

func (x Expr) pick(component int) Expr {
	switch kernel, operands := x.Builder.Origin(x.Step); {
	case component == allComponents, x.zero(), kernel == picked, kernel == dotProduct, kernel == vectorLength:
		return x
	case kernel == combined:
		// Every operand of that kernel is a float.
		return x.at(operands[component])
	}
	return x.apply(picked, component)
}

// flat drops z.
func (x Expr) flat() Expr { return x.mul(x.vector(1, 1, 0)) }

// Node is one node while it is lowered.
type Node struct {
	// Expr is zero, from which to build others.
	Expr
	// In follows the entry's ports. One that is empty and has no fallback is the zero Expr.
	In   []Expr
	Mode int
	// Others receives the results after the main one.
	Others []Expr
}

// Compute lowers a node, and returns its results.
func (e *Entry) Compute(n *Node) []Expr {
	if e.Lower == nil {
		return []Expr{n.In[0].apply(e.Kernel, n.Mode, n.In[1:]...)}
	}
	main := e.Lower(n)
	return append([]Expr{main}, n.Others...)
}

func (n *Node) wired(port int) bool { return n.In[port].Builder != nil }

// or returns a port, or a source if it is empty.
func (n *Node) or(port, source int) Expr {
	if n.wired(port) {
		return n.In[port]
	}
	return n.source(source)
}

// position returns the first port, or if it is empty, metres that move with the object. Flat patterns get them
// laid on each side of a box.
func (n *Node) position(flat bool) Expr {
	if n.wired(0) {
		return n.In[0]
	}
	return n.objectMetres(flat)
}

func (x Expr) objectMetres(flat bool) Expr {
	metres := x.source(localPosition).mul(x.source(sizeSource))
	if flat {
		return metres.apply(projected, 0, x.source(localNormal))
	}
	return metres
}
