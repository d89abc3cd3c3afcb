package fields

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/atelier/atelier/internal/diag"
)

// NumberFault says why the field cannot hold a number, or returns "".
func (f *Field) NumberFault(number float64) string {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return "must be a finite number"
	}
	if f.Ranged && (number < f.Min || number > f.Max) {
		return fmt.Sprintf("must be from %.10g to %.10g, not %.10g", f.Min, f.Max, number)
	}
	return ""
}

// LengthFault says why the field cannot hold so many of something, or returns "".
func (f *Field) LengthFault(length int, unit string) string {
	if f.Limit > 0 && length > f.Limit {
		return fmt.Sprintf("holds more than the limit of %d %s", f.Limit, unit)
	}
	return ""
}

// ChoiceFault is the problem with a word that is not among the layout's Values.
func (l *Layout) ChoiceFault(word string) diag.Problem {
	return diag.Problem{
		Message:    fmt.Sprintf("%.60q is not one of %s", word, strings.Join(l.Values, ", ")),
		Suggestion: diag.Suggest(word, l.Values),
	}
}

// Item returns the rules for what the field's list or map holds: its range, without its limit.
func (f *Field) Item() *Field {
	if f.Limit == 0 {
		return f
	}
	return &Field{Ranged: f.Ranged, Min: f.Min, Max: f.Max}
}

// Check finds what the reader would refuse in a value that was built in memory.
func Check(value any) diag.Problems {
	v := reflect.ValueOf(value)
	return LayoutOf(v.Type()).check(v, &Field{})
}

func (l *Layout) check(v reflect.Value, rules *Field) diag.Problems {
	switch l.Form {
	case Substituted:
		return l.Elem.check(l.Store(v), rules)
	case Masked:
		return l.Elem.check(v.Field(0), rules)
	case Text, Raw:
		return nil
	case Plain:
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		return l.checkFields(v)
	case kind == reflect.Pointer && !v.IsNil():
		return l.Elem.check(v.Elem(), rules)
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return append(fault(rules.LengthFault(v.Len(), "items")), l.checkItems(v, rules.Item())...)
	case kind == reflect.String:
		return l.checkString(v.String(), rules)
	case v.CanFloat():
		return fault(rules.NumberFault(v.Float()))
	case v.CanInt():
		return fault(rules.NumberFault(float64(v.Int())))
	case v.CanUint():
		return fault(rules.NumberFault(float64(v.Uint())))
	}
	return nil
}

func (l *Layout) checkFields(v reflect.Value) (problems diag.Problems) {
	for i := range l.Fields {
		field := &l.Fields[i]
		member := field.In(v)
		if field.Required && member.Kind() == reflect.Pointer && member.IsNil() {
			problems.Addf(field.Name, "is required")
		}
		if field.Required || !field.Layout.Equal(member, field.Default) {
			problems = append(problems, field.Layout.check(member, field).Under(field.Name)...)
		}
	}
	return problems
}

func (l *Layout) checkItems(v reflect.Value, rules *Field) (problems diag.Problems) {
	if v.Kind() == reflect.Map {
		for _, key := range SortedKeys(v) {
			problems = append(problems, l.Elem.check(v.MapIndex(key), rules).Under(key.String())...)
		}
		return problems
	}
	for i := range v.Len() {
		if found := l.Elem.check(v.Index(i), rules); found != nil {
			problems = append(problems, found.Under(l.Elem.itemName(v.Index(i), i))...)
		}
	}
	return problems
}

// itemName names a list's item in a source path: by its ID when it has one.
func (l *Layout) itemName(v reflect.Value, index int) string {
	if v.Kind() == reflect.Pointer {
		return l.Elem.itemName(v.Elem(), index)
	}
	if position, has := l.byName["id"]; has {
		if id := l.Fields[position].In(v); id.Kind() == reflect.String && id.Len() > 0 {
			return id.String()
		}
	}
	return strconv.Itoa(index)
}

func (l *Layout) checkString(text string, rules *Field) diag.Problems {
	switch {
	case l.Values != nil && !slices.Contains(l.Values, text):
		return diag.Problems{l.ChoiceFault(text)}
	case !utf8.ValidString(text):
		return fault("is not valid UTF-8 text")
	}
	return fault(rules.LengthFault(utf8.RuneCountInString(text), "characters"))
}

func fault(message string) diag.Problems {
	if message == "" {
		return nil
	}
	return diag.Problems{{Message: message}}
}
