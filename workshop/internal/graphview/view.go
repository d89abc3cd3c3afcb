// Package graphview is the widget that shows a draft as cards and wires, and edits it by pointer.
//
// Panning must cost the same however many cards are in sight, and Fyne pays for every object in every frame. So the
// graph is drawn on the CPU into tiles that keep their pictures, on one sheet that moves as a whole. Only notes,
// problems and text that the theme's font lacks are objects of their own.
package graphview

import (
	"bytes"
	"image"
	"maps"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/shades"
	"github.com/atelier/atelier/world/surface"
)

// Hooks are what the view asks of its owner. None may be nil.
type Hooks struct {
	// Search offers nodes to add at a point, on the end of a loose wire if there is one.
	Search func(at geom.Point, loose draft.Loose)
	// Menu offers what can be done to the selection.
	Menu func(at geom.Point)
	// Open answers a double click on the one selected item.
	Open func()
	// Setting edits a setting that is not a value; at is the corner below its row.
	Setting func(card string, setting surface.Setting, at geom.Point)
	// Field returns a control that edits a value.
	Field func(draft.Socket) Field
	// Hint says what is under the pointer.
	Hint     func(string)
	Key      func(*fyne.KeyEvent)
	Shortcut func(fyne.Shortcut)
	Zoomed   func()
}

// Field is a control for one value, which the view drives in place of its own drawing of the value.
type Field struct {
	Control fyne.CanvasObject
	// Scrubber takes drags; it is nil unless the value is a number.
	Scrubber fyne.Draggable
	// Open starts typing or picking.
	Open func()
}

// View is the node canvas.
type View struct {
	widget.BaseWidget
	state   *editstate.State
	hooks   Hooks
	palette palette
	camera  camera
	// fitPending keeps the whole graph fitted until the user first moves the camera.
	fitPending bool

	cards map[string]*card
	// stack is the cards from the bottom to the top.
	stack      []*card
	wires      []draft.Wire
	described  *surface.Recipe
	thumbnails map[string]*image.RGBA
	captions   map[string]*caption
	backdrop   backdrop
	strokes    map[curve]*stroke
	typesetter *typesetter
	// overlays lie on top of the cards: the reroute points, and from afar the cards' labels.
	overlays []stamp
	knots    map[knot]*image.RGBA
	minimap  *minimap

	sheet   *sheet
	marquee *canvas.Rectangle
	editor  *fyne.Container

	pointer pointer
	gesture gesture
	marks   marks
}

// New returns a view that fits the graph once it has a size.
func New(d *editstate.State, hooks Hooks) *View {
	v := &View{
		state: d, hooks: hooks, palette: themePalette(), camera: camera{zoom: 1, scale: 1}, fitPending: true,
		cards: map[string]*card{}, captions: map[string]*caption{}, backdrop: backdrop{tiles: map[image.Point]*tile{}},
		sheet: newSheet(), editor: container.NewStack(), typesetter: newTypesetter(),
	}
	v.backdrop.stampsIn, v.minimap = v.stampsIn, newMinimap(&v.palette)
	v.marquee = &canvas.Rectangle{FillColor: shades.Fade(v.palette.accent, 0.08), StrokeColor: v.palette.accent, StrokeWidth: 1}
	v.marquee.Hidden, v.editor.Hidden = true, true
	v.ExtendBaseWidget(v)
	v.Sync()
	return v
}

// SetThumbnails shows pictures by card. Cards whose pictures are as before are not drawn again.
func (v *View) SetThumbnails(pictures map[string]*image.RGBA) {
	for id, picture := range pictures {
		if old := v.thumbnails[id]; old != nil && bytes.Equal(old.Pix, picture.Pix) {
			pictures[id] = old
		}
	}
	v.thumbnails = pictures
	v.Refresh() // The first layout may have come before the window's scale was known.
	v.Sync()
}

// Sync brings the view up to date with the state.
func (v *View) Sync() {
	v.syncCards()
	v.forgetGoneTargets()
	v.overlays = append(v.rerouteStamps(), v.labelStamps()...)
	v.syncBackdrop()
	v.minimap.stale = true
	v.present()
}

// Redescribe makes the next Sync read every card's content again, as when a shader error has arrived.
func (v *View) Redescribe() { v.described = nil }

