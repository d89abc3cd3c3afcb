package scripting

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tdewolff/parse/v2/js"

	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
)

// Prop is a setting that each object may give its own value.
type Prop struct {
	Name    string
	Kind    PropKind
	Default data.Value
	// Options lists the words of a ChoiceProp.
	Options []string
}

// PropKind says which field edits a prop. It follows from the default.
type PropKind string

// The kinds of prop. A colour is text such as "#ff8800", a vector is three numbers, and an object is an ID.
const (
	NumberProp PropKind = "number"
	BoolProp   PropKind = "boolean"
	TextProp   PropKind = "text"
	ColorProp  PropKind = "colour"
	VectorProp PropKind = "vector"
	ChoiceProp PropKind = "choice"
	ObjectProp PropKind = "object"
	// DataProp is any other JSON.
	DataProp PropKind = "data"
)

var colorText = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

func kindOf(value data.Value) PropKind {
	switch value.Kind() {
	case data.Number:
		return NumberProp
	case data.True, data.False:
		return BoolProp
	case data.String:
		if colorText.MatchString(value.Text()) {
			return ColorProp
		}
		return TextProp
	case data.Array:
		if _, isVector := value.Vector(); isVector {
			return VectorProp
		}
	default:
	}
	return DataProp
}

// Accepts reports whether a value is of the prop's kind.
func (p Prop) Accepts(value data.Value) bool {
	switch p.Kind {
	case DataProp:
		return true
	case ChoiceProp:
		return value.Kind() == data.String && slices.Contains(p.Options, value.Text())
	case TextProp, ObjectProp:
		return value.Kind() == data.String
	default:
		return kindOf(value) == p.Kind
	}
}

func (m *module) readProps(value js.IExpr, at Position) {
	const fix = "the inspector reads props without running the script: write numbers, text, booleans, lists, objects, objectRef() or choice(…)"
	failed := "props"
	written := m.eachProperty(value, 0, func(name string, value js.IExpr) bool {
		prop, constant := m.readProp(value)
		if prop.Name = name; !constant {
			failed = "props." + name
		}
		m.program.Props = append(slices.DeleteFunc(m.program.Props, func(p Prop) bool { return p.Name == name }), prop)
		return constant
	})
	if !written {
		m.refuse(at, failed+" is not a constant", fix)
	}
}

func (m *module) readProp(value js.IExpr) (prop Prop, constant bool) {
	call, isCall := m.resolve(value).(*js.CallExpr)
	if !isCall {
		prop.Default, constant = m.constant(value, 0)
		prop.Kind = kindOf(prop.Default)
		return prop, constant
	}
	// The bundler numbers a name that is taken.
	switch strings.TrimRight(string(nameOf(call.X)), "0123456789") {
	case "objectRef":
		return Prop{Kind: ObjectProp, Default: data.OfString("")}, true
	case "choice":
		for _, argument := range call.Args.List {
			option, _ := m.constant(argument.Value, 0)
			if option.Kind() != data.String {
				return prop, false
			}
			prop.Options = append(prop.Options, option.Text())
		}
		if prop.Options != nil {
			return Prop{Kind: ChoiceProp, Default: data.OfString(prop.Options[0]), Options: prop.Options}, true
		}
	}
	return prop, false
}

// deepestConstant bounds the evaluation of constants that refer to each other.
const deepestConstant = 16

// resolve follows brackets and the names of top-level constants.
func (m *module) resolve(value js.IExpr) js.IExpr {
	for range deepestConstant {
		switch node := value.(type) {
		case *js.GroupExpr:
			value = node.X
		case *js.Var:
			value = m.values[string(node.Data)]
		default:
			return value
		}
	}
	return nil
}

// eachProperty visits an object literal, and reports whether it is one and visit accepted all of it.
func (m *module) eachProperty(value js.IExpr, depth int, visit func(name string, value js.IExpr) bool) bool {
	object, isObject := m.resolve(value).(*js.ObjectExpr)
	if !isObject || depth > deepestConstant || !m.spend() {
		return false
	}
	for _, property := range object.List {
		switch {
		case property.Spread && m.eachProperty(property.Value, depth+1, visit):
			continue
		case property.Name == nil || property.Name.Computed != nil:
			return false
		}
		name, quoted := stringOf(&property.Name.Literal)
		if !quoted {
			name = unescape(string(property.Name.Literal.Data))
		}
		if !visit(name, property.Value) {
			return false
		}
	}
	return true
}

