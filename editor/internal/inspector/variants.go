package inspector

import (
	"fmt"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

func (in *inspector) variantsSection() form.Part {
	variants := in.object.At("variants")
	return form.When(func() bool { return variants.Len() > 0 }, func() form.Part {
		return form.Section{Title: "Story variants", Icon: "flag"}.Around(func() form.Part {
			return form.Stack(form.List(variants, "variant", in.variantCard), form.Button("add", "Add a variant", in.addVariant))
		})
	})
}

func (in *inspector) addVariant() {
	flag := in.suggest(fields.Named[world.Variant]("flag"))
	form.Change(in.object, "Add a story variant to", func(o *world.Object) { o.Variants = append(o.Variants, world.Variant{Flag: flag}) })
}

// variantCard edits one variant. Its surface and dialogue start as copies of the object's own.
func (in *inspector) variantCard(index int, remove fyne.CanvasObject) form.Part {
	variant := in.object.At("variants").Item(index)
	material, dialogue := variant.At("material").As("Surface"), variant.At("dialogue")
	start := func(copyOwn func(*world.Object, *world.Variant)) func() {
		return func() {
			form.Change(in.object, "Change a story variant of", func(o *world.Object) {
				if index < len(o.Variants) {
					copyOwn(o, &o.Variants[index])
				}
			})
		}
	}
	copyMaterial := start(func(o *world.Object, v *world.Variant) { v.Material = new(fields.Clone(o.Material)) })
	copyDialogue := start(func(o *world.Object, v *world.Variant) {
		if v.Dialogue = fields.Clone(o.Dialogue); v.Dialogue == nil {
			v.Dialogue = &world.Dialogue{Lines: []string{firstLine}}
		}
	})
	card := form.Stack(
		form.Beside(form.Fixed(widgets.NewLabel(fmt.Sprint("Variant ", index+1), theme.Violet).Bold()), remove),
		form.Rest(variant, "material", "dialogue"),
		form.Labelled(material, form.Switch(material, "Looks different", copyMaterial)),
		form.When(material.Present, func() form.Part { return in.materialRows(material.Inner()) }),
		form.Labelled(dialogue, form.Switch(dialogue, "Says something else", copyDialogue)),
		form.When(dialogue.Present, func() form.Part { return dialogueRows(dialogue) }),
	)
	card.View = widgets.Card(theme.Panel, theme.Line, widgets.Inset(4, 6, card.View))
	return card
}
