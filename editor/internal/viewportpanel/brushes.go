package viewportpanel

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/viewport"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

var (
	terrainTools = []viewport.Tool{viewport.Raise, viewport.Lower, viewport.Smooth, viewport.Flatten, viewport.Paint}
	foliageTools = []viewport.Tool{viewport.GrowFoliage, viewport.ClearFoliage}
	brushNames   = map[viewport.Tool]string{
		viewport.Raise: "Raise", viewport.Lower: "Lower", viewport.Smooth: "Smooth", viewport.Flatten: "Flatten",
		viewport.GrowFoliage: "Grow", viewport.ClearFoliage: "Erase", viewport.PaintScatter: "Paint", viewport.EraseScatter: "Erase",
	}
	paintNames = [4]string{"Grass", "Soil", "Rock", "Sand"}
)

const (
	brushCardWidth     = 252
	smallest, largest  = 0.5, 64
	radiusPerKeystroke = 1.25
)

// brushCard is the options of the brush in hand, in a corner of the viewport.
type brushCard struct {
	*panel
	holder *fyne.Container
	built  cardKind
	// update shows the settings in the card as it is built now.
	update []func(viewport.Settings)
}

// cardKind is all that decides which controls the card has.
type cardKind struct {
	scatter                bool
	scatterName            string
	terrain, foliage, land bool
	colors                 [4]world.Color
	// layers names the layers of foliage, one to a line. Layer is the one in hand, and deck its plants.
	layers string
	layer  int
	deck   world.Deck
}

func (vp *panel) mountBrushes() {
	card := &brushCard{panel: vp, holder: widgets.Line(0)}
	vp.AddOverlay(widgets.Inset(8, 8, widgets.Column(0, card.holder)))
	vp.followers = append(vp.followers, func(viewport.Settings) { card.follow() })
	vp.OnChange(func(change session.Change) {
		// A brush selects nothing, so the user has added an object or picked one from a list, and wants its handles.
		if change.Selection && vp.HasSelection() && (card.built.terrain || card.built.foliage || card.built.scatter && vp.selectedScatter() == "") {
			vp.set(func(s *viewport.Settings) { s.Tool = viewport.Move })
		}
		card.follow()
	})
	resize := func(id, title, keys string, factor float64) session.Command {
		return session.Command{
			ID: id, Title: title, Keys: keys, Icon: theme.Icon("brush"), Enabled: func() bool { return card.built.land || card.built.scatter },
			Run: func() {
				vp.set(func(s *viewport.Settings) { s.BrushRadius = min(max(s.BrushRadius*factor, smallest), largest) })
			},
		}
	}
	vp.Register(resize("tool.smaller", "Smaller brush", "[", 1/radiusPerKeystroke), resize("tool.larger", "Larger brush", "]", radiusPerKeystroke))
}

func (b *brushCard) follow() {
	settings := b.view.Settings()
	var kind cardKind
	if b.editing() {
		kind.terrain, kind.foliage = slices.Contains(terrainTools, settings.Tool), slices.Contains(foliageTools, settings.Tool)
		if kind.scatter = slices.Contains(scatterTools, settings.Tool); kind.scatter {
			kind.scatterName = b.selectedScatter()
		}
	}
	if (kind.terrain || kind.foliage) && b.Place().Terrain != nil {
		terrain := b.Place().Terrain
		kind.land, kind.colors = true, terrain.Colors
		for i, layer := range terrain.FoliageLayers() {
			if kind.layers += fmt.Sprintf("Layer %d: %s\n", i+1, layer.Deck); i <= settings.BrushLayer {
				kind.layer, kind.deck = i, layer.Deck
			}
		}
	}
	if kind != b.built {
		b.built, b.update, b.holder.Objects = kind, nil, nil
		if kind.terrain || kind.foliage || kind.scatter {
			b.holder.Objects = []fyne.CanvasObject{floating(widgets.Sized(brushCardWidth, 0, widgets.Column(6, b.controls()...)))}
		}
		b.ViewportArea().Refresh()
	}
	for _, update := range b.update {
		update(settings)
	}
}

func (b *brushCard) controls() []fyne.CanvasObject {
	if b.built.scatter {
		return b.scatterControls()
	}
	if !b.built.land {
		return []fyne.CanvasObject{
			widgets.Heading("No terrain"), widgets.Lines("Brushes work on a terrain, and this place has none yet.", brushCardWidth),
			widgets.Line(0, widgets.NewButton(theme.Icon("terrain"), "Add a terrain", b.addTerrain).With(widgets.Primary)),
		}
	}
	radius, strength := b.sizeSliders()
	if b.built.foliage {
		return []fyne.CanvasObject{
			widgets.Heading("Foliage"), b.layers(), b.effects(foliageTools, b.decks()), radius, strength, widgets.Caption("Hold Ctrl to do the opposite."),
		}
	}
	return []fyne.CanvasObject{
		widgets.Heading("Terrain"), b.effects(terrainTools[:4]), b.paints(), radius, strength, widgets.Caption("Hold Ctrl to do the opposite, Shift to smooth."),
	}
}

