package program

import "math"

// fit is how to change a pattern's position so that it moves by whole repeats across a tile.
type fit struct {
	// stretch multiplies the position, and slide is then added for each unit of u and of v.
	stretch [3]float32
	slide   [2][3]float32
	// shift is what the position then moves by, and period how many repeats divide both shifts.
	shift  [2][3]float32
	period [3]float32
	// change is the largest share by which a frequency changes.
	change float32
}

// fitShifts rounds a position's shifts along u and v to whole repeats. A pattern that takes a period needs, along each axis, one
// that divides both.
func fitShifts(shift [2][3]float32, repeat [3]float32, periodic bool) (f fit) {
	var longest float64
	for axis, size := range repeat {
		if size != 0 {
			longest = max(longest, math.Abs(float64(shift[0][axis]/size)), math.Abs(float64(shift[1][axis]/size)))
		}
	}
	for axis, size := range repeat {
		if f.stretch[axis] = 1; size == 0 || shift[0][axis] == 0 && shift[1][axis] == 0 {
			continue
		}
		given := [2]float64{float64(shift[0][axis] / size), float64(shift[1][axis] / size)}
		whole, period := wholeRepeats(given, periodic)
		f.period[axis] = float32(period)
		for direction := range given {
			f.shift[direction][axis] = float32(whole[direction]) * size
			f.change = max(f.change, float32(math.Abs(whole[direction]-given[direction])/max(longest, 1e-9)))
			if given[1-direction] == 0 {
				// Stretching keeps what is constant within a cell so, which sliding would not.
				f.stretch[axis] = float32(whole[direction] / given[direction])
			} else if given[direction] != 0 {
				f.slide[direction][axis] = f.shift[direction][axis] - shift[direction][axis]
			}
		}
	}
	return f
}

// wholeRepeats rounds two counts of repeats, of which the larger is kept from zero. With periodic, both become multiples
// of the longest period that changes them little, since a short one would show the same few cells again and again.
func wholeRepeats(given [2]float64, periodic bool) (whole [2]float64, period float64) {
	const slack, mostTries = 0.15, 1 << 12
	larger := max(math.Abs(given[0]), math.Abs(given[1]))
	if larger < 1 {
		for i, count := range given {
			whole[i] = math.Round(count / larger)
		}
		return whole, 1
	}
	for parts := 1.0; ; parts++ {
		if period = math.Round(larger / parts); !periodic || period <= 1 || parts > mostTries {
			period = 1
		}
		var worst float64
		for i, count := range given {
			whole[i] = math.Round(count/period) * period
			worst = max(worst, math.Abs(whole[i]-count))
		}
		if period == 1 || worst <= max(0.5, slack*larger) {
			return whole, period
		}
	}
}
