// Package ops is the table of recipe operations. Each entry gives an operation's ports, types, cost and help, and says
// which kernels compute it. A kernel has three forms: CPU, WGSL and interval. Everything else in the language reads this table.
package ops

import (
	"cmp"
	"slices"
	"strings"
)

// Type is the type of the values on a wire.
type Type uint8

// The types of the language. Any stands for either, or for one that is not known.
const (
	Any Type = iota
	Float
	Vec3
)

// String returns the name that messages and the manual use.
func (t Type) String() string { return [...]string{"float or vec3", "float", "vec3"}[t] }

// Kind says what a graph computes.
type Kind string

// The kinds of graph. A file that names none holds a surface.
const (
	Surface Kind = "surface"
	Look    Kind = "look"
	Group   Kind = "group"
)

// Values lists the kinds.
func (Kind) Values() []string { return []string{string(Surface), string(Look), string(Group)} }

// Admits reports whether a graph of this kind may hold what is only for another. The empty kind is a surface
// as a receiver, and every kind as an argument.
func (k Kind) Admits(only Kind) bool { return only == "" || only == cmp.Or(k, Surface) }

// Operation describes one kind of node.
type Operation struct {
	Name, Title, Category, Help string
	// Synonyms are other words for it, which a search should know.
	Synonyms []string
	// Only, when set, is the one kind of graph that may hold it.
	Only Kind
	// Format is the first recipe format that has the operation.
	Format int
	// Cost is in admission units, with the default settings.
	Cost     int
	Ports    []Port
	Settings []Setting
	// Result is Any where it follows the node's Any ports, its value or its settings.
	Result Type
	// Results lists every result of an operation that has several, the main one first.
	Results []Port
}

// Port is one input of a node, or one output of a recipe. All Any ports of a node share one type.
type Port struct {
	Name, Label, Help string
	Type              Type
	// Default is the inline value that a new node starts with; it is the zero Value where a wire is expected.
	Default Value
	// An Optional port may be left empty. Unwired then names what stands in, unless that is Fallback.
	Optional bool
	Unwired  string
	Fallback Value
	// Format is the first recipe format that has the port, where that is later than the operation's.
	Format int
	// Min and Max are the usual range, for a slider; they are equal where there is none.
	Min, Max float64
	Color    bool
}

// Setting is a field of a node that takes no wire.
type Setting struct {
	Name, Help string
	Kind       SettingKind
	// Choices lists the values of a ChoiceSetting. Default is empty when a file must give one.
	Choices []string
	Default string
}

// SettingKind says how a setting is stored and edited.
type SettingKind uint8

// The kinds of setting.
const (
	ValueSetting SettingKind = iota
	ChoiceSetting
	StopsSetting
	PathSetting
	RangeSetting
	PointsSetting
)

// Entry is one row of the table.
type Entry struct {
	Operation
	// Kernel computes the node from its ports, or else Lower builds its main result. A node that only holds a value has neither.
	Kernel *Kernel
	Lower  func(n *Node) Expr
	// Resamples marks an operation that computes its inputs again at nearby points, which adds their cost.
	Resamples bool
	// ResultIn and CostIn are set where the node's mode changes its type or its cost.
	ResultIn func(mode int) Type
	CostIn   func(mode int) int
}

// Computes reports whether the node's value comes from kernels.
func (e *Entry) Computes() bool { return e.Kernel != nil || e.Lower != nil }

// Mode packs a node's choices into one number: four bits for each choice setting, the first lowest.
// A value that is not among the choices counts as the first one.
func (e *Entry) Mode(choice func(setting string) string) int {
	mode, shift := 0, 0
	for _, setting := range e.Settings {
		if setting.Kind == ChoiceSetting {
			mode |= max(slices.Index(setting.Choices, choice(setting.Name)), 0) << shift
			shift += 4
		}
	}
	return mode
}

func firstChoice(mode int) int  { return mode & 15 }
func secondChoice(mode int) int { return mode >> 4 & 15 }

// Table lists every operation, in the order of the palette and the manual.
var Table = slices.Concat(
	valueEntries, arithmeticEntries, functionEntries, shapingEntries, colorEntries, vectorEntries,
	spaceEntries, patternEntries, shapeEntries, filterEntries, lookEntries, groupEntries,
)

var byName = func() map[string]*Entry {
	entries := make(map[string]*Entry, len(Table))
	for _, entry := range Table {
		entries[entry.Name] = entry
	}
	return entries
}()

// Find returns the entry with the given name, or nil.
func Find(name string) *Entry { return byName[name] }

func port(name, label string, accepts Type) Port {
	return Port{Name: name, Label: label, Type: accepts}
}

// option is a port that may be left empty, and then has the value that a new node starts with.
func option(name, label string, accepts Type, value float64) Port {
	return Port{Name: name, Label: label, Type: accepts, Optional: true, Default: Number(value), Fallback: Number(value)}
}

// standIn is a port that may be left empty, and then reads something that its entry computes.
func standIn(name, label, unwired string) Port {
	return Port{Name: name, Label: label, Type: Vec3, Optional: true, Unwired: unwired}
}

func (p Port) preset(number float64) Port {
	p.Default = Number(number)
	return p
}

func (p Port) help(text string) Port {
	p.Help = text
	return p
}

func (p Port) usually(low, high float64) Port {
	p.Min, p.Max = low, high
	return p
}

func (p Port) colored() Port {
	p.Color = true
	return p
}

func choice(name, fallback, help string, choices ...string) Setting {
	return Setting{Name: name, Help: help, Kind: ChoiceSetting, Choices: choices, Default: fallback}
}

func words(list string) []string { return strings.Split(list, ", ") }
