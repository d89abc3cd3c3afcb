package inspector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/material"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

// shippedLook marks the options that are not yet in the catalog. No ID can hold it.
const shippedLook = "+"

// lookRows is the choice of the place's look, and the values of its parameters.
func (in *inspector) lookRows(look form.Slot) form.Part {
	s := in.session
	graph := look.At("graph")
	picker := withNone(form.Picker{Title: orNone, Choose: in.chooseLook, Options: func() []form.Option {
		options := form.Options(in.recipesOfKind(true), orNone)
		for _, shipped := range assets.Looks() {
			if !s.Place().HasLook(shipped.ID) {
				options = append(options, form.Option{Value: shippedLook + shipped.ID, Title: shipped.Title})
			}
		}
		return options
	}})
	open := widgets.NewToolButton(theme.Icon("brush"), "Edit the look in the workshop", func() { s.Run(material.LookCommand) }).With(widgets.Quiet)
	parameters := func() []surface.Parameter {
		if own := s.Place().Atmosphere.Look; own != nil {
			return s.Place().SurfaceGraphs[own.Graph].Parameters()
		}
		return nil
	}
	choice := form.Beside(picker.For(graph), open)
	return form.Stack(
		form.Labelled(look, form.Part{View: choice.View, Update: func() {
			choice.Update()
			open.SetEnabled(look.Present())
		}}),
		form.Keyed(func() string { return fmt.Sprint(parameters()) }, func(string) form.Part {
			var rows []form.Part
			for _, p := range parameters() {
				rows = append(rows, parameterRow(look.At("parameters").As(form.Label(p.Name)), p))
			}
			return form.Stack(rows...)
		}))
}

// recipesOfKind lists the surfaces, or the looks, of the place's catalog.
func (in *inspector) recipesOfKind(looks bool) []string {
	place := in.session.Place()
	return slices.DeleteFunc(in.session.World().Targets(place, world.RecipeRef), func(id string) bool { return place.HasLook(id) != looks })
}

// chooseLook first brings a shipped look into the catalog.
func (in *inspector) chooseLook(option string) {
	s := in.session
	place, change := s.Place(), edit.New("Change the look")
	id, isShipped := strings.CutPrefix(option, shippedLook)
	if isShipped {
		all := assets.Looks()
		recipe, problems := surface.Parse(id, all[slices.IndexFunc(all, func(r assets.Recipe) bool { return r.ID == id })].Source)
		if !s.Succeeded("Cannot add the look", problems.Err()) {
			return
		}
		id = edit.FreeRecipeID(place, id)
		change.Ops = append(change.Ops, edit.SetRecipe(place.ID, id, place.SurfaceGroups.Adopt(recipe)))
	}
	change.Ops = append(change.Ops, edit.UpdatePlace(place.ID, func(p *world.Place) {
		switch {
		case id == "":
			p.Atmosphere.Look = nil
		case !p.Atmosphere.Look.Is(id):
			p.Atmosphere.Look = &world.Look{Graph: id}
		}
	}))
	s.Apply(change)
	in.update()
}
