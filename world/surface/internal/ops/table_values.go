package ops

// Output is one property of the surface, with the limits that its value is clamped to.
type Output struct {
	Port
	Low, High float32
	// Incoming names the source that stands in when the output is not wired; without one, zero does.
	Incoming string
}

// Outputs lists the properties that a recipe computes.
var Outputs = [...]Output{
	{port("color", "Colour", Vec3).colored().help("Base colour, linear."), 0, 4, "color"},
	{port("roughness", "Roughness", Float).help("From polished to matte."), 0.06, 1, "roughness"},
	{port("metalness", "Metalness", Float).help("0 for stone, wood and paint; 1 for bare metal."), 0, 1, "metalness"},
	{port("emission", "Emission", Vec3).colored().help("Glow, added before tone mapping. It lights nothing else."), 0, 20, "emission"},
	{Port{Name: "height", Label: "Height", Type: Float, Optional: true, Format: 2, Help: "Relief in metres. It bends the lighting and moves nothing."}, -1, 1, ""},
	{Port{Name: "alpha", Label: "Alpha", Type: Float, Optional: true, Format: 2, Help: "Opacity."}, 0, 1, "alpha"},
	{Port{Name: "offset", Label: "Offset", Type: Vec3, Optional: true, Format: 2, Help: "Moves each vertex, in world metres. Colliders stay put."}, -4, 4, ""},
	{Port{Name: "normal", Label: "Normal", Type: Vec3, Optional: true, Format: 3, Help: "The way the surface faces for lighting, in world space. Height tilts it further."}, -1, 1, "normal"},
	{Port{Name: "occlusion", Label: "Occlusion", Type: Float, Optional: true, Format: 3, Help: "How much of the light from all around reaches the point: 1 in the open."}, 0, 1, "occlusion"},
}

// Indices in Outputs.
const (
	Color = iota
	Roughness
	Metalness
	Emission
	Height
	Alpha
	Offset
	Normal
	Occlusion
)

var valueSetting = Setting{Name: "value", Kind: ValueSetting, Help: "A number or a triple. Colours are linear."}

var valueEntries = []*Entry{
	{Operation: Operation{
		Name: "constant", Title: "Constant", Category: "Values", Format: 1, Synonyms: words("value, number, rgb, colour, uniform"),
		Help:     "A fixed number, vector or colour.",
		Settings: []Setting{valueSetting},
	}},
	{Operation: Operation{
		Name: "parameter", Title: "Parameter", Category: "Values", Format: 2, Synonyms: words("uniform, expose, variable, property"),
		Help: "A value, named by its node's ID, that each object may override.",
		Settings: []Setting{
			valueSetting,
			{Name: "range", Kind: RangeSetting, Help: "The lowest and highest that each component may be: 0 and 1 unless given."},
		},
	}},
	{
		Operation: Operation{
			Name: "input", Title: "Input", Category: "Values", Format: 1, Synonyms: words("geometry, attribute, texture coordinate, vertex colour"),
			Help:     "Something known about the point being shaded: position, normal, UV, time or the incoming surface.",
			Settings: []Setting{choice("source", "", "What to read.", sourceNames()...)},
		},
		ResultIn: func(mode int) Type { return Sources[mode].Type },
	},
}

var groupEntries = []*Entry{
	{Operation: Operation{
		Name: "group", Title: "Group", Category: "Groups", Format: 3, Cost: 1,
		Help: "An instance of the group that `group` names. `inputs` gives its inputs by name, and a wire reads `NODE.OUTPUT`. It adds the group's cost.",
	}},
	{Operation: Operation{
		Name: "groupInput", Title: "Group input", Category: "Groups", Format: 3, Only: Group, Synonyms: []string{"argument", "expose"},
		Help:     "An input of the group, named by its node's ID. Its value gives its type and its default.",
		Ports:    []Port{{Name: "a", Label: "Default", Optional: true, Unwired: "value", Help: "A default that is computed, such as a position."}},
		Settings: []Setting{valueSetting, {Name: "range", Kind: RangeSetting, Help: "The usual range, for a slider. It limits nothing."}},
	}},
	{Operation: Operation{
		Name: "groupOutput", Title: "Group output", Category: "Groups", Format: 3, Only: Group, Synonyms: []string{"result", "return"},
		Help:  "An output of the group, named by its node's ID.",
		Ports: []Port{port("a", "Value", Any)},
	}},
}
