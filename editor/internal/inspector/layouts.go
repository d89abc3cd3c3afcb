package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/atelier/atelier/editor/internal/layouts"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// hasSurface reports whether an object's material shows: on itself, on its loft, or on its copies of a model.
func hasSurface(o *world.Object) bool {
	return o.Drawn() || o.Scatter != nil && o.Scatter.Model != "" || o.Spline != nil && (o.Spline.Model != "" || o.Spline.Profile != nil)
}

// canLayOut reports whether an object can become a scatter or a spline.
func canLayOut(o *world.Object) bool { return o.Scatter == nil && o.Spline == nil }

// originalRow chooses what a scatter or a spline makes copies of.
func (in *inspector) originalRow(component form.Slot, set func(*world.Object, layouts.Original)) form.Part {
	s, choice := in.session, widgets.NewChoice(nil, nil)
	chosen := func(of layouts.Original) {
		ops := slices.Clone(of.Create)
		for _, id := range s.Selection() {
			ops = append(ops, edit.Update(s.State().Place, id, func(o *world.Object) {
				o.Generator = of.Generator
				set(o, of)
			}))
		}
		s.Apply(edit.New("Change the copies of "+objects.Describe(s.Place(), s.Selection()), ops...))
	}
	choice.Placeholder, choice.Open = "mixed", func() {
		layouts.Choose(s, "What is to be copied?", chosen, widgets.Item{Icon: theme.Icon("close"), Title: "Nothing", Tapped: func() { chosen(layouts.Original{}) }})
	}
	return form.Labelled(component.At("prefab").As("Copies of"), form.Part{View: choice, Update: func() {
		prefab, mixedPrefab := component.At("prefab").Text()
		model, mixedModel := component.At("model").Text()
		var script string
		var mixedScript bool
		if generator := in.object.At("generator"); generator.Present() {
			script, mixedScript = generator.At("file").Text()
		}
		if mixedPrefab || mixedModel || mixedScript {
			choice.SetSelected("")
		} else {
			choice.SetSelected(cmp.Or(prefab, model, script[strings.LastIndex(script, "/")+1:], "Nothing"))
		}
	}})
}

// pairRow shows two numbers that are not an X and a Y.
func pairRow(pair form.Slot) form.Part {
	return form.Labelled(pair, form.Across(form.Control(pair.Item(0)), form.Control(pair.Item(1))))
}

func (in *inspector) scatterRows(scatter form.Slot) form.Part {
	strokes := scatter.At("strokes")
	painted := widgets.NewLabel("", theme.Text)
	clearing := widgets.NewToolButton(theme.Icon("trash"), "Clear the strokes", func() {
		form.Change(strokes, "Clear the strokes of", func(list *[]world.Stroke) { *list = nil })
	}).With(widgets.Quiet)
	count := form.Part{View: painted, Update: func() {
		painted.Set(fmt.Sprint(strokes.Len()), theme.Text)
		clearing.SetEnabled(strokes.Len() > 0)
	}}
	return form.Stack(
		in.originalRow(scatter, func(o *world.Object, of layouts.Original) { o.Scatter.Prefab, o.Scatter.Model = of.Prefab, of.Model }),
		form.Rows(scatter, "count"), pairRow(scatter.At("size")), form.Rows(scatter, "spacing", "seed", "turn"), pairRow(scatter.At("scale")),
		form.Rest(scatter, "prefab", "model", "count", "size", "spacing", "seed", "turn", "scale", "strokes"),
		form.Labelled(strokes, form.Beside(count, clearing)),
		form.Button("brush", "Paint or erase", func() { in.session.Run(layouts.BrushCommand) }),
	)
}

