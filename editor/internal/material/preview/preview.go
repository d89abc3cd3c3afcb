// Package preview is the workshop's picture of a draft: lit on a shape or in its place, or baked and tiled. It can be
// orbited, compared and probed.
package preview

import (
	"image"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/workshop"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

const (
	objectSubject = "Object"
	placeSubject  = "In its place"
	tileSubject   = "Tiled 2D"
	heightChannel = "Height"
	nodeChannel   = "Selected node"
)

var (
	shapes = map[string]world.Shape{"Sphere": world.Sphere, "Cube": world.Box, "Plane": world.Plane, "Cylinder": world.Cylinder}
	// channelNames begins with the values of presentation.SurfaceChannel.
	channelNames = []string{"Lit", "Colour", "Roughness", "Metalness", "Emission", "Normal", "Alpha", heightChannel, nodeChannel}
)

// Options say what is previewed, and who hears of what.
type Options struct {
	// Object is the one in Place that the recipe is for, or nil.
	Place  string
	Object *world.Object
	// Image returns a picture that a recipe names, or nil. It is called from other goroutines too.
	Image func(path string) *image.NRGBA
	// Before is what the draft is compared with; nil is the original surface.
	Before *surface.Recipe
	// OnProbe gets the point that was clicked, or nil for a click beside the subject.
	OnProbe        func(*surface.Inputs)
	OnShaderErrors func(byNode map[string]string)
}

// Preview follows a draft.
type Preview struct {
	// Content is what to put in the window.
	Content fyne.CanvasObject

	session                    *session.Session
	options                    Options
	screen                     *screen
	subject, lighting, channel *widgets.Choice
	compare, retry             *widgets.ToolButton
	yaw, pitch, zoom           float64

	draft          *surface.Recipe
	selected, solo workshop.Tap
	// setting is nil unless the object can be shown in its place.
	setting *setting
	tile    *tileView
	// before is nil unless the two are being compared.
	before, after *side
	// refusal says why the picture is not that of the draft.
	refusal string
	// late runs from the asking for a picture until one comes.
	late *time.Timer
}

// side is one of the two pictures.
type side struct {
	canvas *graphics.Canvas
	scene  *presentation.Scene
	// recipe is the ID that the previewed recipe has in the scene.
	recipe string
}

// New returns a preview that is blank until Show. Close it when done.
func New(s *session.Session, options Options) *Preview {
	p := &Preview{session: s, options: options, zoom: 1}
	p.screen = newScreen(p)
	p.tile = &tileView{across: tilesAcross, post: fyne.Do, done: p.tiled}
	subjects := []string{"Sphere", "Cube", "Plane", "Cylinder", tileSubject}
	if options.Object != nil && options.Object.Drawn() {
		subjects = append(subjects, objectSubject)
	}
	if options.Object != nil && s.State().Place == options.Place {
		if p.setting = newSetting(s.State().Scene, options.Object.ID, s.State().Library, s.Eye()); p.setting != nil {
			subjects = append(subjects, placeSubject)
		}
	}
	var lightings []string
	for _, lighting := range projection.Lightings() {
		lightings = append(lightings, lighting.String())
	}
	choice := func(names []string, changed func()) *widgets.Choice {
		c := widgets.NewChoice(names, func(string) { changed() })
		c.SetSelected(names[0])
		return c
	}
	p.subject = choice(subjects, func() {
		p.yaw, p.pitch, p.zoom = 0, 0, 1
		p.endProbe()
		p.stage()
	})
	if options.Object != nil && options.Object.Model != "" {
		p.subject.SetSelected(objectSubject)
	} else if options.Before != nil && ForFlatFaces(options.Before) {
		p.subject.SetSelected("Cube")
	}
	p.lighting, p.channel = choice(lightings, p.stage), choice(channelNames, p.stage)
	if p.ofLook() {
		p.subject.Options, p.channel.Options = subjects[:len(shapes)], []string{channelNames[presentation.Lit], nodeChannel}
	}
	p.compare = widgets.NewButton(nil, "A|B", p.toggleCompare).With(widgets.Flat)
	p.compare.SetTip("Compare with the surface before these edits")
	bar := container.NewBorder(nil, nil, nil, p.compare, container.NewGridWithColumns(3, p.subject, container.NewStack(p.lighting), p.channel))
	// The workshop covers the viewport, and with it the viewport's own button.
	p.retry = widgets.NewButton(nil, "Try again", s.Graphics.Retry).With(widgets.Primary)
	p.retry.SetTip("Start the renderer again")
	p.OfferRetry()
	p.Content = widgets.Frame(nil, container.NewStack(p.screen, container.NewCenter(p.retry)), widgets.Inset(4, 6, bar))
	p.after = p.newSide(&p.screen.after)
	return p
}

// ForFlatFaces guesses whether a recipe's pattern is made for a cube rather than a ball.
func ForFlatFaces(recipe *surface.Recipe) bool {
	for n := range recipe.AllNodes() {
		if slices.Contains([]surface.Op{"brick", "checker", "tile", "scatter", "shape"}, n.Op) || n.Source == "localNormal" || n.Op != "cellular" && n.Space == "plane" {
			return recipe.Outputs.Offset == ""
		}
	}
	return false
}

func (p *Preview) newSide(shown **image.RGBA) *side {
	made := &side{}
	made.canvas = p.session.Graphics.NewCanvas(func(picture *image.RGBA, err error) {
		fyne.Do(func() {
			if made == p.after {
				p.late = nil
			}
			if made != p.before && made != p.after || p.flat() {
				return
			}
			if p.screen.message = p.refusal; err == nil {
				*shown = picture
			} else {
				p.failed(err, made == p.after)
			}
			p.screen.Refresh()
		})
	})
	return made
}

// failed keeps the last good picture, and takes a shader's errors to their nodes.
func (p *Preview) failed(err error, ofDraft bool) {
	p.screen.message = "No picture: " + strings.SplitN(diag.From(err)[0].Message, "\n", 2)[0]
	if byNode := nodeErrors(err); ofDraft && len(byNode) > 0 {
		p.refusal = "The shader failed to build."
		p.screen.message = p.refusal
		p.options.OnShaderErrors(byNode)
	}
}

func nodeErrors(err error) map[string]string {
	byNode := map[string]string{}
	for _, problem := range diag.From(err) {
		if _, node, ok := strings.Cut(problem.Path, ".nodes."); ok {
			byNode[node] = strings.TrimPrefix(problem.Message, "the recipe's shader failed to build: ")
		}
	}
	return byNode
}

// Show previews a draft, which may be half wired. A solo node is shown in its stead, and the selected one on request.
func (p *Preview) Show(draft *surface.Recipe, selected, solo workshop.Tap) {
	stale := draft != p.draft || solo != p.solo || selected != p.selected && p.channel.Selected() == nodeChannel
	if p.draft, p.selected, p.solo = draft, selected, solo; stale {
		p.stage()
	}
}

// OfferRetry shows Try again over a lit picture for as long as the renderer has stopped.
func (p *Preview) OfferRetry() {
	widgets.SetVisible(p.retry, p.session.State().Graphics.Status == graphics.Failed && !p.flat())
}

// Suit exchanges the ball for the cube if a recipe is made for flat faces.
func (p *Preview) Suit(recipe *surface.Recipe) {
	if p.subject.Selected() == "Sphere" && ForFlatFaces(recipe) {
		p.subject.SetSelected("Cube")
		p.stage()
	}
}

// Restage builds the pictures again, as when an image has changed.
func (p *Preview) Restage() { p.stage() }

// Close releases the pictures.
func (p *Preview) Close() {
	for _, each := range []*side{p.before, p.after} {
		if each != nil {
			each.canvas.Close()
		}
	}
	p.before, p.after, p.late = nil, nil, nil
}

func (p *Preview) toggleCompare() {
	if p.before == nil {
		p.before = p.newSide(&p.screen.before)
	} else {
		p.before.canvas.Close()
		p.before, p.screen.before = nil, nil
	}
	p.compare.SetActive(p.before != nil)
	p.stage()
	p.screen.Refresh()
}

func (p *Preview) staging(recipe *surface.Recipe) projection.Preview {
	staging := projection.Preview{
		Recipe: recipe, Shape: shapes[p.subject.Selected()], Backdrop: p.shownChannel() == presentation.Lit,
		Lighting: projection.Lighting(slices.Index(p.lighting.Options, p.lighting.Selected())),
	}
	if object := p.options.Object; object != nil {
		// The draft's own parameter values are the ones being edited, so the object's must not hide them.
		material := object.Material
		material.Parameters, staging.Material = nil, &material
	}
	if p.subject.Selected() == objectSubject {
		staging.Object = p.options.Object
	}
	return staging
}

// ofLook reports whether the draft redraws the lit picture, and so has no channels and no tile.
func (p *Preview) ofLook() bool {
	return p.options.Before != nil && p.options.Before.Kind == surface.LookKind
}

// flat reports whether the tiled view stands in for the renderer's pictures.
func (p *Preview) flat() bool { return p.subject.Selected() == tileSubject }

// shownChannel is the channel to draw. A value that is shown alone has been made the colour.
func (p *Preview) shownChannel() presentation.SurfaceChannel {
	name := p.channel.Selected()
	if p.ofLook() {
		return presentation.Lit
	}
	if p.solo != (workshop.Tap{}) || name == heightChannel || name == nodeChannel {
		return presentation.ColorChannel
	}
	return presentation.SurfaceChannel(slices.Index(channelNames, name))
}

// shown returns the recipe to draw for the draft, and a caption that says what the picture is of.
func (p *Preview) shown() (recipe *surface.Recipe, caption string) {
	tap, prefix := p.solo, "Solo: "
	switch name := p.channel.Selected(); {
	case tap != workshop.Tap{}:
	case name == heightChannel:
		return p.sampler().height(p.draft)
	case name != nodeChannel:
		return p.draft, ""
	case p.selected == workshop.Tap{}:
		return p.draft, "Select one node to see it alone."
	default:
		tap, prefix = p.selected, ""
	}
	recipe, span := p.sampler().value(tap.Recipe, tap.Node)
	return recipe, prefix + tap.Title + span
}

func (p *Preview) sampler() sampler { return sampler{Incoming(p.options.Object), p.options.Image} }

// stage builds the pictures again.
func (p *Preview) stage() {
	if p.after == nil {
		return
	}
	var recipe *surface.Recipe
	recipe, p.screen.caption = p.shown()
	p.refusal = ""
	p.compare.SetEnabled(!p.flat())
	p.OfferRetry()
	widgets.SetVisible(p.lighting, !p.flat() && p.subject.Selected() != placeSubject)
	if p.flat() {
		p.late = nil
		p.tile.bake(tileJob{recipe: surface.Complete(recipe), channel: p.shownChannel(), sampler: p.sampler()})
		p.screen.Refresh()
		return
	}
	if err := p.dress(p.after, surface.Complete(recipe)); err != nil {
		p.refusal = "Not shown: " + diag.From(err)[0].Message
		p.screen.message = p.refusal
	}
	if p.before != nil {
		before := p.options.Before
		if p.channel.Selected() == heightChannel && before != nil {
			before, _ = p.sampler().height(before)
			before = surface.Complete(before)
		}
		_ = p.dress(p.before, before) // It was admitted, or is no recipe at all.
	}
	p.screen.Refresh()
	p.draw()
}

// dress gives a side a scene with a recipe on the subject, or leaves it the one that it has.
func (p *Preview) dress(each *side, recipe *surface.Recipe) error {
	scene, err := p.staging(recipe).Scene(p.session.State().Library)
	if err != nil {
		return err
	}
	var id string
	for id = range scene.Environment().Recipes {
		break
	}
	if p.subject.Selected() == placeSubject {
		if scene, id, err = p.setting.with(scene.Environment(), id); err != nil {
			return err
		}
	}
	each.scene, each.recipe = scene, id
	return nil
}

// tiled shows a tile that has been baked, or why there is none.
func (p *Preview) tiled(note string) {
	if p.after != nil && p.flat() {
		p.screen.message = note
		p.screen.Refresh()
	}
}

func (p *Preview) view() presentation.View {
	size, scale := p.screen.Size(), p.session.Window.Canvas().Scale()
	view := presentation.View{Width: int(size.Width * scale), Height: int(size.Height * scale), Samples: 4, Channel: p.shownChannel()}
	if p.subject.Selected() == placeSubject {
		view.Camera = p.setting.camera(p.yaw, p.pitch, p.zoom, float64(size.Width/size.Height))
	} else {
		view.Camera = p.staging(nil).Camera(p.yaw, p.pitch, p.zoom*float64(min(size.Width/size.Height, 1)))
	}
	return view
}

func (p *Preview) draw() {
	if size := p.screen.Size(); size.Width < 1 || size.Height < 1 || p.flat() {
		p.screen.Refresh()
		return
	}
	for _, each := range []*side{p.after, p.before} {
		if each != nil && each.scene != nil {
			each.canvas.Show(each.scene, p.view())
			p.expectPicture()
		}
	}
}

// expectPicture says so if the picture is slow to come, as the first of its kind is on a software driver.
func (p *Preview) expectPicture() {
	const patience = 400 * time.Millisecond
	if p.late != nil {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(patience, func() {
		fyne.Do(func() {
			if p.late == timer {
				p.screen.message = "Drawing…"
				p.screen.Refresh()
			}
		})
	})
	p.late = timer
}

// moved draws from a new viewpoint, from which the marker would point at something else.
func (p *Preview) moved() {
	p.endProbe()
	p.draw()
}

func (p *Preview) probe(at fyne.Position) {
	var inputs *surface.Inputs
	switch size := p.screen.Size(); {
	case p.flat():
		inputs = new(p.sampler().onTile(p.tile.pointAt(at, size)))
	case p.after != nil && p.after.scene != nil:
		inputs = inputsAt(p.after.scene, p.after.recipe, p.view(), p.session.State().Library, float64(2*at.X/size.Width-1), float64(1-2*at.Y/size.Height))
	}
	if inputs == nil {
		p.endProbe()
		return
	}
	inputs.Time = p.session.Graphics.PresentationTime()
	p.screen.marker = &at
	p.screen.Refresh()
	p.options.OnProbe(inputs)
}

func (p *Preview) endProbe() {
	if p.screen.marker != nil {
		p.screen.marker = nil
		p.screen.Refresh()
		p.options.OnProbe(nil)
	}
}
