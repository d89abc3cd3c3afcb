package models

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
)

const noCollider = "none"

var colliderTitles = map[string]string{
	"auto": "Automatic", "mesh": "Its triangles", "hull": "A hull around it", "box": "One box around it",
	"cylinder": "A cylinder, as for a figure", "parts": "A box around each part", noCollider: "None: walk through it",
}

var colliderMeanings = map[world.Collider]string{
	world.MeshCollider:     "It follows the triangles: doors and stairs work.",
	world.HullCollider:     "It is wrapped tight: hollows are filled.",
	world.BoxCollider:      "It is one solid box.",
	world.CylinderCollider: "It is an upright cylinder, which suits a figure.",
	world.PartsCollider:    "Each part is a solid box.",
}

// collidingAs returns a static object of some model with a choice of collider.
func collidingAs(choice string) *world.Object {
	o := world.NewObject(world.NewID())
	if o.Model = "model"; choice == noCollider {
		o.Body = world.NoBody
	} else {
		o.Collider = world.Collider(choice)
	}
	return o
}

// colliderMeaning says what a choice comes to for a model.
func colliderMeaning(choice string, model *mesh.Model) string {
	if choice == noCollider {
		return "Nothing collides with it."
	}
	return colliderMeanings[collider.Chosen(collidingAs(choice), collider.Solid, model)]
}

// colliderRows offers the colliders, and shows the chosen one beside the view of the model.
func colliderRows(model *mesh.Model, view fyne.CanvasObject, chosen *choices) fyne.CanvasObject {
	meaning, preview := widgets.NewLabel("", theme.Muted).Small(), &canvas.Image{FillMode: canvas.ImageFillContain}
	preview.SetMinSize(fyne.NewSize(previewWidth, previewHeight))
	waiting := container.NewCenter(widgets.NewLabel("Drawing the collider…", theme.Muted))
	choose := func(choice string) {
		chosen.collider, preview.Image = choice, nil
		meaning.Set(colliderMeaning(choice, model), theme.Muted)
		preview.Refresh()
		widgets.SetVisible(waiting, true)
		go func() {
			picture := drawCollider(choice, model)
			fyne.Do(func() {
				if chosen.collider == choice {
					preview.Image = picture
					widgets.SetVisible(waiting, false)
					preview.Refresh()
				}
			})
		}()
	}
	var titles []string
	byTitle := map[string]string{}
	for _, choice := range append(world.Collider("").Values(), noCollider) {
		title := colliderTitles[choice]
		titles, byTitle[title] = append(titles, title), choice
	}
	list := widgets.NewChoice(titles, func(title string) { choose(byTitle[title]) })
	list.SetSelected(colliderTitles[chosen.collider])
	choose(chosen.collider)
	return widgets.Column(5, widgets.Row("Collider", list), widgets.Row("", meaning),
		widgets.Backed(theme.Header, container.NewGridWithColumns(2, view, container.NewStack(preview, waiting))))
}

// modelView shows the model as it comes, and then in the variant that show was last given.
func modelView(model *mesh.Model) (_ fyne.CanvasObject, show func(variant int)) {
	view, waiting := &canvas.Image{FillMode: canvas.ImageFillContain}, container.NewCenter(widgets.NewLabel("Drawing the model…", theme.Muted))
	var wanted int
	show = func(variant int) {
		wanted = variant
		go func() {
			picture := drawModel(model, variant)
			fyne.Do(func() {
				if wanted == variant {
					view.Image = picture
					widgets.SetVisible(waiting, false)
					view.Refresh()
				}
			})
		}()
	}
	show(0)
	return container.NewStack(view, waiting), show
}

// drawCollider draws a collider's wireframe over the model's own, from above one corner.
func drawCollider(choice string, model *mesh.Model) *image.NRGBA {
	const mostEdges = 8000
	edgesOf := func(choice string) [][2]mgl64.Vec3 {
		return collider.Wireframe(collider.Pieces(collidingAs(choice), collider.Solid, mgl64.Ident4(), model), mostEdges)
	}
	picture, view := newPreview(model)
	draw := func(edges [][2]mgl64.Vec3, ink color.NRGBA) {
		for _, edge := range edges {
			from := collider.Apply(view, edge[0])
			way := collider.Apply(view, edge[1]).Sub(from).Vec2().Vec3(0)
			for along, length := 0.0, way.Len(); along < length; along += 0.7 {
				at := from.Add(way.Mul(along / length))
				picture.SetNRGBA(int(at[0]), int(at[1]), ink)
			}
		}
	}
	draw(edgesOf(string(world.MeshCollider)), theme.Faint)
	if choice != noCollider {
		draw(edgesOf(choice), theme.Good)
	}
	return picture
}
