// Package recipetest draws random recipes and points for property tests.
package recipetest

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

// Dice is a seeded source of test data.
type Dice struct {
	*rand.Rand
	// Extreme draws values from the edges of their ranges, where overflow and division by zero lie.
	Extreme bool
}

// New returns dice that always fall the same way for one seed.
func New(seed uint64) *Dice { return &Dice{Rand: rand.New(rand.NewPCG(seed, 1))} }

func pick[T any](d *Dice, from []T) T { return from[d.IntN(len(from))] }

func (d *Dice) number() float64 {
	if d.Extreme {
		return pick(d, []float64{0, 1, -1, 64, -64, 1e-7, -1e-30, 0.5, 63.999996})
	}
	return (d.Float64()*1.5 - 0.5) * pick(d, []float64{1, 1, 2, 5})
}

// Value draws a value that a constant may hold.
func (d *Dice) Value(of surface.Type) surface.Value {
	if of == surface.Float {
		return surface.Number(d.number())
	}
	return surface.Triple(d.number(), d.number(), d.number())
}

// Recipe draws a valid recipe. One of format 3 is kept as small as format 2 must be.
func (d *Dice) Recipe(format int) *surface.Recipe {
	for {
		b := builder{Dice: d, recipe: &surface.Recipe{Format: format}, made: map[surface.Type][]string{}, room: surface.LimitsOf(min(format, 2)).Nodes / 2}
		outputs := surface.OutputPorts()
		for _, i := range d.Perm(len(outputs)) {
			if output := outputs[i]; !output.Optional || format >= output.Format && d.IntN(4) > 0 {
				b.recipe.Outputs.Set(output.Name, b.node(output.Type, 3+d.IntN(4)))
			}
		}
		// Only a budget may refuse what the builder makes; any other refusal is for the tests to find.
		if used, limit := b.recipe.Usage(), surface.LimitsOf(min(format, 2)); used.Nodes <= limit.Nodes && used.Cost <= limit.Cost &&
			used.Depth <= limit.Depth && len(b.recipe.Parameters()) <= 16 {
			return b.recipe
		}
	}
}

type builder struct {
	*Dice
	recipe *surface.Recipe
	made   map[surface.Type][]string
	room   int
}

// node returns the ID of a node of the wanted type, new or shared.
func (b *builder) node(wanted surface.Type, levels int) string {
	if known := b.made[wanted]; len(known) > 0 && (b.room <= 0 || b.IntN(5) == 0) {
		return pick(b.Dice, known)
	}
	b.room--
	node, entry := b.operation(wanted, levels <= 1 || b.room <= 0)
	for _, port := range entry.Ports {
		takes := port.Type
		if takes == surface.Any {
			takes = wanted
		}
		if port.Format > b.recipe.Format || port.Optional && b.recipe.Format > 2 && b.IntN(2) == 0 {
			continue
		}
		if b.recipe.Format > 1 && b.IntN(4) == 0 {
			node.SetInput(port.Name, surface.Link{Value: b.Value(takes)})
		} else {
			node.SetInput(port.Name, surface.Link{Node: b.node(takes, levels-1)})
		}
	}
	node.ID = fmt.Sprintf("n%d", len(b.recipe.Nodes))
	b.recipe.Nodes, b.made[wanted] = append(b.recipe.Nodes, node), append(b.made[wanted], node.ID)
	return node.ID
}

// drawable leaves out what only a look may hold, so that adding to that changes no seeded recipe.
var drawable = slices.DeleteFunc(slices.Clone(ops.Table), func(entry *ops.Entry) bool { return entry.Only == ops.Look })

// operation draws an unwired node that yields the wanted type.
func (b *builder) operation(wanted surface.Type, leaf bool) (surface.Node, *ops.Entry) {
	for {
		entry := pick(b.Dice, drawable)
		if entry.Format > b.recipe.Format || leaf == entry.Computes() || entry.Category == "Groups" || !surface.SurfaceKind.Admits(entry.Only) {
			continue
		}
		node := b.Settings(entry.Name, wanted)
		result := entry.Result
		if entry.ResultIn != nil {
			result = entry.ResultIn(entry.Mode(node.Choice))
		}
		tooNew := node.Source != "" && ops.Sources[ops.SourceIndex(string(node.Source))].Format > b.recipe.Format
		if !tooNew && (result == wanted || result == surface.Any) {
			return node, entry
		}
	}
}

