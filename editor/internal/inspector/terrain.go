package inspector

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/heightmaps"
	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

var paintNames = [4]string{"Grass", "Soil", "Rock", "Sand"}

func (in *inspector) terrainRows() form.Part {
	terrain := in.place.At("terrain")
	add := func() { form.Change(terrain, "Add terrain to", func(t **world.Terrain) { *t = places.Meadow() }) }
	return form.Stack(
		form.Labelled(terrain, form.Switch(terrain, "Ground to sculpt", add)),
		form.When(terrain.Present, func() form.Part {
			rows := []form.Part{form.Rows(terrain, "size"), cellsRow(terrain), form.Titled("Heightmap", form.Grid(2,
				form.Button("import", "Import…", func() { in.session.Run(heightmaps.ImportCommand) }),
				form.Button("export", "Export…", func() { in.session.Run(heightmaps.ExportCommand) }),
			))}
			for i, name := range paintNames {
				rows = append(rows, in.paintRows(terrain.At("colors").Item(i).As(name), terrain.At("materials").At(strings.ToLower(name))))
			}
			return form.Stack(append(rows,
				foliageRows(terrain),
				form.Rest(terrain, "size", "cells", "colors", "materials", "heights", "paint", "foliage", "moreFoliage"),
			)...)
		}),
	)
}

// paintRows shows a paint's colour, and its recipe or image if it has one.
func (in *inspector) paintRows(color, material form.Slot) form.Part {
	texture := form.Switch(material.As(material.Field().Name+" texture"), "Texture", material.Add)
	return form.Stack(
		form.Labelled(color, form.Grid(2, form.Control(color), texture)),
		form.When(material.Present, func() form.Part {
			image := in.imagePicker(material.At("image"), func(asset string) {
				form.Change(material.Inner(), "Put an image on the terrain of", func(m *world.PaintMaterial) { m.Graph, m.Image = "", world.AssetPath(asset) })
			})
			return form.Stack(form.Rows(material, "graph"), image, form.Rest(material, "graph", "image"))
		}),
	)
}

func foliageRows(terrain form.Slot) form.Part {
	first, more := terrain.At("foliage"), terrain.At("moreFoliage")
	layers := func(withFirst bool) form.Part {
		return form.List(more, "foliage layer", func(index int, remove fyne.CanvasObject) form.Part {
			number := index + 1
			if withFirst {
				number++
			}
			heading := form.Beside(form.Fixed(widgets.Heading(fmt.Sprint("Layer ", number))), remove)
			return form.Stack(heading, form.Rest(more.Item(index), "cleared"))
		})
	}
	return form.Stack(
		form.Labelled(first, form.Switch(first, "Grass and flowers", first.Add)),
		form.When(first.Present, func() form.Part { return form.Rest(first, "cleared") }),
		form.Keyed(first.Present, layers),
		form.Labelled(more, form.Button("add", "Add a layer to brush", func() { form.Change(terrain.Inner(), "Add a foliage layer to", places.AddFoliage) })),
	)
}

// cellsRow offers the powers of two that the format allows.
func cellsRow(terrain form.Slot) form.Part {
	var options []string
	rule := fields.Named[world.Terrain]("cells")
	for cells := int(rule.Min); cells <= int(rule.Max); cells *= 2 {
		options = append(options, strconv.Itoa(cells))
	}
	choice := widgets.NewChoice(options, func(option string) {
		cells, _ := strconv.Atoi(option)
		form.Change(terrain.Inner(), "Change the terrain's cells of", func(t *world.Terrain) { *t = *t.WithCells(cells) })
	})
	return form.Labelled(terrain.At("cells"), form.Part{View: choice, Update: func() {
		cells, _ := form.Common(terrain.Inner(), func(t *world.Terrain) int { return t.Cells })
		choice.SetSelected(fmt.Sprint(cells))
	}})
}
