package surface

import (
	"slices"

	"github.com/atelier/atelier/world/surface/internal/ops"
)

// Kind says what a graph computes. The zero Kind is a surface too.
type Kind = ops.Kind

// The kinds of graph: a surface, a look over the finished picture, and the inside of a group.
const (
	SurfaceKind = ops.Surface
	LookKind    = ops.Look
	GroupKind   = ops.Group
)

// Type is the type of the values on a wire.
type Type = ops.Type

// The types of the language. Any stands for either, or for one that is not known.
const (
	Any   = ops.Any
	Float = ops.Float
	Vec3  = ops.Vec3
)

// Value is a number or a triple, given by its Type and XYZ. A number fills all three components.
// The zero Value is no value.
type Value = ops.Value

// Number returns a float value.
func Number(x float64) Value { return ops.Number(x) }

// Triple returns a vec3 value.
func Triple(x, y, z float64) Value { return ops.Triple(x, y, z) }

// Operation describes one kind of node: its Name, Title, Category and Help, the first Format that has it,
// its Cost, Ports and Settings, and its Result type.
type Operation = ops.Operation

// Port is one input of a node, or one output of a recipe: its Name, Label, Help and Type, the Default inline
// value that a new node starts with, if any, and whether it is Optional. A node's Any ports share one type.
type Port = ops.Port

// Setting is a field of a node that takes no wire: its Name, Help and Kind, and its Choices and their Default.
type Setting = ops.Setting

// SettingKind says how a setting is stored and edited.
type SettingKind = ops.SettingKind

// The kinds of setting, held in a node's Value, Choice, Stops, Path, Min and Max, and Points.
const (
	ValueSetting  = ops.ValueSetting
	ChoiceSetting = ops.ChoiceSetting
	StopsSetting  = ops.StopsSetting
	PathSetting   = ops.PathSetting
	RangeSetting  = ops.RangeSetting
	PointsSetting = ops.PointsSetting
)

// Operations lists every operation, grouped by category. Their slices are shared and must not be changed.
func Operations() []Operation {
	operations := make([]Operation, len(ops.Table))
	for i, entry := range ops.Table {
		operations[i] = entry.Operation
	}
	return operations
}

// OperationsFor lists the operations that a graph of one kind may hold. An instance of a group is not among
// them, since it needs its group.
func OperationsFor(kind Kind) []Operation {
	return slices.DeleteFunc(Operations(), func(o Operation) bool { return !kind.Admits(o.Only) || Op(o.Name) == GroupOp })
}

// Describe returns a node's operation. For an instance of a group it has the group's title, inputs and outputs.
func (r *Recipe) Describe(node Node) (Operation, bool) {
	if node.Op != GroupOp {
		return Describe(node.Op)
	}
	if inner := newLibrary(r.Groups).resolve(node.Group); inner != nil {
		return inner.instance.Operation, true
	}
	return Operation{}, false
}

// Describe returns one operation.
func Describe(op Op) (Operation, bool) {
	if entry := ops.Find(string(op)); entry != nil {
		return entry.Operation, true
	}
	return Operation{}, false
}

// OutputPorts lists the outputs that a graph of the recipe's kind has.
func (r *Recipe) OutputPorts() []Port {
	switch r.Kind {
	case GroupKind:
		return nil
	case LookKind:
		return OutputPorts()[:ops.Color+1]
	}
	return OutputPorts()
}

// OutputPorts lists the outputs of a surface. Formats 1 and 2 need those that are not optional.
func OutputPorts() []Port {
	ports := make([]Port, len(ops.Outputs))
	for i, output := range ops.Outputs {
		ports[i] = output.Port
	}
	return ports
}
