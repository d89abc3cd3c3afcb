package ops

import "slices"

// Filtering treats each value as spread evenly over some width within the pixel. A kernel's rule turns its operands'
// means and widths into those of its result, so a pattern that has faded to its mean still gives a threshold
// further on the right coverage. At zero width every rule gives the kernel's own result.

// Filtering is one step with its operands' means and widths.
type Filtering struct {
	Kernel    *Kernel
	Mode      int
	In, Width [MaxOperands]Expr
}

type rule func(f *Filtering) (mean, width Expr)

type filteredKernel struct {
	kernel *Kernel
	// rule is nil for a kernel whose result counts as even over the pixel.
	rule rule
}

var filtered = []filteredKernel{
	{Add, filterSum}, {difference, filterSum}, {product, filterProduct}, {quotient, filterQuotient},
	{least, filterChoice(1)}, {greatest, filterChoice(0)}, {absolute, filterAbs}, {floored, filterFloor}, {fraction, filterFract},
	{sine, filterSine}, {raised, filterBySamples}, {logarithm, filterBySamples}, {curved, filterBySamples}, {arctangent, filterAngle},
	{blend, filterMix}, {saturated, filterSaturate}, {stepped, filterStep}, {progressed, filterEase(0)}, {smoothed, filterEase(1)},
	{dotProduct, filterDot}, {vectorLength, filterLength}, {normalized, filterNormalize},
	{picked, filterPick}, {combined, filterCombine}, {projected, filterProjection}, {wrapLattice, filterWrap}, {wrapTurns, filterWrap},
	{ramped, filterRamp}, {hsv, nil}, {Unfiltered, nil}, {textured, nil}, {Scene, nil}, {widened, filterWiden},
	{fractalNoise, filterNoise}, {cells, filterCells}, {checkered, filterChecker}, {bricks, filterBricks}, {randomCells, filterRandom},
	{hypotenuse, nil}, {magnitude, nil}, {folded, nil}, {ratio, nil}, {eased, nil}, {maskWidth, nil},
}

// Kernels lists every kernel that a program may hold.
func Kernels() []*Kernel {
	kernels := make([]*Kernel, len(filtered))
	for i, each := range filtered {
		kernels[i] = each.kernel
	}
	return kernels
}

// Apply builds the step's mean over the pixel, and its width there.
func (f *Filtering) Apply() (mean, width Expr) {
	i := slices.IndexFunc(filtered, func(each filteredKernel) bool { return each.kernel == f.Kernel })
	if filtered[i].rule == nil || !slices.ContainsFunc(f.Width[:], func(w Expr) bool { return !w.zero() }) {
		return f.plain(), f.In[0].at(0)
	}
	return filtered[i].rule(f)
}

func (f *Filtering) plain() Expr { return f.In[0].apply(f.Kernel, f.Mode, f.In[1:]...) }

// The kernels that only filtering needs. Intervals are taken before filtering, so most have none.
var (
	hypotenuse = &Kernel{
		WGSL: "surface_hypot($a, $b)", CPU: func(c *Call) Vector { return hypot(*c.A, *c.B) },
		Range: within(0, Limit),
	}
	magnitude = &Kernel{WGSL: "abs($a * $b)", CPU: func(c *Call) Vector { return c.A.multiply(*c.B).each(abs) }, Range: within(0, Limit)}
	folded    = &Kernel{WGSL: "surface_fold($a, $b)", CPU: each2(fold)}
	ratio     = &Kernel{
		WGSL: "surface_ratio($a, $b, $c, $mode)",
		CPU: func(c *Call) Vector {
			return each3(func(a, low, high float32) float32 { return ratioOf(a, low, high, c.Mode == 1) })(c)
		},
	}
	eased = &Kernel{
		WGSL: "surface_ease($a, $b, $mode)",
		CPU:  func(c *Call) Vector { return each2(func(t, w float32) float32 { return ease(t, w, c.Mode == 1) })(c) },
	}
	// maskWidth holds a width to what keeps a value within 0–1.
	maskWidth = &Kernel{
		WGSL: "min($a, 2.0 * min($b, 1.0 - $b))",
		CPU:  each2(func(width, mean float32) float32 { return min(width, 2*min(mean, 1-mean)) }),
	}
	// widened is its first operand, with the second added to its width.
	widened = &Kernel{WGSL: "$a", CPU: func(c *Call) Vector { return *c.A }, Range: func(a, _, _ Box, _ Fixed) Box { return a }}
)

// Unfiltered is its operand as it is at the middle of the pixel.
var Unfiltered = &Kernel{WGSL: widened.WGSL, CPU: widened.CPU, Range: widened.Range}