func (v *View) syncCards() {
	graph := v.state.Graph()
	if v.described != graph.Recipe {
		v.describe(graph)
	}
	selected := map[string]bool{}
	for _, id := range v.state.Selection() {
		selected[id] = true
	}
	v.stack = v.stack[:0]
	for _, id := range graph.Cards() {
		c := v.cards[id]
		c.at = graph.Layout.Cards[id]
		c.wanted = look{
			content: c.wanted.content, thumbnail: v.thumbnails[id], selected: selected[id], solo: id == surface.ParseLink(v.state.Solo()).Node,
			lit: v.marks.litRow(c), unfit: v.marks.unfit[id], zoom: v.camera.zoom, scale: v.camera.scale,
		}
		c.wanted.probed, _ = v.state.Probed(id)
		v.stack = append(v.stack, c)
	}
	slices.SortStableFunc(v.stack, func(a, b *card) int { return a.layer() - b.layer() })
}

// layer lifts selected cards, and those with a remark below them, over the rest.
func (c *card) layer() int {
	switch {
	case c.wanted.selected:
		return 2
	case c.wanted.remark != "":
		return 1
	}
	return 0
}

func (v *View) describe(graph *draft.Graph) {
	v.described, v.wires = graph.Recipe, graph.Wires()
	feeding := map[string]bool{}
	for _, wire := range v.wires {
		feeding[wire.Source()] = true
	}
	cards := map[string]*card{}
	for _, id := range graph.Cards() {
		c := v.cards[id]
		if c == nil {
			c = &card{id: id, lettering: lettering{typesetter: v.typesetter}}
		}
		// A look is compared as a whole, so its content keeps its address while it stays the same.
		if now := contentOf(v.state, id, feeding[id]); !reflect.DeepEqual(&now, c.wanted.content) {
			c.wanted.content = &now
		}
		c.shape, c.sources = graph.Shape(id), graph.Results(id)
		cards[id] = c
	}
	v.cards = cards
}

func (v *View) syncBackdrop() {
	if v.backdrop.density != v.camera.density() {
		v.strokes = nil
	}
	var plain, raised []*stroke
	kept := make(map[curve]*stroke, len(v.wires)+1)
	layout, obstacles := v.state.Graph().Layout, v.obstacles()
	paths := layout.Paths()
	for _, wire := range v.wires {
		c, stress, ok := v.curveOf(wire)
		switch {
		case !ok:
		case stress:
			raised = v.appendStretches(raised, c, wire, paths[wire.To], obstacles, kept)
		default:
			plain = v.appendStretches(plain, c, wire, paths[wire.To], obstacles, kept)
		}
	}
	if v.marks.dragged != (curve{}) {
		raised = append(raised, v.strokeOf(v.marks.dragged, draft.Wire{}, "", kept))
	}
	v.strokes = kept

	var boxes []box
	for _, note := range layout.Notes {
		boxes = append(boxes, box{note.Rect(), note.Frame, v.state.Selected(note.ID)})
	}
	maps.DeleteFunc(v.captions, func(id string, _ *caption) bool { return layout.Note(id) == nil })
	v.backdrop.set(append(plain, raised...), boxes, v.camera.density())
}

// curveOf returns how a wire is drawn, and whether it stands out. A wire that has been picked up is not drawn.
func (v *View) curveOf(wire draft.Wire) (c curve, stress, ok bool) {
	from, to := v.cards[wire.Source()], v.cards[wire.To.Card]
	if from == nil || wire.To == v.marks.lifted {
		return curve{}, false, false
	}
	c = curve{from: from.exit(wire.From), to: to.at.Add(to.shape.Input(wire.To.Port)), color: v.wireColor(wire.From), width: wireWidth}
	switch {
	case wire.To == v.marks.insertOn:
		c.color, c.width = v.palette.accent, 2*wireWidth
	case to.wanted.rows[to.portRow(wire.To.Port)].broken:
		c.color = v.palette.bad
	case from.wanted.selected || to.wanted.selected || wire == v.marks.hover.wire:
		c.color, c.width = shades.Blend(c.color, v.palette.text, 0.3), 1.3*wireWidth
	case to.wanted.unused:
		c.color = shades.Blend(c.color, v.palette.ground, 0.55)
		return c, false, true
	default:
		c.color = shades.Blend(c.color, v.palette.ground, 0.22)
		return c, false, true
	}
	return c, true, true
}

// exit returns where the wires from one of the card's results begin.
func (c *card) exit(source string) geom.Point {
	return c.at.Add(c.shape.Result(c.shape.ResultIndex(source)))
}

func (c *card) portRow(name string) int {
	return slices.IndexFunc(c.shape.Ports, func(p surface.Port) bool { return p.Name == name })
}

