package draft

import (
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