func hypot(a, b Vector) Vector { return a.multiply(a).add(b.multiply(b)).each(sqrt) }

// fold is the mean of an absolute value.
func fold(x, width float32) float32 {
	overlap := max(width*0.5-abs(x), 0)
	return abs(x) + overlap*overlap/max(width, tiny)
}

// ratioOf is progress without its clamp or, for a width, that width in the same units.
func ratioOf(a, low, high float32, isWidth bool) float32 {
	const stepSpan = 1e-9
	span, start := high-low, float32(0)
	if abs(span) < tiny {
		span, start = stepSpan, step(a, low)
	}
	if isWidth {
		return a / abs(span)
	}
	return (a-low)/span + start
}

// ease is the mean of t clamped to 0–1, and then perhaps smoothed.
func ease(t, width float32, smoothly bool) float32 {
	// Below this width the sums that follow lose more to rounding than filtering gains.
	const narrowest = 2e-3
	low, high := saturate(t-width*0.5), saturate(t+width*0.5)
	middle := (low + high) * 0.5
	if smoothly {
		// The mean of a cubic is its middle value, and a share of its second derivative.
		middle = smooth(middle) + (high-low)*(high-low)*(0.25-0.5*middle)
	}
	if width < narrowest {
		return middle
	}
	return saturate((high-low)/width*middle + saturate((t-1)/width+0.5))
}

func filterSum(f *Filtering) (mean, width Expr) { return f.plain(), f.Width[0].hypot(f.Width[1]) }

func filterWrap(f *Filtering) (mean, width Expr) { return f.plain(), f.Width[0] }

// evened is the mode in which the widened kernel drops the width instead, for a value that a blur has smoothed.
const evened = 1

func filterWiden(f *Filtering) (mean, width Expr) {
	if f.Mode == evened {
		return f.In[0], f.In[0].at(0)
	}
	return f.In[0], f.Width[0].hypot(f.In[1])
}

func filterPick(f *Filtering) (mean, width Expr) { return f.plain(), f.Width[0].pick(f.Mode) }

func filterCombine(f *Filtering) (mean, width Expr) {
	return f.plain(), f.Width[0].combine(f.Width[1], f.Width[2])
}

func filterProjection(f *Filtering) (mean, width Expr) {
	return f.plain(), f.Width[0].apply(projected, 0, f.In[1])
}

// evenVariance is the variance of a value spread evenly over a width of 1.
const evenVariance = 1.0 / 12

func filterProduct(f *Filtering) (mean, width Expr) {
	a, b, w := f.In[0], f.In[1], f.Width[0]
	if a == b {
		return f.plain().add(w.mul(w).times(evenVariance)), w.stretched(a.times(2)).hypot(w.mul(w).times(0.22))
	}
	return f.plain(), w.stretched(b).hypot(f.Width[1].stretched(a))
}

func filterQuotient(f *Filtering) (mean, width Expr) {
	mean = f.plain()
	return mean, f.Width[0].hypot(f.Width[1].stretched(mean)).div(f.In[1].abs())
}

// filterChoice is for min and max, given which operand is chosen when the first is the larger.
func filterChoice(chosen int) rule {
	return func(f *Filtering) (mean, width Expr) {
		return f.plain(), f.Width[1-chosen].mix(f.Width[chosen], f.In[0].atLeast(f.In[1]))
	}
}

func filterAbs(f *Filtering) (mean, width Expr) {
	mean = f.In[0].apply(folded, 0, f.Width[0])
	return mean, f.Width[0].min(mean.times(2))
}

// lost is how much of a feature one unit wide is lost at a width.
func lost(width Expr, from, to float32) Expr {
	return width.smoothstep(width.number(from), width.number(to))
}

// The jump of a sawtooth stays sharp, since a value half way down it would land in the middle of whatever is tiled by it.
func filterFract(f *Filtering) (mean, width Expr) {
	w := f.Width[0]
	fade := lost(w, 0.15, 0.85)
	return f.plain().mix(w.number(0.5), fade), w.mix(w.number(1), fade)
}

func filterFloor(f *Filtering) (mean, width Expr) {
	fade := lost(f.Width[0], 0.15, 0.85)
	return f.plain().mix(f.In[0].plus(-0.5), fade), f.Width[0].mul(fade)
}

func filterSine(f *Filtering) (mean, width Expr) {
	// An even spread this wide has the variance of a whole wave.
	const wave = 2.45
	w := f.Width[0]
	return f.plain().mul(lost(w, 6, 0.3)), w.times(0.8).min(w.number(wave))
}