// appendStretches adds a stroke for each stretch of a wire between its reroute points, except those that it shares
// with an earlier wire.
func (v *View) appendStretches(strokes []*stroke, whole curve, wire draft.Wire, path []draft.Reroute, obstacles []geom.Rect, kept map[curve]*stroke) []*stroke {
	c := whole
	add := func(to geom.Point, next string) {
		c.to, c.route = to, routeAround(c.from, to, wire.From, obstacles)
		if kept[c] == nil {
			strokes = append(strokes, v.strokeOf(c, wire, next, kept))
		}
	}
	for _, r := range path {
		add(r.Entry(), r.ID)
		c.from = r.Exit()
	}
	add(whole.to, "")
	return strokes
}

func (v *View) stampsIn(area geom.Rect) []stamp {
	var stamps []stamp
	area = area.Times(1 / v.camera.density())
	for _, c := range v.stack {
		if c.reach().Overlaps(area) {
			stamps = append(stamps, c.stamp(&v.palette))
		}
	}
	return append(stamps, v.overlays...)
}

func (v *View) strokeOf(c curve, wire draft.Wire, next string, kept map[curve]*stroke) *stroke {
	s := v.strokes[c]
	if s == nil || s.wire != wire || s.next != next {
		s = &stroke{curve: c, wire: wire, next: next}
		s.points, s.bounds = c.flatten(v.camera.density())
	}
	kept[c] = s
	return s
}

// present puts what is in sight on the sheet, and the sheet under the camera. It is all that a pan needs.
func (v *View) present() {
	if v.camera.size == (geom.Point{}) {
		return
	}
	on := widgets.CanvasOf(v)
	inSight := v.camera.window().Times(1 / v.camera.density())
	objects := v.backdrop.appendTo(v.sheet.objects[:0], v.camera, &v.palette, on)
	for _, note := range v.state.Graph().Layout.Notes {
		if note.Rect().Overlaps(inSight) {
			if v.captions[note.ID] == nil {
				v.captions[note.ID] = &caption{}
			}
			objects = v.captions[note.ID].appendTo(objects, note, v.camera, &v.palette)
		}
	}
	for _, c := range v.stack {
		if c.lettering.count > 0 && c.reach().Overlaps(inSight) {
			objects = c.lettering.appendTo(objects)
		}
	}
	v.presentMinimap(inSight, on)
	v.sheet.objects = objects
	v.sheet.Move(positionOf(v.camera.corner().Times(-1 / v.camera.scale)))
	// Refreshing the sheet would throw away every texture on it; the marquee has none.
	if on != nil {
		on.Refresh(v.marquee)
	}
}

// CreateRenderer implements fyne.Widget.
func (v *View) CreateRenderer() fyne.WidgetRenderer {
	return &renderer{v, []fyne.CanvasObject{v.sheet, v.marquee, v.minimap.plate.raster, v.minimap.window, v.editor}}
}

type renderer struct {
	view    *View
	objects []fyne.CanvasObject
}

func (r *renderer) Destroy()                     {}
func (r *renderer) MinSize() fyne.Size           { return fyne.NewSize(240, 200) }
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *renderer) Refresh()                     { r.Layout(r.view.Size()) }

func (r *renderer) Layout(size fyne.Size) {
	v, before := r.view, r.view.camera
	v.camera.size = geom.Point{float64(size.Width), float64(size.Height)}
	if on := widgets.CanvasOf(v); on != nil {
		const far = 1000
		pixels, _ := on.PixelCoordinateForPosition(fyne.NewPos(far, 0))
		v.camera.scale = float64(pixels) / far
	}
	switch {
	case v.camera == before || size.Width < 1 || size.Height < 1:
	case v.fitPending:
		v.FitAll()
	default:
		v.Sync()
		v.hooks.Zoomed()
	}
}

// sheet holds objects that place themselves. A container would measure all of them in every frame.
type sheet struct {
	widget.BaseWidget
	objects []fyne.CanvasObject
}

func newSheet() *sheet {
	s := &sheet{}
	s.ExtendBaseWidget(s)
	return s
}

func (s *sheet) CreateRenderer() fyne.WidgetRenderer { return sheetRenderer{s} }

type sheetRenderer struct{ sheet *sheet }

func (sheetRenderer) Destroy()                       {}
func (sheetRenderer) Layout(fyne.Size)               {}
func (sheetRenderer) MinSize() fyne.Size             { return fyne.Size{} }
func (sheetRenderer) Refresh()                       {}
func (r sheetRenderer) Objects() []fyne.CanvasObject { return r.sheet.objects }
