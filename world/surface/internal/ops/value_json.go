package ops

import (
	"errors"

	"github.com/go-json-experiment/json"
)

var errNotValue = errors.New("expected a finite number, or a list of three")

// MarshalJSON writes a number or a list of three.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Type == Vec3 {
		return json.Marshal(v.XYZ)
	}
	return json.Marshal(v.XYZ[0])
}

// UnmarshalJSON reads a number or a list of three.
func (v *Value) UnmarshalJSON(data []byte) error {
	const longestValue = 4096
	if len(data) > longestValue {
		return errNotValue
	}
	var number *float64
	if json.Unmarshal(data, &number) == nil && number != nil {
		*v = Number(*number)
		return nil
	}
	var list []*float64
	if json.Unmarshal(data, &list) != nil || len(list) != 3 || list[0] == nil || list[1] == nil || list[2] == nil {
		return errNotValue
	}
	*v = Triple(*list[0], *list[1], *list[2])
	return nil
}
