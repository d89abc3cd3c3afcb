package srgb_test

import (
	"math"
	"testing"

	"github.com/atelier/atelier/internal/srgb"
)

func TestEveryByteSurvivesARoundTrip(t *testing.T) {
	for level := range 256 {
		linear := srgb.FromByte(uint8(level))
		if got := srgb.ToByte(linear); int(got) != level {
			t.Errorf("%d came back as %d", level, got)
		}
		if got := srgb.Encode(linear) * 255; math.Abs(got-float64(level)) > 1e-9 {
			t.Errorf("%d was encoded as %v", level, got)
		}
	}
}

func TestKnownValues(t *testing.T) {
	if got := srgb.Decode(0.5); math.Abs(got-0.214041) > 1e-6 {
		t.Errorf("half is %v in linear light", got)
	}
	for linear, want := range map[float64]uint8{-1: 0, 0.18: 118, 0.5: 188, 7: 255} {
		if got := srgb.ToByte(linear); got != want {
			t.Errorf("%v is shown as %d, not %d", linear, got, want)
		}
	}
}
