package world

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/srgb"
)

// Color is an sRGB colour, written "#rrggbb".
type Color [3]uint8

// ParseColor reads "#rrggbb" or "#rgb", in any letter case.
func ParseColor(text string) (Color, error) {
	digits, marked := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	channels, err := hex.DecodeString(digits)
	if err == nil && len(channels) == 3 && marked {
		return Color(channels), nil
	}
	problem := diag.Problem{Message: fmt.Sprintf(`%.40q is not a colour such as "#c86432" or "#c63"`, text)}
	if err == nil && len(channels) >= 3 {
		problem.Suggestion = fmt.Sprintf("did you mean %q?", Color(channels))
	}
	return Color{}, problem
}

// String returns "#rrggbb".
func (c Color) String() string { return "#" + hex.EncodeToString(c[:]) }

// MarshalText writes "#rrggbb".
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads what ParseColor does.
func (c *Color) UnmarshalText(text []byte) error {
	parsed, err := ParseColor(string(text))
	if err == nil {
		*c = parsed
	}
	return err
}

// Linear returns the colour as linear light, from 0 to 1.
func (c Color) Linear() [3]float64 {
	return [3]float64{srgb.FromByte(c[0]), srgb.FromByte(c[1]), srgb.FromByte(c[2])}
}
