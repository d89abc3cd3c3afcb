package data

import (
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Of returns a Go value as JSON would carry it, with the keys of maps sorted.
func Of(value any) (Value, error) {
	text, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		return "", err
	}
	return FromJSON(text)
}

// FromJSON reads one JSON value.
func FromJSON(text []byte) (v Value, err error) {
	err = json.Unmarshal(text, &v)
	return v, err
}

// JSON writes the value compactly. None is null.
func (v Value) JSON() jsontext.Value {
	text, _ := json.Marshal(v) // Whatever makes a Value has checked it.
	return text
}

// String returns the value as JSON.
func (v Value) String() string { return string(v.JSON()) }

// MarshalJSONTo writes the value.
func (v Value) MarshalJSONTo(out *jsontext.Encoder) error {
	switch v.Kind() {
	case True, False:
		return out.WriteToken(jsontext.Bool(v.Kind() == True))
	case Number:
		return out.WriteToken(jsontext.Float(v.Number()))
	case String:
		return out.WriteToken(jsontext.String(v.Text()))
	case Array:
		return v.writeItems(out, jsontext.BeginArray, jsontext.EndArray)
	case Object:
		return v.writeItems(out, jsontext.BeginObject, jsontext.EndObject)
	default:
		return out.WriteToken(jsontext.Null)
	}
}

func (v Value) writeItems(out *jsontext.Encoder, begin, end jsontext.Token) error {
	if err := out.WriteToken(begin); err != nil {
		return err
	}
	for item := range v.Items() {
		if err := item.MarshalJSONTo(out); err != nil {
			return err
		}
	}
	return out.WriteToken(end)
}

// UnmarshalJSONFrom reads a value.
func (v *Value) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	var out []byte
	for depth := 0; depth > 0 || out == nil; {
		token, err := in.ReadToken()
		if err != nil {
			return err
		}
		switch kind := token.Kind(); kind {
		case '0':
			number, err := strconv.ParseFloat(token.String(), 64)
			if err != nil {
				return fmt.Errorf("%.32s is too large a number", token.String())
			}
			out = AppendNumber(out, number)
		case '"':
			out = AppendString(out, token.String())
		case '[', '{':
			if out, depth = append(out, byte(kind)), depth+1; depth > MaxDepth {
				return fmt.Errorf("data may nest %d deep", MaxDepth)
			}
		case ']', '}':
			out, depth = append(out, byte(End)), depth-1
		default:
			out = append(out, byte(kind))
		}
	}
	*v = Value(out)
	return nil
}
