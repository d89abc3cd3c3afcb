package inspector

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/editor/internal/models"
	"github.com/atelier/atelier/editor/internal/prefabs"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

func isModel(o *world.Object) bool { return o.Model != "" }

func (in *inspector) objectForm() form.Part {
	o := in.object
	whenDrawn := func(section form.Section, build func() form.Part) form.Part {
		return form.When(in.all(hasSurface), func() form.Part { return section.Around(build) })
	}
	parts := []form.Part{
		heading(form.Entry(o.At("name"), "Unnamed", o.At("name").SetText), in.describeSelection),
		form.Keyed(in.objectFault, objectFaultRows),
		prefabs.Section(in.session),
		form.Section{Title: "Transform", Icon: "move"}.Around(func() form.Part { return form.Rows(o, "position", "rotation", "scale", "parent") }),
	}
	placed := []string{
		"id", "name", "position", "rotation", "scale", "parent", "prefab", "overrides", "variants", "shape", "text", "steps", "bevel", "cut", "model", "modelVariant", "modelLights", "detail", "material", "parts",
		"body", "collider", "mass", "friction", "bounce", "buoyancy", "layer", "ignores",
		"castShadow", "receiveShadow", "motion", "hidden", "locked",
	}
	for _, c := range in.components() {
		parts, placed = append(parts, c.section()), append(placed, c.slot.Field().Name)
	}
	return form.Spaced(0, append(parts,
		in.variantsSection(),
		form.Section{Title: "Form", Icon: "box"}.Around(in.formRows),
		whenDrawn(form.Section{Title: "Surface", Icon: "material"}, in.surfaceRows),
		form.Section{Title: "Physics", Icon: "physics"}.Around(in.physicsRows),
		form.Section{Title: "Display", Icon: "eye", Folded: true}.Around(in.displayRows),
		otherSection("Other", o, placed...),
		form.Fixed(widgets.Inset(10, 10, in.addButton())),
	)...)
}

func (in *inspector) formRows() form.Part {
	o := in.object
	notModel := func(o *world.Object) bool { return !isModel(o) }
	shape := form.Picker{
		Title:   form.Label,
		Options: func() []form.Option { return form.Options(world.Shape("").Values(), form.Label) },
		Choose: func(shape string) {
			form.Change(o, "Change shape of", func(o *world.Object) { setShape(o, world.Shape(shape)) })
		},
		More: fyne.MenuItem{Label: "A model file…", Icon: theme.Icon("model"), Action: in.chooseModel},
	}
	return form.Stack(
		form.When(in.all(notModel), func() form.Part { return form.Labelled(o.At("shape"), shape.For(o.At("shape"))) }),
		in.rowsWhen(func(o *world.Object) bool { return o.Shape == world.Lettering || o.Text != "" }, o, "text"),
		in.rowsWhen(func(o *world.Object) bool { return o.Shape == world.Stairs || o.Steps != mesh.StairSteps }, o, "steps"),
		in.rowsWhen(func(o *world.Object) bool { return o.Shape == world.Box || o.Bevel > 0 }, o, "bevel"),
		in.rowsWhen(func(o *world.Object) bool { return o.Cut || o.Parent != "" && o.Shape.Convex() }, o, "cut"),
		form.When(in.all(isModel), func() form.Part {
			file := shape
			file.Title = func(path string) string { return path }
			return form.Stack(
				form.Labelled(o.At("model"), file.For(o.At("model"))),
				in.rowsWhen(func(o *world.Object) bool { return o.ModelVariant != "" || len(in.model().Variants) > 0 }, o, "modelVariant"),
				in.rowsWhen(func(o *world.Object) bool { return o.ModelLights != 1 || len(in.model().Lights) > 0 }, o, "modelLights"),
				form.Rows(o, "detail"),
			)
		}),
	)
}

// setShape also drops what only the old form had a use for.
func setShape(o *world.Object, shape world.Shape) {
	o.Shape, o.Model, o.Parts, o.Animation = shape, "", nil, nil
	o.ModelVariant, o.ModelLights = "", 1
	if shape != world.Box {
		o.Bevel = 0
	}
	if shape != world.Stairs {
		o.Steps = mesh.StairSteps
	}
	switch {
	case shape != world.Lettering:
		o.Text = ""
	case o.Text == "":
		o.Text = "Hello"
	}
}

func (in *inspector) chooseModel() {
	models.Choose(in.session, func(path world.AssetPath) {
		form.Change(in.object, "Change model of", func(o *world.Object) { setModel(o, path) })
	})
}

func setModel(o *world.Object, path world.AssetPath) {
	if o.Model != path {
		animation := o.Animation
		setShape(o, "")
		o.Model, o.Animation = path, animation
	}
}

func (in *inspector) displayRows() form.Part {
	return form.Stack(
		in.rowsWhen((*world.Object).Drawn, in.object, "castShadow", "receiveShadow"),
		form.Rows(in.object, "motion", "hidden", "locked"),
	)
}