// filterBySamples takes the two points of Gauss's rule along the first operand.
func filterBySamples(f *Filtering) (mean, width Expr) {
	const gaussPoint = 0.288675
	reach := f.Width[0].times(gaussPoint)
	low, high := f.In[0].sub(reach).apply(f.Kernel, f.Mode, f.In[1:]...), f.In[0].add(reach).apply(f.Kernel, f.Mode, f.In[1:]...)
	return low.add(high).times(0.5), high.sub(low).stretched(low.number(0.5 / gaussPoint))
}

func filterAngle(f *Filtering) (mean, width Expr) {
	const turn = 6.2832
	y, x := f.In[0], f.In[1]
	return f.plain(), f.Width[0].stretched(x).hypot(f.Width[1].stretched(y)).div(x.mul(x).add(y.mul(y))).min(x.number(turn))
}

func filterMix(f *Filtering) (mean, width Expr) {
	if width = f.Width[0]; width != f.Width[1] {
		width = width.mix(f.Width[1], f.In[2])
	}
	if factor := f.Width[2]; !factor.zero() {
		width = width.hypot(factor.apply(maskWidth, 0, f.In[2].saturate()).stretched(f.In[1].sub(f.In[0])))
	}
	return f.plain(), width
}

func easeOver(t, spread Expr, smoothly int) (mean, width Expr) {
	mean = t.apply(eased, smoothly, spread)
	return mean, spread.apply(maskWidth, 0, mean)
}

func filterSaturate(f *Filtering) (mean, width Expr) { return easeOver(f.In[0], f.Width[0], 0) }

func filterStep(f *Filtering) (mean, width Expr) {
	edge := f.In[1]
	return easeOver(f.In[0].apply(ratio, 0, edge, edge), f.Width[0].hypot(f.Width[1]).apply(ratio, 1, edge, edge), 0)
}

func filterEase(smoothly int) rule {
	return func(f *Filtering) (mean, width Expr) {
		low, high := f.In[1], f.In[2]
		return easeOver(f.In[0].apply(ratio, 0, low, high), f.Width[0].hypot(f.Width[1]).apply(ratio, 1, low, high), smoothly)
	}
}

func filterDot(f *Filtering) (mean, width Expr) {
	return f.plain(), f.Width[0].stretched(f.In[1]).hypot(f.Width[1].stretched(f.In[0])).length()
}

func filterLength(f *Filtering) (mean, width Expr) {
	const deviation = 0.27
	a, w := f.In[0], f.Width[0]
	mean = f.plain().hypot(w.length().times(deviation))
	return mean, w.mul(a.abs().hypot(w.times(deviation / 2))).length().div(mean)
}

func filterNormalize(f *Filtering) (mean, width Expr) {
	return f.plain(), f.Width[0].div(f.In[0].length()).min(f.In[0].number(2))
}

func filterRamp(f *Filtering) (mean, width Expr) {
	return f.In[0].apply(ramped, f.Mode, f.Width[0]), f.In[0].at(0)
}

// overFootprint runs a pattern with its position's width as its footprint.
func (f *Filtering) overFootprint(mode int) Expr {
	in := f.In
	in[FootprintOperand] = f.Width[0]
	return in[0].apply(f.Kernel, mode, in[1:]...)
}

func filterNoise(f *Filtering) (mean, width Expr) {
	mean = f.overFootprint(f.Mode)
	return mean, mean.pick(1)
}

func filterCells(f *Filtering) (mean, width Expr) {
	mean = f.overFootprint(f.Mode)
	size := f.Width[0].length()
	fade := lost(size, cellFadeFrom/isotropic, cellFadeTo/isotropic)
	if firstChoice(f.Mode) == fromSeed {
		return mean, f.Width[0].flat().mix(size.number(1), fade)
	}
	return mean, size.mul(size.vector(0.6, 1, 0)).mix(size.vector(0.6, 1, 1), fade).apply(maskWidth, 0, mean)
}

func filterChecker(f *Filtering) (mean, width Expr) {
	mean = f.overFootprint(f.Mode)
	return mean, mean.number(1).apply(maskWidth, 0, mean)
}

func filterBricks(f *Filtering) (mean, width Expr) {
	return f.overFootprint(f.Mode), f.overFootprint(f.Mode | brickWidths)
}

func filterRandom(f *Filtering) (mean, width Expr) {
	return f.overFootprint(f.Mode), lost(f.Width[0].length(), cellFadeFrom/isotropic, cellFadeTo/isotropic)
}
