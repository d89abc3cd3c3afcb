package draft

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/atelier/atelier/world/surface"
)

// ValueText writes a value in few characters.
func ValueText(value surface.Value) string {
	if value.Type == surface.Vec3 {
		return Brief(value.XYZ[0], 3) + ",  " + Brief(value.XYZ[1], 3) + ",  " + Brief(value.XYZ[2], 3)
	}
	return Brief(value.XYZ[0], 4)
}

// Brief writes a number to some significant digits.
func Brief(x float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return strings.Replace(strconv.FormatFloat(rounded+0, 'g', 6, 64), "-", "−", 1)
}

// FormatReason says briefly why a recipe needs a format after the first.
func FormatReason(recipe *surface.Recipe) string {
	const most = 2
	_, reasons := recipe.NeededFormat()
	if len(reasons) > most {
		return fmt.Sprintf("%s, among %d reasons", reasons[0], len(reasons))
	}
	return strings.Join(reasons, ", and ")
}

// RangeText writes a range in few characters. Its ends are rounded outwards, so that it still holds.
func RangeText(r surface.Range) string {
	low, high := slices.Min(r.Min[:]), slices.Max(r.Max[:])
	if Brief(low, 4) == Brief(high, 4) {
		return Brief(low, 3)
	}
	from, to := rangeEnd(low, math.Floor), rangeEnd(high, math.Ceil)
	if from == "−"+to {
		return "±" + to
	}
	return from + "…" + to
}

func rangeEnd(x float64, outwards func(float64) float64) string {
	// Slack keeps float32's rounding from turning 0.3 into 0.31.
	const unbounded, slack, finest = 1e7, 1e-3, 0.01
	switch {
	case x > unbounded:
		return "∞"
	case x < -unbounded:
		return "−∞"
	}
	unit := max(math.Pow(10, math.Floor(math.Log10(math.Abs(x)))-1), finest)
	if nearest := math.Round(x / unit); math.Abs(x/unit-nearest) < slack {
		return Brief(nearest*unit, 3)
	}
	return Brief(outwards(x/unit)*unit, 3)
}