// spend counts a step of evaluation, since a few constants that each use the last twice can take for ever.
func (m *module) spend() bool {
	m.evaluated++
	return m.evaluated < 200_000
}

// constant evaluates literals, and arithmetic on them.
func (m *module) constant(value js.IExpr, depth int) (result data.Value, known bool) {
	if depth++; depth > deepestConstant || !m.spend() {
		return "", false
	}
	switch node := m.resolve(value).(type) {
	case *js.ArrayExpr:
		result = data.Value(data.Array)
		for _, element := range node.List {
			item, known := m.constant(element.Value, depth)
			if result += item; !known || element.Spread || len(result) > api.ArgumentBytes {
				return "", false
			}
		}
		return result + data.Value(data.End), true
	case *js.ObjectExpr:
		result = data.EmptyObject
		known = m.eachProperty(node, depth, func(name string, value js.IExpr) bool {
			member, known := m.constant(value, depth)
			result = result.With(name, member)
			return known && len(result) <= api.ArgumentBytes
		})
		return result, known
	case *js.DotExpr:
		if string(nameOf(node.X)) == "Math" && string(nameOf(node.Y)) == "PI" {
			return data.OfNumber(math.Pi), true
		}
		object, _ := m.constant(node.X, depth)
		result = object.Get(string(nameOf(node.Y)))
	case *js.UnaryExpr:
		result = m.arithmetic(node.Op, &js.LiteralExpr{TokenType: js.DecimalToken, Data: []byte("0")}, node.X, depth)
	case *js.BinaryExpr:
		result = m.arithmetic(node.Op, node.X, node.Y, depth)
	default:
		result = literal(node)
	}
	return result, result != ""
}

func (m *module) arithmetic(operator js.TokenType, left, right js.IExpr, depth int) data.Value {
	a, _ := m.constant(left, depth)
	b, _ := m.constant(right, depth)
	if operator == js.AddToken && a.Kind() == data.String && b.Kind() == data.String && len(a)+len(b) <= api.ArgumentBytes {
		return data.OfString(a.Text() + b.Text())
	}
	if a.Kind() != data.Number || b.Kind() != data.Number {
		return ""
	}
	switch operator {
	case js.AddToken, js.PosToken:
		return finite(a.Number() + b.Number())
	case js.SubToken, js.NegToken:
		return finite(a.Number() - b.Number())
	case js.MulToken:
		return finite(a.Number() * b.Number())
	case js.DivToken:
		return finite(a.Number() / b.Number())
	default:
		return ""
	}
}

func finite(number float64) data.Value {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return ""
	}
	return data.OfNumber(number)
}

func literal(node js.IExpr) data.Value {
	if text, isText := stringOf(node); isText {
		return data.OfString(text)
	}
	// The bundler writes every number in a form that JSON has too.
	value, _ := data.FromJSON(nameOf(node))
	return value
}

// stringOf returns the value of a string literal, or of a template with no substitutions.
func stringOf(node js.IExpr) (string, bool) {
	var quoted []byte
	if template, isTemplate := node.(*js.TemplateExpr); isTemplate && template.Tag == nil && len(template.List) == 0 {
		quoted = template.Tail
	} else if literal, isLiteral := node.(*js.LiteralExpr); isLiteral && literal.TokenType == js.StringToken {
		quoted = literal.Data
	} else {
		return "", false
	}
	return unescape(string(quoted[1 : len(quoted)-1])), true
}

var escapes = regexp.MustCompile(`(?s)\\(x..|u\{\w+\}|u....(?:\\u[dD][c-fC-F]..)?|.)`)

// unescape reads the escapes that the bundler writes.
func unescape(text string) string {
	return escapes.ReplaceAllStringFunc(text, func(escape string) string {
		if i := strings.Index("0bfnrtv", escape[1:]); i >= 0 && len(escape) == 2 {
			return "\x00\b\f\n\r\t\v"[i : i+1]
		}
		if escape[1] != 'x' && escape[1] != 'u' {
			return escape[1:]
		}
		high, low, paired := strings.Cut(strings.Trim(escape[2:], "{}"), `\u`)
		first, _ := strconv.ParseUint(high, 16, 21)
		if second, _ := strconv.ParseUint(low, 16, 16); paired {
			return string(utf16.DecodeRune(rune(first), rune(second)))
		}
		return string(rune(first))
	})
}
