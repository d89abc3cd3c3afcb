package tools

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
)

// The most of each guide that is shown at once. Icons and colliders are the nearest ones.
const (
	mostIcons     = 128
	mostLinks     = 256
	mostBeams     = 16
	mostColliders = 400
)

type figure = overlay.Figure

type handleKind uint8

const (
	iconHandle handleKind = iota + 1
	spawnHandle
	gizmoHandle
	waypointHandle
	adderHandle
	compassHandle
)

// handleKey tells a handle from the others, from one moment to the next.
type handleKey struct {
	kind  handleKind
	id    string
	index int
	grip  gizmo.Part
}

// handle is a figure that takes the pointer. Either function may be nil.
type handle struct {
	overlay.Figure
	key   handleKey
	tip   string
	click func()
	drag  func(from mgl64.Vec2) gesture
}

// handles returns everything that takes the pointer, back to front.
func (c *Controller) handles() []handle {
	if c.derived.hasHandles || !c.editable() {
		return c.derived.handles
	}
	var all []handle
	lens := c.lens()
	if c.settings.Tool != Paint {
		if all = c.icons(lens); c.settings.Guides {
			all = append(all, c.spawnHandles(lens)...)
		}
		if !c.onWaypoint() {
			all = append(all, c.gizmoHandles(lens)...)
		}
		if o := c.route(); o != nil {
			all = clearOfGizmo(append(all, c.routeHandles(lens, o)...))
		}
	}
	c.derived.handles, c.derived.hasHandles = append(all, c.compass(lens)...), true
	return c.derived.handles
}

func (c *Controller) handleAt(at mgl64.Vec2) *handle { return nearest(c.handles(), at) }

// nearest returns the handle within reach of a point. Of several that hold it, it is the front one.
func nearest(handles []handle, at mgl64.Vec2) (found *handle) {
	const reach = 6
	least := float64(reach)
	for i := range handles {
		distance := handles[i].Distance(at)
		if handles[i].key.kind == gizmoHandle {
			// A gizmo's thin lines would lose every near miss to the icon that they stand on.
			distance = max(distance-reach/2, 0)
		}
		if distance <= least {
			found, least = &handles[i], distance
		}
	}
	return found
}

func (c *Controller) unseen() []string {
	if !c.settings.Guides {
		return nil
	}
	c.catalog.Follow(c.effective())
	return c.catalog.Unseen()
}

// icons returns the icons of the objects that draw nothing, but for those behind a wall.
func (c *Controller) icons(lens camera.Projection) (icons []handle) {
	// housing is how deep in a lantern its lamp may sit.
	const housing = 0.6
	type candidate struct {
		id     string
		origin mgl64.Vec3
		at     mgl64.Vec2
	}
	var candidates []candidate
	place := c.effective()
	for _, id := range c.unseen() {
		origin := guides.Origin(place, id)
		if at, visible := lens.Visible(origin, 0); visible && !c.hidden(id) && !c.locked(id) {
			candidates = append(candidates, candidate{id, origin, at})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(lens.Depth(b.origin), lens.Depth(a.origin)) })
	for _, each := range candidates[max(len(candidates)-mostIcons, 0):] {
		ray, selected := lens.Ray(each.at), c.isOutlined(expand.Source(each.id))
		if hit, ok := c.surface(ray, anything); ok && !selected && hit.Distance < each.origin.Sub(ray.From).Len()-housing {
			continue
		}
		o, source := place.Objects.Get(each.id), expand.Source(each.id)
		icons = append(icons, handle{
			key: handleKey{kind: iconHandle, id: source}, Figure: figure{At: each.at, Shapes: guides.Icon(o, selected)}, tip: o.Label(),
			click: func() { c.choose(source) }, drag: c.beginMarquee,
		})
	}
	return icons
}

// lines returns the guides that the renderer draws, within the scene.
func (c *Controller) lines() []presentation.Line {
	if c.derived.hasLines {
		return c.derived.lines
	}
	var lines guides.Lines
	place := c.effective()
	c.catalog.Follow(place)
	links, beams := 0, 0
	for _, id := range c.catalog.Linked() {
		if c.isOutlined(expand.Source(id)) || c.settings.Guides && links < mostLinks && !c.hidden(id) {
			lines.Links(place, place.Objects.Get(id))
			links++
		}
	}
	for _, id := range c.content.Selection {
		for _, o := range expand.From(place, id) {
			if o.Light != nil && beams < mostBeams {
				lines.Beam(place, o)
				beams++
			}
		}
	}
	if c.settings.Colliders {
		ids := c.picker().Nearest(c.flight.Goal.Target, mostColliders)
		slices.Sort(ids)
		for _, id := range ids {
			from := expand.From(place, id)
			for _, o := range from[:min(len(from), mostColliders)] {
				lines.Collider(place, o, c.content.Assets)
			}
		}
	}
	c.derived.lines, c.derived.hasLines = lines, true
	return lines
}

// Caption is a few words to show at a point of the screen.
type Caption struct {
	Text    string
	At      mgl64.Vec2
	Warning bool
}

// Overlay returns what to draw over the picture, back to front, and what to say.
func (c *Controller) Overlay() (figures []overlay.Figure, caption Caption) {
	if !c.editable() {
		return nil, caption
	}
	var lit handleKey
	e, editing := c.gesture.(*editing)
	_, pressed := c.gesture.(*press)
	if editing {
		lit, caption = e.held, Caption{Text: e.says, At: c.pointer.At, Warning: e.refused}
	} else if c.hovering && (c.gesture == nil || pressed) {
		if h := c.handleAt(c.pointer.At); h != nil {
			lit, caption = h.key, Caption{Text: h.tip, At: h.At}
		}
	}
	for _, h := range c.handles() {
		if h.key == lit {
			figures = append(figures, h.Highlighted())
		} else if !editing || h.key.kind != gizmoHandle {
			figures = append(figures, h.Figure)
		}
	}
	if editing && e.trace != nil {
		figures = append(figures, e.trace())
	}
	if c.settings.Tool == Paint && c.hovering && lit == (handleKey{}) && (c.gesture == nil || editing) {
		figures = append(figures, c.brushRing(c.lens()))
	}
	return slices.DeleteFunc(figures, func(f figure) bool { return len(f.Shapes) == 0 }), caption
}

// reason returns the first cause of a refusal, without the path that leads to it.
func reason(err error) string { return diag.From(err)[0].Message }