// Settings returns a node with random settings. A value that it holds has the given type.
func (d *Dice) Settings(op string, holds surface.Type) surface.Node {
	node := surface.Node{Op: surface.Op(op)}
	for _, setting := range ops.Find(op).Settings {
		switch setting.Kind {
		case surface.ValueSetting:
			node.Value = d.Value(holds)
		case surface.ChoiceSetting:
			node.SetChoice(setting.Name, pick(d, setting.Choices))
		case surface.RangeSetting:
			xyz := node.Value.XYZ
			node.Min, node.Max = new(max(min(xyz[0], xyz[1], xyz[2])-1, -64)), new(min(max(xyz[0], xyz[1], xyz[2])+1, 64))
		case surface.PathSetting:
			node.Path = pick(d, []surface.ImagePath{"wide.png", "tall.png", "missing.png"})
		case surface.PointsSetting:
			x := 0.0
			for range 2 + d.IntN(5) {
				x = min(x+d.Float64()*0.4, 1)
				node.Points = append(node.Points, [2]float64{x, d.Float64()})
			}
		case surface.StopsSetting:
			at := 0.0
			for range 2 + d.IntN(7) {
				at = min(at+max(d.Float64()*0.4-0.05, 0), 1)
				node.Stops = append(node.Stops, surface.Stop{At: at, Color: d.Value(surface.Vec3).XYZ})
			}
		}
	}
	return node
}

// Images draws the pictures that random recipes name, but for one that stays missing.
func (d *Dice) Images() map[string]*image.NRGBA {
	images := map[string]*image.NRGBA{"wide.png": image.NewNRGBA(image.Rect(0, 0, 5, 2)), "tall.png": image.NewNRGBA(image.Rect(0, 0, 3, 4))}
	for _, name := range []string{"wide.png", "tall.png"} {
		for i := range images[name].Pix {
			images[name].Pix[i] = uint8(d.IntN(256))
		}
	}
	return images
}

// Overrides draws values for some of a recipe's parameters, not all of them within range.
func (d *Dice) Overrides(recipe *surface.Recipe) map[string]surface.Value {
	overrides := map[string]surface.Value{}
	for _, parameter := range recipe.Parameters() {
		if d.IntN(2) == 0 {
			overrides[parameter.Name] = d.Value(parameter.Default.Type)
		}
	}
	return overrides
}

// Inputs draws a point whose values lie within the ranges that the sources declare.
func (d *Dice) Inputs() surface.Inputs {
	share := func() float32 { return d.Float32() }
	anywhere := func() float32 { return d.Float32()*8 - 4 }
	if d.Extreme {
		share = func() float32 { return pick(d, []float32{0, 1, 0.5, 1e-20}) }
		anywhere = func() float32 { return pick(d, []float32{0, 1e-20, -1, 1e4, -1e9, 1e12, math.MaxFloat32}) }
	}
	triple := func(draw func() float32) [3]float32 { return [3]float32{draw(), draw(), draw()} }
	direction := func() [3]float32 { return triple(func() float32 { return share()*2 - 1 }) }
	return surface.Inputs{
		LocalPosition: triple(anywhere), WorldPosition: triple(anywhere), Normal: direction(), LocalNormal: direction(), View: direction(),
		Size: triple(share), UV: [3]float32{share(), share()}, Color: triple(share), Emission: triple(share),
		UV2: [3]float32{share(), share()}, VertexColor: triple(share), Occlusion: share(), BackFace: share(),
		Roughness: share(), Metalness: share(), Alpha: share(), Time: math.Abs(float64(anywhere())) * pick(d, []float64{1, 1, 1, 200}),
	}
}

// Footprint draws the size of a pixel: none, or from far finer than a pattern to far coarser.
func (d *Dice) Footprint() [2]float32 {
	size := pick(d, []float32{0, 0.01, 0.1, 0.5, 3})
	return [2]float32{size * d.Float32(), size * d.Float32()}
}

// Numbers lists every number of a surface.
func Numbers(s surface.Surface) [17]float32 {
	return [...]float32{
		s.Color[0], s.Color[1], s.Color[2], s.Roughness, s.Metalness, s.Emission[0], s.Emission[1], s.Emission[2],
		s.Height, s.Alpha, s.Offset[0], s.Offset[1], s.Offset[2], s.Normal[0], s.Normal[1], s.Normal[2], s.Occlusion,
	}
}
