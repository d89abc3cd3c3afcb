package ops

import "math"

// Repeat returns how far the first operand must move along each axis for the kernel's pattern to fit onto itself, given a
// period where it takes one. An axis that it does not read has 0, and so have all of a kernel that does not repeat.
func (k *Kernel) Repeat(c *Call) Vector {
	switch k {
	case floored, fraction, fractalNoise, randomCells:
		return Splat(1)
	case sine:
		return Splat(2 * math.Pi)
	case checkered:
		return Splat(2)
	case cells:
		if c.Mode&inPlane != 0 {
			return Vector{1, 1, 0}
		}
		return Splat(1)
	case textured:
		if secondChoice(c.Mode) == uvProjection {
			return Vector{1, 1, 0}
		}
		return Splat(1)
	case bricks:
		return Vector{max(c.B.X, 1.0/64), rowsInBond(c.Mode), 0}
	}
	return Vector{}
}

func rowsInBond(mode int) float32 {
	if firstChoice(mode) == runningBond {
		return 2
	}
	return 1
}

// TakesPeriod reports whether the kernel repeats only when its PeriodOperand says so.
func (k *Kernel) TakesPeriod() bool { return k.Lattice && k != checkered }

// Period returns the PeriodOperand for some number of the kernel's repeats.
func (k *Kernel) Period(repeats Vector, mode int) Vector {
	if k == bricks {
		repeats.Y *= rowsInBond(mode)
	}
	return repeats
}

// Climbs reports whether the kernel's value moves with its first operand, rather than coming back.
func (k *Kernel) Climbs() bool { return k == floored }

// Refit stretches a position, and then moves it by some amounts for each unit of u and of v.
func (x Expr) Refit(stretch, perU, perV Vector) Expr {
	literal := func(v Vector) Expr { return x.vector(v.X, v.Y, v.Z) }
	x = x.mul(literal(stretch))
	for axis, amount := range []Vector{perU, perV} {
		if amount != (Vector{}) {
			x = x.add(x.source(uvSource).pick(axis).mul(literal(amount)))
		}
	}
	return x
}
