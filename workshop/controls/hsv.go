package controls

import (
	"encoding/hex"
	"math"
	"strings"
)

// hsv is an sRGB colour as hue, saturation and value, each from 0 to 1.
type hsv struct{ hue, saturation, value float64 }

func (c hsv) srgb() [3]uint8 {
	channel := func(offset float64) uint8 {
		sector := math.Mod(offset+c.hue*6, 6)
		dip := max(min(sector, 4-sector, 1), 0)
		return uint8(math.Round(255 * c.value * (1 - c.saturation*dip)))
	}
	return [3]uint8{channel(5), channel(3), channel(1)}
}

// movedTo returns the colour with the given bytes. A grey keeps the hue and black the saturation too,
// so that the picker's markers do not jump.
func (c hsv) movedTo(srgb [3]uint8) hsv {
	r, g, b := float64(srgb[0])/255, float64(srgb[1])/255, float64(srgb[2])/255
	c.value = max(r, g, b)
	spread := c.value - min(r, g, b)
	if c.value > 0 {
		c.saturation = spread / c.value
	}
	switch {
	case spread == 0:
	case c.value == r:
		c.hue = math.Mod((g-b)/spread+6, 6) / 6
	case c.value == g:
		c.hue = ((b-r)/spread + 2) / 6
	default:
		c.hue = ((r-g)/spread + 4) / 6
	}
	return c
}

func hexText(srgb [3]uint8) string { return "#" + hex.EncodeToString(srgb[:]) }

// parseHex reads rgb or rrggbb, with or without the #.
func parseHex(text string) ([3]uint8, bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	bytes, err := hex.DecodeString(digits)
	if err != nil || len(bytes) != 3 {
		return [3]uint8{}, false
	}
	return [3]uint8(bytes), true
}
