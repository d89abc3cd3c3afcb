package presentation

import (
	"fmt"
	"slices"
	"strings"
)

// Preset is a level of quality.
type Preset uint8

// The presets. Automatic leaves the choice to whoever knows the adapter; a renderer draws it as High.
const (
	Automatic Preset = iota
	Low
	Medium
	High
)

var presetNames = []string{"auto", "low", "medium", "high"}

func (p Preset) String() string { return presetNames[p] }

// UnmarshalText reads what String returns.
func (p *Preset) UnmarshalText(text []byte) error {
	at := slices.Index(presetNames, strings.ToLower(string(text)))
	if at < 0 {
		return fmt.Errorf("%q is not a quality: use %s", text, strings.Join(presetNames, ", "))
	}
	*p = Preset(at)
	return nil
}
