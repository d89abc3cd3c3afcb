// Package preview is the workshop's lit picture of a draft, which can be orbited, compared and probed.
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
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

const (
	objectSubject = "Object"
	nodeChannel   = "Selected node"
)

var (
	shapes = map[string]world.Shape{"Sphere": world.Sphere, "Cube": world.Box, "Plane": world.Plane, "Cylinder": world.Cylinder}
	// channelNames follows the order of presentation.SurfaceChannel.
	channelNames = []string{"Lit", "Colour", "Roughness", "Metalness", "Emission", "Normal", "Alpha", nodeChannel}
)

// Options say what is previewed, and who hears of what.
type Options struct {
	// Object is the one that the recipe is for, or nil.
	Object *world.Object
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
	compare                    *widgets.ToolButton
	yaw, pitch, zoom           float64

	draft *surface.Recipe
	node  string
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
}

// New returns a preview that is blank until Show. Close it when done.
func New(s *session.Session, options Options) *Preview {
	p := &Preview{session: s, options: options, zoom: 1}
	p.screen = newScreen(p)
	subjects := []string{"Sphere", "Cube", "Plane", "Cylinder"}
	if options.Object != nil && options.Object.Drawn() {
		subjects = append(subjects, objectSubject)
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
		p.endProbe()
		p.stage()
	})
	if options.Object != nil && options.Object.Model != "" {
		p.subject.SetSelected(objectSubject)
	} else if options.Before != nil && ForFlatFaces(options.Before) {
		p.subject.SetSelected("Cube")
	}
	p.lighting, p.channel = choice(lightings, p.stage), choice(channelNames, p.stage)
	p.compare = widgets.NewButton(nil, "A|B", p.toggleCompare).With(widgets.Flat)
	p.compare.SetTip("Compare with the surface before these edits")
	bar := container.NewBorder(nil, nil, nil, p.compare, container.NewGridWithColumns(3, p.subject, p.lighting, p.channel))
	p.Content = widgets.Frame(nil, p.screen, widgets.Inset(4, 6, bar))
	p.after = p.newSide(&p.screen.after)
	return p
}

// ForFlatFaces guesses whether a recipe's pattern is made for a cube rather than a ball.
func ForFlatFaces(recipe *surface.Recipe) bool {
	return recipe.Outputs.Offset == "" && slices.ContainsFunc(recipe.Nodes, func(n surface.Node) bool {
		return n.Op == "brick" || n.Op == "checker" || n.Source == "localNormal"
	})
}

func (p *Preview) newSide(shown **image.RGBA) *side {
	made := &side{}
	made.canvas = p.session.Graphics.NewCanvas(func(picture *image.RGBA, err error) {
		fyne.Do(func() {
			if made != p.before && made != p.after {
				return
			}
			if made == p.after {
				p.late = nil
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

// Show previews a draft, which may be half wired. Node is the one that is selected, or "".
func (p *Preview) Show(draft *surface.Recipe, node string) {
	stale := draft != p.draft || node != p.node && p.channel.Selected() == nodeChannel
	if p.draft, p.node = draft, node; stale {
		p.stage()
	}
}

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
		Recipe: recipe, Shape: shapes[p.subject.Selected()], Backdrop: p.channel.Selected() == channelNames[presentation.Lit],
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

// stage builds the scenes again.
func (p *Preview) stage() {
	if p.after == nil {
		return
	}
	draft, assets := p.draft, p.session.State().Library
	p.refusal = ""
	if p.channel.Selected() == nodeChannel {
		if p.refusal = "Select one node to see it alone."; p.node != "" {
			draft, p.refusal = isolated(draft, p.node), ""
		}
	}
	if scene, err := p.staging(surface.Complete(draft)).Scene(assets); err == nil {
		p.after.scene = scene
	} else {
		p.refusal = "Not shown: " + diag.From(err)[0].Message
		p.screen.message = p.refusal
		p.screen.Refresh()
	}
	if p.before != nil {
		p.before.scene, _ = p.staging(p.options.Before).Scene(assets) // It was admitted, or is no recipe at all.
	}
	p.draw()
}

func (p *Preview) view() presentation.View {
	size, scale := p.screen.Size(), p.session.Window.Canvas().Scale()
	view := presentation.View{Width: int(size.Width * scale), Height: int(size.Height * scale), Samples: 4, Channel: presentation.ColorChannel}
	view.Camera = p.staging(nil).Camera(p.yaw, p.pitch, p.zoom*float64(min(size.Width/size.Height, 1)))
	if name := p.channel.Selected(); name != nodeChannel {
		view.Channel = presentation.SurfaceChannel(slices.Index(channelNames, name))
	}
	return view
}

func (p *Preview) draw() {
	if size := p.screen.Size(); size.Width < 1 || size.Height < 1 {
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
	if p.after == nil || p.after.scene == nil {
		return
	}
	size := p.screen.Size()
	inputs := inputsAt(p.after.scene, p.view(), p.session.State().Library, float64(2*at.X/size.Width-1), float64(1-2*at.Y/size.Height))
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
