package bcn

import "github.com/go-gl/mathgl/mgl32"

// bits collects a block from its lowest bit up.
type bits struct {
	words [2]uint64
	used  int
}

func (b *bits) put(value, width int) {
	b.words[b.used/64] |= uint64(value) << (b.used % 64)
	if b.used < 64 && b.used+width > 64 {
		b.words[1] |= uint64(value) >> (64 - b.used)
	}
	b.used += width
}

// line is two colours, and each texel's step from the first to the second.
type line struct {
	ends  [2][4]int
	steps [Side * Side]int
}

func (b *bits) putSteps(l *line, width int) {
	b.put(l.steps[0], width-1)
	for _, step := range l.steps[1:] {
		b.put(step, width)
	}
}

// bc7 uses mode 6, which has 16 steps, or where alpha varies mode 5, in which alpha has steps of its own.
func bc7(texels *block) [2]uint64 {
	var out bits
	low, high := texels.span(3)
	from, to := principalEnds(texels)
	if low == high {
		color := fit(texels, [2][4]int{sharingLowBit(from, low), sharingLowBit(to, low)}, 0, 3, 16)
		out.put(1<<6, 7)
		for i := range 8 {
			out.put(color.ends[i%2][i/2]>>1, 7)
		}
		out.put(color.ends[0][0]&1|color.ends[1][0]&1<<1, 2)
		out.putSteps(&color, 4)
		return out.words
	}
	color, alpha := fit(texels, [2][4]int{sevenBits(from), sevenBits(to)}, 0, 3, 4), fit(texels, [2][4]int{{3: int(low)}, {3: int(high)}}, 3, 4, 4)
	out.put(1<<5, 8)
	for i := range 6 {
		out.put(color.ends[i%2][i/2]>>1, 7)
	}
	out.put(alpha.ends[0][3]|alpha.ends[1][3]<<8, 16)
	out.putSteps(&color, 2)
	out.putSteps(&alpha, 2)
	return out.words
}

// principalEnds returns the ends of the line that fits a block's colours best.
func principalEnds(texels *block) (from, to mgl32.Vec3) {
	var mean, axis mgl32.Vec3
	for i := range texels {
		mean = mean.Add(mgl32.Vec3(texels[i][:3]))
	}
	mean = mean.Mul(1.0 / Side / Side)
	var offsets [Side * Side]mgl32.Vec3
	for i := range texels {
		if offsets[i] = mgl32.Vec3(texels[i][:3]).Sub(mean); offsets[i].LenSqr() > axis.LenSqr() {
			axis = offsets[i]
		}
	}
	if axis == (mgl32.Vec3{}) {
		return mean, mean
	}
	// Power iteration, from the farthest texel.
	for range 2 {
		var next mgl32.Vec3
		for _, offset := range offsets {
			next = next.Add(offset.Mul(offset.Dot(axis)))
		}
		axis = next.Normalize()
	}
	var low, high float32
	for _, offset := range offsets {
		low, high = min(low, offset.Dot(axis)), max(high, offset.Dot(axis))
	}
	return mean.Add(axis.Mul(low)), mean.Add(axis.Mul(high))
}

// sharingLowBit rounds a colour to levels that are all odd or all even, as its alpha is, so that opaque stays opaque.
func sharingLowBit(color mgl32.Vec3, alpha float32) (end [4]int) {
	odd := int(alpha) & 1
	for i, level := range color {
		end[i] = min(max(int((level-float32(odd))/2+0.5), 0), 127)*2 + odd
	}
	end[3] = int(alpha)
	return end
}

// sevenBits rounds a colour to levels whose lowest bit repeats the highest.
func sevenBits(color mgl32.Vec3) (end [4]int) {
	for i, level := range color {
		stored := min(max(int(level*127/255+0.5), 0), 127)
		end[i] = stored<<1 | stored>>6
	}
	return end
}

// fit gives each texel its nearest step, by some channels. The format leaves out the top bit of the first step, so
// the ends change places if that is set.
func fit(texels *block, ends [2][4]int, firstChannel, endChannel, steps int) line {
	l := line{ends: ends}
	var way [4]float32
	var squared float32
	for c := firstChannel; c < endChannel; c++ {
		way[c] = float32(ends[1][c] - ends[0][c])
		squared += way[c] * way[c]
	}
	for i := 0; i < len(texels) && squared > 0; i++ {
		var along float32
		for c := firstChannel; c < endChannel; c++ {
			along += (texels[i][c] - float32(ends[0][c])) * way[c]
		}
		l.steps[i] = min(max(int(along/squared*float32(steps-1)+0.5), 0), steps-1)
	}
	if l.steps[0] >= steps/2 {
		l.ends = [2][4]int{ends[1], ends[0]}
		for i, step := range l.steps {
			l.steps[i] = steps - 1 - step
		}
	}
	return l
}