func (in *inspector) splineRows(spline form.Slot) form.Part {
	// mostListed is how many points get rows. More would be slow to build, and are easier to find in the viewport.
	const mostListed = 32
	lays := func(o *world.Object) bool { return o.Spline.Prefab != "" || o.Spline.Model != "" || o.Generator != nil }
	profile, path, points := spline.At("profile"), spline.At("path"), spline.At("points")
	shaped := func(shapes ...world.ProfileShape) func(*world.Object) bool {
		return func(o *world.Object) bool {
			return o.Spline.ProfileGenerator() == nil && slices.Contains(shapes, o.Spline.Profile.Shape)
		}
	}
	return form.Stack(
		form.Rows(spline, "smooth", "closed", "followGround"),
		in.originalRow(spline, func(o *world.Object, of layouts.Original) { o.Spline.Prefab, o.Spline.Model = of.Prefab, of.Model }),
		in.rowsWhen(lays, spline, "spacing", "fit", "offset", "bothSides"),
		form.Labelled(profile, form.Switch(profile, "Loft a wall, a pipe or a fence", profile.Add)),
		form.When(profile.Present, func() form.Part {
			generator := profile.At("generator")
			return form.Stack(
				form.Labelled(generator, form.Switch(generator, "A script builds along the curve", func() {
					form.Change(profile.Inner(), "Change the profile of", func(p *world.Profile) { p.Generator = layouts.ProfileGenerator() })
				})),
				form.When(generator.Present, func() form.Part { return in.profileGenerator().generatorRows(generator) }),
				form.When(func() bool { return !generator.Present() }, func() form.Part {
					return form.Labelled(profile.At("shape"), profilePicker(profile).For(profile.At("shape")))
				}),
				in.rowsWhen(shaped(world.WallProfile, world.PipeProfile), profile, "width"), in.rowsWhen(shaped(world.WallProfile), profile, "height"),
				form.When(in.all(shaped(world.OutlineProfile)), func() form.Part { return form.Row(profile.At("points").As("Corners")) }),
				form.Rest(profile, "shape", "width", "height", "points", "generator"),
			)
		}),
		form.Labelled(path, form.Switch(path, "Paint and level the terrain", path.Add)),
		form.When(path.Present, func() form.Part {
			return form.Stack(form.Rest(path, "paint", "cover"), form.Labelled(path.At("paint"), paintChoice(path.At("paint"))), form.Rows(path, "cover"))
		}),
		form.Rest(spline, "points", "smooth", "closed", "followGround", "prefab", "model", "spacing", "fit", "offset", "bothSides", "profile", "path"),
		form.When(func() bool { return points.Len() <= mostListed }, func() form.Part { return form.Items(points) }),
	)
}

// profilePicker starts an outline as the wall that it was.
func profilePicker(profile form.Slot) form.Picker {
	return form.Picker{
		Title:   form.Label,
		Options: func() []form.Option { return form.Options(world.WallProfile.Values(), form.Label) },
		Choose: func(shape string) {
			form.Change(profile.Inner(), "Change the profile of", func(p *world.Profile) {
				if p.Shape = world.ProfileShape(shape); p.Shape == world.OutlineProfile && len(p.Points) == 0 {
					p.Points = []world.Vec2{{-p.Width / 2, 0}, {p.Width / 2, 0}, {p.Width / 2, p.Height}, {-p.Width / 2, p.Height}}
				}
			})
		},
	}
}

func paintChoice(paint form.Slot) form.Part {
	names := paintNames[:]
	choice := widgets.NewChoice(names, func(name string) {
		form.Change(paint, "Change the paint of", func(p *int) { *p = slices.Index(names, name) })
	})
	choice.Placeholder = "mixed"
	return form.Part{View: choice, Update: func() {
		name, mixed := form.Common(paint, func(p *int) string { return names[*p] })
		if mixed {
			name = ""
		}
		choice.SetSelected(name)
	}}
}

// splinePicker offers the place's splines for a route to follow.
func (in *inspector) splinePicker() form.Picker {
	return withNone(form.Picker{Title: in.objectTitle, Options: func() (options []form.Option) {
		for o := range in.session.Place().Objects.All() {
			if o.Spline != nil && !in.session.IsSelected(o.ID) {
				options = append(options, form.Option{Value: o.ID, Title: o.Label()})
			}
		}
		return options
	}})
}
