// Package wgsl turns recipes into shader code and the buffer data that it reads.
//
// A Bundle's Code, and the Interpreter that can stand in for it, define surface_evaluate, surface_shade, which adds
// parallax and relief, and surface_offset, over the structs SurfaceInput and SurfaceOutput. Give an input its directions
// and footprint with surface_on_screen, or its directions alone with surface_framed. The host shader defines three hooks:
//
//	fn surface_data(index: u32) -> vec4f                    // the bundle's Data
//	fn surface_image(index: u32, uv: vec2f) -> vec4f        // stored values, filtered and repeating
//	fn surface_image_level0(index: u32, uv: vec2f) -> vec4f // the same, for the vertex stage
//
// The host of a look defines a fourth, which reads the colour, depth or normal of the picture:
//
//	fn surface_scene(buffer: u32, uv: vec2f, offset: vec2f) -> vec3f
//
// No name that a creator chose appears in any code.
package wgsl

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// Bundle is a catalog of recipes, compiled together. Slot 0 leaves a surface as it is.
type Bundle struct {
	// Code holds structure only. Changing a constant, inline value, ramp stop or parameter changes Data alone.
	Code string
	// Data serves both Code and the Interpreter.
	Data  [][4]float32
	Slots map[string]Slot
	// Images lists the paths that the image hooks' indices stand for.
	Images []string

	parameters map[string][]program.Setting
	origins    map[int]origin
	// firstProgram is where the part of Data that only the Interpreter reads begins.
	firstProgram int
}

// Slot is one recipe's place in a bundle, and what a renderer must know to draw it.
type Slot struct {
	Index uint32
	// Parameters is where in Data the default parameter values begin.
	Parameters uint32
	// Height, Alpha and Offset say which optional outputs are wired.
	Height, Alpha, Offset bool
	Animated, TwoSided    bool
	Cost                  int
	// Reach bounds the vertex offset along each axis, in metres.
	Reach float32
	// Interpreted is false for a recipe that keeps more values alive at once than the Interpreter has
	// registers. The Interpreter leaves its surface as it is.
	Interpreted bool
}

type origin struct{ recipe, node string }

// member is one recipe while its bundle is being built.
type member struct {
	*program.Program
	id   string
	slot Slot
	// constants is where in Data the program's constants begin, and images maps its images to the bundle's.
	constants int
	images    []int
	// literals says where in Data the interpreter finds each Literal step.
	literals map[int]int
	parallax bool
}

// NewBundle compiles a catalog, numbering the slots from 1 in the order of the recipes' IDs.
// If any recipe is invalid, the error lists every problem under its recipe's ID.
func NewBundle(catalog map[string]*surface.Recipe) (*Bundle, error) {
	ids := slices.Sorted(maps.Keys(catalog))
	var problems diag.Problems
	for _, id := range ids {
		if catalog[id] == nil {
			problems.Addf(id, "the recipe is missing")
		} else {
			problems = append(problems, surface.Validate(catalog[id]).Under(id)...)
		}
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	b := &Bundle{Data: make([][4]float32, 1+len(ids)), Slots: map[string]Slot{}, parameters: map[string][]program.Setting{}}
	members := make([]*member, len(ids))
	for i, id := range ids {
		members[i] = b.admit(id, uint32(i+1), catalog[id])
	}
	b.firstProgram = len(b.Data)
	for _, m := range members {
		b.encode(m)
		b.Slots[m.id] = m.slot
	}
	b.Code, b.origins = generate(members)
	return b, nil
}

func (b *Bundle) admit(id string, index uint32, recipe *surface.Recipe) *member {
	m := &member{Program: surface.Compile(recipe).Lowered(), id: id, parallax: recipe.Parallax}
	m.slot = Slot{
		Index: index, Animated: recipe.Animated(), TwoSided: recipe.TwoSided, Cost: recipe.Usage().Cost,
		Height: m.Outputs[ops.Height] != 0, Alpha: m.Outputs[ops.Alpha] != 0, Offset: m.Outputs[ops.Offset] != 0,
	}
	if m.slot.Offset {
		reach := surface.Check(recipe).OutputRanges[ops.Outputs[ops.Offset].Name]
		m.slot.Reach = min(float32(max(-slices.Min(reach.Min[:]), slices.Max(reach.Max[:]))), ops.Outputs[ops.Offset].High)
	}
	b.place(m)
	return m
}

// place appends a member's parameters and constants to the data, and its images to the list.
func (b *Bundle) place(m *member) {
	m.slot.Parameters, b.parameters[m.id] = uint32(len(b.Data)), m.Parameters
	b.Data = append(b.Data, b.Overrides(m.id, nil)...)
	m.constants = len(b.Data)
	b.Data = append(b.Data, m.Constants...)
	for _, path := range m.Images {
		if !slices.Contains(b.Images, path) {
			b.Images = append(b.Images, path)
		}
		m.images = append(m.images, slices.Index(b.Images, path))
	}
}

// tableIndex is what a step's kernel gets as its index.
func (m *member) tableIndex(step *program.Step) int {
	if step.Kernel.Table == ops.Images {
		return m.images[step.Index]
	}
	return m.constants + step.Index
}

// Overrides returns one object's parameter block. Append it to Data, and give the shader its position
// in place of the slot's Parameters. Values are held to their ranges, and unknown names are ignored.
func (b *Bundle) Overrides(recipe string, values map[string]surface.Value) [][4]float32 {
	block := make([][4]float32, len(b.parameters[recipe]))
	for i, parameter := range b.parameters[recipe] {
		v := parameter.Resolve(values)
		block[i] = [4]float32{v.X, v.Y, v.Z}
	}
	return block
}

// Locate names the recipe and the node that a line of Code came from, counting lines from 1.
// The node is empty for a line that belongs to the recipe as a whole.
func (b *Bundle) Locate(line int) (recipe, node string, ok bool) {
	from, ok := b.origins[line]
	return from.recipe, from.node, ok
}

// SplitTime gives the time field of SurfaceInput. Its two parts keep animation smooth after many hours.
func SplitTime(seconds float64) [2]float32 {
	coarse, fine := ops.SplitTime(seconds)
	return [2]float32{coarse, fine}
}
