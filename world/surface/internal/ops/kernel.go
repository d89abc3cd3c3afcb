package ops

import (
	"image"
	"math"
)

// Limit bounds every value on every wire, which keeps products and dot products finite in float32.
const Limit = 1e12

// MaxOperands is the most that a kernel reads. One that reads more than three is Heavy.
const MaxOperands = 6

// Kernel is one computation in its three forms. All work on triples; a float fills all three components.
type Kernel struct {
	// WGSL is an expression over the operands $a to $f, and the integers $mode and $index.
	WGSL  string
	CPU   func(*Call) Vector
	Range func(a, b, c Box, step Fixed) Box
	// Heavy kernels stay out of the interpreter's inner loop.
	Heavy     bool
	Linearity Linearity
	Table     DataTable
	// Lattice marks a pattern of cells, whose operands are laid out as lattice.go says.
	Lattice bool
	// Reduce, on a kernel that repeats along its first operand, brings that operand into one period.
	Reduce *Kernel
	// Detail is how many times finer than its first operand's units a repeating kernel draws; nil means 1.
	Detail func(mode int) float32
	// Cost is what a repeat of the step adds to a recipe's cost; nil means 1.
	Cost func(mode int) int
}

// DataTable says what a kernel's index refers to.
type DataTable uint8

// The tables that a kernel may read.
const (
	NoTable DataTable = iota
	// Stops is a run of constants, as many as the step's mode.
	Stops
	Images
)

// Linearity says how a kernel distributes over a sum, which lets time pass through it in two exact parts.
type Linearity uint8

// The kinds of linearity.
const (
	Nonlinear Linearity = iota
	// Additive kernels are linear in all their operands together.
	Additive
	// Bilinear kernels are linear in either operand while the other is held.
	Bilinear
	// LinearInFirst kernels are linear in their first operand alone.
	LinearInFirst
)

// Fixed is what a kernel reads besides its operands.
type Fixed struct {
	Mode int
	// Stops holds a ramp's colours, or a curve's heights and slopes, each followed by its position.
	Stops [][4]float32
}

// Call is one use of a kernel on the CPU.
type Call struct {
	A, B, C, D, E, F *Vector
	Fixed
	Image *image.NRGBA
}

// Vector is a value on a wire. It is single precision, as on the GPU, so that the two agree.
type Vector struct{ X, Y, Z float32 }

// Splat fills a vector with one number.
func Splat(x float32) Vector { return Vector{x, x, x} }

// FromArray converts a triple.
func FromArray(xyz [3]float32) Vector { return Vector{xyz[0], xyz[1], xyz[2]} }

// Array converts to a triple.
func (v Vector) Array() [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

// Clamp holds each component within low and high.
func (v Vector) Clamp(low, high float32) Vector {
	return Vector{clamp(v.X, low, high), clamp(v.Y, low, high), clamp(v.Z, low, high)}
}

// Bounded holds each component within the Limit.
func (v Vector) Bounded() Vector {
	if abs(v.X)+abs(v.Y)+abs(v.Z) <= Limit {
		return v
	}
	return v.Clamp(-Limit, Limit)
}

func (v Vector) add(w Vector) Vector      { return Vector{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }
func (v Vector) subtract(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }
func (v Vector) multiply(w Vector) Vector { return Vector{v.X * w.X, v.Y * w.Y, v.Z * w.Z} }
func (v Vector) dot(w Vector) float32     { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }
func (v Vector) scale(x float32) Vector   { return Vector{v.X * x, v.Y * x, v.Z * x} }
func (v Vector) length() float32          { return sqrt(v.dot(v)) }
func (v Vector) uniform() bool            { return v.X == v.Y && v.Y == v.Z }

func (v Vector) each(f func(float32) float32) Vector {
	if v.uniform() {
		return Splat(f(v.X))
	}
	return Vector{f(v.X), f(v.Y), f(v.Z)}
}

func each1(f func(a float32) float32) func(*Call) Vector {
	return func(c *Call) Vector { return c.A.each(f) }
}

func each2(f func(a, b float32) float32) func(*Call) Vector {
	return func(c *Call) Vector {
		if c.A.uniform() && c.B.uniform() {
			return Splat(f(c.A.X, c.B.X))
		}
		return Vector{f(c.A.X, c.B.X), f(c.A.Y, c.B.Y), f(c.A.Z, c.B.Z)}
	}
}

func each3(f func(a, b, c float32) float32) func(*Call) Vector {
	return func(c *Call) Vector {
		return Vector{f(c.A.X, c.B.X, c.C.X), f(c.A.Y, c.B.Y, c.C.Y), f(c.A.Z, c.B.Z, c.C.Z)}
	}
}

// clamp also turns NaN into a number, so a bad input cannot spread.
func clamp(x, low, high float32) float32 {
	switch {
	case x >= low && x <= high:
		return x
	case x > high:
		return high
	case x < low:
		return low
	}
	return max(low, 0)
}

func saturate(x float32) float32 { return clamp(x, 0, 1) }
func floor(x float32) float32    { return float32(math.Floor(float64(x))) }
func fract(x float32) float32    { return x - floor(x) }
func abs(x float32) float32      { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func sqrt(x float32) float32     { return float32(math.Sqrt(float64(x))) }
func lerp(a, b, t float32) float32 {
	return a*(1-t) + b*t
}
