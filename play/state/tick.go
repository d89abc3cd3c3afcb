package state

import (
	"fmt"
	"strconv"
)

// TicksPerSecond is the simulation's fixed rate.
const TicksPerSecond = 30

// Tick counts steps. In JSON it is a decimal string, which stays exact past 2^53.
type Tick uint64

// Seconds is the play time at the tick.
func (t Tick) Seconds() float64 { return float64(t) / TicksPerSecond }

func (t Tick) String() string { return strconv.FormatUint(uint64(t), 10) }

// MarshalText writes the tick in decimal.
func (t Tick) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(t), 10), nil }

// UnmarshalText accepts only what MarshalText writes.
func (t *Tick) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	if err != nil || (len(text) > 1 && text[0] == '0') {
		return fmt.Errorf("%.24q is not a canonical 64-bit counter", text)
	}
	*t = Tick(n)
	return nil
}
