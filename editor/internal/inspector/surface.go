package inspector

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// overrides is one object's values for a recipe's parameters.
type overrides = map[string]surface.Value

func (in *inspector) surfaceRows() form.Part {
	return form.Stack(
		form.Button("material", "Material…", func() { in.session.Run("material.edit") }),
		in.materialRows(in.object.At("material")),
		form.When(in.all(isModel), in.partRows),
	)
}

func (in *inspector) materialRows(material form.Slot) form.Part {
	recipe := in.recipeRows(material, func(id string) {
		form.Change(material, "Change recipe of", func(m *world.Material) {
			if m.Graph != id {
				m.Graph, m.Parameters = id, nil
			}
		})
	})
	return form.Stack(recipe, form.Rows(material, "color"), in.imageRows(material), in.factorRow(material, "roughness"), in.factorRow(material, "metalness"),
		form.Rest(material, "graph", "parameters", "color", "image", "tile", "roughness", "metalness", "matcap"), in.matcapRows(material))
}

func (in *inspector) imageRows(material form.Slot) form.Part {
	image := material.At("image")
	choose := func(asset string) {
		form.Change(material, "Change image of", func(m *world.Material) { objects.SetImage(m, world.AssetPath(asset)) })
	}
	has := func() bool {
		asset, mixed := image.Text()
		return asset != "" || mixed
	}
	return form.Stack(
		form.When(func() bool { return has() || !in.all(isModel)() }, func() form.Part { return in.imagePicker(image, choose) }),
		form.When(has, func() form.Part { return form.Rows(material, "tile") }),
	)
}

// factorRow edits a roughness or a metalness. On a model it can be left out, which keeps the model's own.
func (in *inspector) factorRow(material form.Slot, name string) form.Part {
	slot := material.At(name)
	own := func() float64 {
		roughness, metalness := projection.OwnFactors(in.selected[0], in.session.State().Library)
		if name == "roughness" {
			return roughness
		}
		return metalness
	}
	field := controls.NewNumber("", 0)
	field.Max, field.Slider = 1, true
	number := form.Number(field, form.Bind(slot, func(x *float64) float64 {
		if *x == world.Unset {
			return own()
		}
		return *x
	}, func(x *float64, to float64) { *x = to }))
	check := widgets.NewCheck("The model's own", func(keep bool) {
		to := world.Unset
		if !keep {
			to = math.Round(own()*1000) / 1000
		}
		form.Change(slot, "Change "+name+" of", func(x *float64) {
			if keep || *x == world.Unset {
				*x = to
			}
		})
	})
	keepsOwn := form.Part{View: check, Update: func() { check.Set(form.Common(slot, func(x *float64) bool { return *x == world.Unset })) }}
	return form.Stack(form.Labelled(slot, number), form.When(in.all(isModel), func() form.Part { return form.Titled("", keepsOwn) }))
}

// recipeRows is the choice of a recipe and the values of its parameters, for a material or a part.
func (in *inspector) recipeRows(holder form.Slot, choose func(id string)) form.Part {
	graph := holder.At("graph")
	picker := withNone(in.targetPicker(world.RecipeRef))
	picker.Choose = choose
	parameters := func() []surface.Parameter {
		id, mixed := graph.Text()
		if recipe := in.session.Place().SurfaceGraphs[id]; recipe != nil && !mixed {
			return recipe.Parameters()
		}
		return nil
	}
	signature := func() string {
		if list := parameters(); len(list) > 0 {
			return fmt.Sprint(list)
		}
		return ""
	}
	return form.Stack(form.Labelled(graph, picker.For(graph)), form.Keyed(signature, func(string) form.Part {
		var rows []form.Part
		for _, p := range parameters() {
			rows = append(rows, parameterRow(holder.At("parameters").As(form.Label(p.Name)), p))
		}
		return form.Stack(rows...)
	}))
}

func parameterRow(s form.Slot, p surface.Parameter) form.Part {
	field := controls.NewValue(p.Default, controls.ValueStyle{Min: p.Min, Max: p.Max, Slider: p.Max-p.Min < surface.MaxValueOf(2), Color: p.Min >= 0})
	binding := form.Bind(s, func(own *overrides) surface.Value { return cmp.Or((*own)[p.Name], p.Default) }, func(own *overrides, value surface.Value) {
		if *own == nil {
			*own = overrides{}
		}
		(*own)[p.Name] = value
	})
	overridden := func() bool {
		value, mixed := binding.Get()
		return mixed || value != p.Default
	}
	return form.Labelled(s, form.Resettable(form.Value(field, binding), "Use the recipe's own "+p.Name, overridden, func() {
		form.Change(s, "Reset "+p.Name+" of", func(own *overrides) { delete(*own, p.Name) })
	}))
}

// partRows lets single parts of a model take recipes of their own.
func (in *inspector) partRows() form.Part {
	parts := in.object.At("parts")
	list := form.List(parts, "part", func(i int, remove fyne.CanvasObject) form.Part {
		part := parts.Item(i)
		name := part.At("name").As("Part")
		return form.Stack(form.Labelled(name, form.Beside(form.Control(name), remove)), in.recipeRows(part, func(id string) {
			form.Change(part, "Change a part's recipe of", func(p *world.Part) {
				if p.Graph != id {
					p.Graph, p.Parameters = id, nil
				}
			})
		}), form.Rest(part, "name", "graph", "parameters"))
	})
	add := func() {
		names := in.partNames()
		free := slices.IndexFunc(names, func(name string) bool {
			return !slices.ContainsFunc(in.selected[0].Parts, func(p world.Part) bool { return p.Name == name })
		})
		if free < 0 {
			in.session.Notify("This model has no other part.")
			return
		}
		form.Change(parts, "List a part of", func(list *[]world.Part) { *list = append(*list, world.Part{Name: names[free]}) })
	}
	return form.Stack(list, form.Button("add", "Give one part a recipe", add))
}