func (b *brushCard) sizeSliders() (radius, strength fyne.CanvasObject) {
	radius = b.slider("Radius", math.Log2(smallest), math.Log2(largest),
		func(s viewport.Settings) (float64, string) {
			return math.Log2(s.BrushRadius), fmt.Sprintf("%.1f m", s.BrushRadius)
		},
		func(s *viewport.Settings, value float64) { s.BrushRadius = math.Exp2(value) })
	strength = b.slider("Strength", 0.05, 1,
		func(s viewport.Settings) (float64, string) {
			return s.BrushStrength, fmt.Sprintf("%.0f%%", 100*s.BrushStrength)
		},
		func(s *viewport.Settings, value float64) { s.BrushStrength = value })
	return radius, strength
}

func (b *brushCard) addTerrain() {
	b.Apply(edit.New("Add terrain", edit.SetTerrain(b.State().Place, places.Meadow())))
}

func (b *brushCard) effects(tools []viewport.Tool, more ...fyne.CanvasObject) fyne.CanvasObject {
	var buttons []fyne.CanvasObject
	for _, tool := range tools {
		button := widgets.NewButton(nil, brushNames[tool], func() { b.set(func(s *viewport.Settings) { s.Tool = tool }) })
		b.update = append(b.update, func(s viewport.Settings) { button.SetActive(s.Tool == tool) })
		buttons = append(buttons, button)
	}
	return container.NewGridWithRows(1, append(buttons, more...)...)
}

func (b *brushCard) paints() fyne.CanvasObject {
	var buttons []fyne.CanvasObject
	for paint, c := range b.built.colors {
		button := widgets.NewButton(nil, paintNames[paint], func() { b.set(func(s *viewport.Settings) { s.Tool, s.BrushPaint = viewport.Paint, paint }) })
		b.update = append(b.update, func(s viewport.Settings) { button.SetActive(s.Tool == viewport.Paint && s.BrushPaint == paint) })
		buttons = append(buttons, widgets.Column(2, button, widgets.Sized(0, 4, widgets.Plate(color.NRGBA{R: c[0], G: c[1], B: c[2], A: 0xff}))))
	}
	return container.NewGridWithRows(1, buttons...)
}

// layers chooses the layer of foliage that the brush changes, and adds new ones.
func (b *brushCard) layers() fyne.CanvasObject {
	names := strings.FieldsFunc(b.built.layers, func(r rune) bool { return r == '\n' })
	add := widgets.NewButton(theme.Icon("add"), "New layer", func() {
		if b.Apply(edit.New("Add a foliage layer", edit.UpdatePlace(b.State().Place, func(p *world.Place) { places.AddFoliage(p.Terrain) }))) {
			b.set(func(s *viewport.Settings) { s.Tool, s.BrushLayer = viewport.GrowFoliage, len(names) })
		}
	})
	if len(names) == 0 {
		return widgets.Line(0, add)
	}
	choice := widgets.NewChoice(names, func(name string) { b.set(func(s *viewport.Settings) { s.BrushLayer = slices.Index(names, name) }) })
	choice.SetSelected(names[b.built.layer])
	return container.NewBorder(nil, nil, nil, add, choice)
}

func (b *brushCard) decks() fyne.CanvasObject {
	if b.built.deck == "" {
		return widgets.Gap(0, 0)
	}
	var labels []string
	for _, deck := range b.built.deck.Values() {
		labels = append(labels, form.Label(deck))
	}
	decks := widgets.NewChoice(labels, func(label string) {
		deck := b.built.deck.Values()[slices.Index(labels, label)]
		b.Apply(edit.New("Plant "+deck, edit.UpdatePlace(b.State().Place, func(p *world.Place) {
			if p.Terrain != nil && b.built.layer < len(p.Terrain.FoliageLayers()) {
				p.Terrain.FoliageLayers()[b.built.layer].Deck = world.Deck(deck)
			}
		})))
	})
	decks.SetSelected(form.Label(string(b.built.deck)))
	return decks
}

func (b *brushCard) slider(name string, low, high float64, read func(viewport.Settings) (float64, string), write func(*viewport.Settings, float64)) fyne.CanvasObject {
	value := widgets.NewLabel("", theme.Text)
	track := newSlider(name, func(share float64) { b.set(func(s *viewport.Settings) { write(s, low+share*(high-low)) }) })
	b.update = append(b.update, func(s viewport.Settings) {
		at, text := read(s)
		track.show((at - low) / (high - low))
		value.Set(text, theme.Text)
	})
	return container.NewBorder(nil, nil, widgets.Sized(54, 0, widgets.NewLabel(name, theme.Muted)), widgets.Sized(44, 0, value), track)
}
