package surface

import "github.com/atelier/atelier/world/surface/internal/ops"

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

// The kinds of setting, held in a node's Value, Choice, Stops, Path, and Min and Max.
const (
	ValueSetting  = ops.ValueSetting
	ChoiceSetting = ops.ChoiceSetting
	StopsSetting  = ops.StopsSetting
	PathSetting   = ops.PathSetting
	RangeSetting  = ops.RangeSetting
)

// Operations lists every operation, grouped by category. Their slices are shared and must not be changed.
func Operations() []Operation {
	operations := make([]Operation, len(ops.Table))
	for i, entry := range ops.Table {
		operations[i] = entry.Operation
	}
	return operations
}

// Describe returns one operation.
func Describe(op Op) (Operation, bool) {
	if entry := ops.Find(string(op)); entry != nil {
		return entry.Operation, true
	}
	return Operation{}, false
}

// OutputPorts lists the outputs of a recipe. The optional ones belong to format 2.
func OutputPorts() []Port {
	ports := make([]Port, len(ops.Outputs))
	for i, output := range ops.Outputs {
		ports[i] = output.Port
	}
	return ports
}
