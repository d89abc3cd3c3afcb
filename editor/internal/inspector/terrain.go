package inspector

import (
	"fmt"
	"math"
	"strconv"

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
			rows := []form.Part{form.Rows(terrain, "size"), cellsRow(terrain)}
			for i, name := range paintNames {
				rows = append(rows, form.Row(terrain.At("colors").Item(i).As(name)))
			}
			foliage := terrain.At("foliage")
			return form.Stack(append(rows,
				form.Labelled(foliage, form.Switch(foliage, "Grass and flowers", foliage.Add)),
				form.When(foliage.Present, func() form.Part { return form.Rest(foliage, "cleared") }),
				form.Rest(terrain, "size", "cells", "colors", "heights", "paint", "foliage"),
			)...)
		}),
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
		form.Change(terrain.Inner(), "Change the terrain's cells of", func(t *world.Terrain) { setCells(t, cells) })
	})
	return form.Labelled(terrain.At("cells"), form.Part{View: choice, Update: func() {
		cells, _ := form.Common(terrain.Inner(), func(t *world.Terrain) int { return t.Cells })
		choice.SetSelected(fmt.Sprint(cells))
	}})
}

// setCells keeps the land's shape and paint as well as the new grid can.
func setCells(t *world.Terrain, cells int) {
	grids := []*world.Grid{&t.Heights, &t.Paint[0], &t.Paint[1], &t.Paint[2]}
	if t.Foliage != nil {
		grids = append(grids, &t.Foliage.Cleared)
	}
	for _, grid := range grids {
		*grid = resample(*grid, t.Cells, cells)
	}
	t.Cells = cells
}

func resample(grid world.Grid, from, to int) world.Grid {
	if len(grid) == 0 || from == to {
		return grid
	}
	locate := func(index int) (int, float64) {
		whole, across := math.Modf(float64(index*from) / float64(to))
		return int(whole), across
	}
	next := make(world.Grid, to+1)
	for row := range next {
		next[row] = make([]int16, to+1)
		z, down := locate(row)
		for column := range next[row] {
			x, across := locate(column)
			along := func(z int) float64 { return float64(grid.At(x, z))*(1-across) + float64(grid.At(x+1, z))*across }
			next[row][column] = int16(math.Round(along(z)*(1-down) + along(z+1)*down))
		}
	}
	return next.Compact()
}
