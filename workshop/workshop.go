package workshop

import (
	"errors"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/workshop/internal/graphview"
	"github.com/atelier/atelier/workshop/internal/inspector"
	"github.com/atelier/atelier/workshop/internal/thumbs"
	"github.com/atelier/atelier/world/surface"
)

// Options connect a workshop to its host. Each may be left out.
type Options struct {
	// View is what an earlier workshop's View returned. One that cannot be read is ignored.
	View []byte
	// Preview is shown above the inspector.
	Preview fyne.CanvasObject
	// Incoming holds the colour, roughness and so on that the thumbnails start from.
	Incoming *surface.Inputs
	// Image returns a picture that the recipe names, or nil. It is called from other goroutines too.
	Image func(path string) *image.NRGBA
	// ChooseImage asks the user for a picture, and gives the path that the recipe should name.
	ChooseImage func(chosen func(path string))
	// ChooseTexture asks for a script that draws a picture and for its values, starting from the present path.
	ChooseTexture func(current string, chosen func(path string))

	// Groups is the groups of the recipe's place, and GroupViews what an earlier workshop's GroupViews returned.
	Groups     surface.Groups
	GroupViews []byte
	// GroupUsers names the other recipes that use one of Groups.
	GroupUsers func(group string) []string
	// Library lists groups from elsewhere, and SaveGroup adds one: a recipe of one instance, with a view.
	Library   func() []LibraryGroup
	SaveGroup func(title string, recipe *surface.Recipe, view []byte)

	// OnChange is called after each edit, each step of a drag and each change of selection.
	OnChange func()
	// OnEdit is called when there is a new Snapshot to keep.
	OnEdit func()
	// OnEscape is called when Escape is pressed and there is no gesture for it to cancel.
	OnEscape func()
	// OnSave is called when Ctrl+S is pressed.
	OnSave func()
}

// Workshop is the node canvas, with its inspector and status bar.
type Workshop struct {
	widget.BaseWidget
	options    Options
	state      *editstate.State
	view       *graphview.View
	inspector  *inspector.Inspector
	status     *statusBar
	breadcrumb *breadcrumb
	// images counts the calls of ImagesChanged.
	images     int
	thumbnails thumbs.Painter
	commands   []Command
	// reported is the graph that OnEdit was last called for.
	reported *draft.Graph
	probe    probe
}

// New opens a draft of a recipe.
func New(recipe *surface.Recipe, options Options) *Workshop {
	view, _ := draft.ParseView(options.View) // Without one, the cards are laid out afresh.
	shared, _ := draft.ParseView(options.GroupViews)
	view.Sheets = overlaid(view.Sheets, knownSheets(shared, options.Groups))
	return open(draft.New(recipe, view, options.Groups), view, options)
}

// Resume reopens the draft that Snapshot returned.
func Resume(snapshot []byte, options Options) (*Workshop, error) {
	resumed, err := draft.Resume(snapshot, options.Groups)
	if err != nil {
		return nil, err
	}
	return open(resumed, draft.View{}, options), nil
}

func open(d *draft.Draft, view draft.View, options Options) *Workshop {
	if options.Incoming == nil {
		options.Incoming = new(surface.DefaultInputs())
	}
	w := &Workshop{options: options, state: editstate.New(d), reported: d.Applied()}
	w.ExtendBaseWidget(w)
	w.commands = w.listCommands()
	w.status = newStatusBar(w)
	w.view = graphview.New(w.state, w.canvasHooks())
	w.inspector = inspector.New(w.state, w.inspectorHooks())
	w.breadcrumb = newBreadcrumb(w)
	w.thumbnails = thumbs.Painter{Post: fyne.Do, Done: w.view.SetThumbnails, Image: options.Image}
	w.state.OnChange, w.state.OnMessage = w.changed, w.status.say
	if view.Zoom > 0 {
		w.view.LookAt(view.Centre, view.Zoom)
		w.breadcrumb.cameras[""] = camera{view.Centre, view.Zoom}
	}
	w.breadcrumb.sync()
	w.status.sync()
	return w
}

func (w *Workshop) changed() {
	w.evaluateProbe()
	w.view.Sync()
	w.breadcrumb.sync()
	w.inspector.Sync()
	w.status.sync()
	w.paintThumbnails()
	call(w.options.OnChange)
	if applied := w.state.Draft().Applied(); applied != w.reported {
		w.reported = applied
		call(w.options.OnEdit)
	}
}

func call(callback func()) {
	if callback != nil {
		callback()
	}
}

func (w *Workshop) paintThumbnails() {
	if !w.view.Size().IsZero() {
		w.thumbnails.Paint(thumbs.Job{Graph: w.state.Draft().Flat(), Images: w.images, Incoming: *w.options.Incoming, Density: w.view.ThumbnailDensity()})
	}
}

// ImagesChanged draws the thumbnails again, as when a texture script has finished.
func (w *Workshop) ImagesChanged() {
	w.images++
	w.paintThumbnails()
}

// Recipe returns the whole draft, whichever group is open, as it is on show, which may be half wired; surface.Complete makes it fit to
// preview. It must not be changed, and is the same pointer for as long as only cards move.
func (w *Workshop) Recipe() *surface.Recipe { return w.state.Draft().Root().Recipe }

// Selected returns the ID of the selected node, or "" unless there is exactly one.
func (w *Workshop) Selected() string {
	if selection := w.state.Selection(); len(selection) == 1 {
		node, _ := w.state.Graph().Node(selection[0])
		return node.ID
	}
	return ""
}

// Tap is one node's value, for a preview to show alone. The zero Tap is none.
type Tap struct {
	// Title is what the user calls the node.
	Title string
	// Recipe holds the node, whose result a wire spells as Node. It may be half wired, and must not be changed.
	Recipe *surface.Recipe
	Node   string
}

// SelectedTap returns the value of the selected node, if there is exactly one.
func (w *Workshop) SelectedTap() Tap { return w.tap(w.Selected()) }

// SoloTap returns the value of the node that the user has asked to see alone, whatever is selected.
func (w *Workshop) SoloTap() Tap { return w.tap(w.state.Solo()) }

func (w *Workshop) tap(source string) Tap {
	if source == "" {
		return Tap{}
	}
	flat := w.state.Draft().Flat()
	return Tap{Title: source, Recipe: flat.Recipe, Node: flat.Wire(source)}
}

// Changed reports whether the draft differs from the recipe that it began with.
func (w *Workshop) Changed() bool { return w.state.Draft().Changed() }

// Renames returns the new name of each parameter that the draft has renamed, by its old name. A host gives them to
// edit.RenameParameters, so that objects keep their values.
func (w *Workshop) Renames() map[string]string { return w.state.Draft().Renames() }

// Finish returns the draft as an admitted recipe. If it is not one, Finish shows the user why. Nodes that feed no
// output are left out, whatever their faults, and View keeps them.
func (w *Workshop) Finish() (*surface.Recipe, error) {
	w.Focus()
	w.view.Cancel()
	recipe := w.state.Draft().Stored()
	err := surface.Validate(recipe).Err()
	if err == nil {
		return recipe.Canonical(), nil
	}
	if fault, found := w.state.RevealFault(); found {
		w.reveal(fault.Card)
		w.state.Refuse(errors.New("Repair this first. " + fault.Text))
	} else {
		w.state.Refuse(err)
	}
	return nil, err
}

// StartFrom replaces the whole draft with a recipe, as one step that can be undone.
func (w *Workshop) StartFrom(recipe *surface.Recipe) { w.StartFromView(recipe, nil) }

// StartFromView is StartFrom with the cards laid out as in a view, which may be nil.
func (w *Workshop) StartFromView(recipe *surface.Recipe, view []byte) {
	if isLook := w.Recipe().Kind == surface.LookKind; isLook != (recipe.Kind == surface.LookKind) {
		w.state.Refuse(errors.New("a look and a surface cannot start from each other"))
		return
	}
	parsed, _ := draft.ParseView(view)
	w.state.Open(nil)
	w.state.Create(func(g *draft.Graph) ([]string, error) {
		g.StartFrom(recipe, parsed)
		return nil, nil
	})
	w.view.Fit(w.state.Graph().Items())
}

// Snapshot returns the draft as versioned JSON for Resume, without its undo history.
func (w *Workshop) Snapshot() ([]byte, error) { return w.state.Draft().Snapshot() }

// View returns the places of the cards, the frames, the notes, the unused nodes and the zoom, as versioned JSON.
func (w *Workshop) View() ([]byte, error) {
	view, looking := w.state.Draft().View(), w.breadcrumb.camera("")
	view.Centre, view.Zoom = looking.centre, looking.zoom
	return view.Marshal()
}

// ShowShaderErrors puts a shader compiler's complaints on their nodes, until the recipe next changes.
func (w *Workshop) ShowShaderErrors(byNode map[string]string) {
	w.view.Redescribe()
	w.state.SetFaults(byNode)
}

// Focus gives the keyboard to the canvas, which commits any text being typed.
func (w *Workshop) Focus() {
	if widgets.CanvasOf(w.view) == nil {
		widgets.Adopt()
	}
	if on := widgets.CanvasOf(w.view); on != nil {
		on.Focus(w.view)
	}
}

func (w *Workshop) reveal(card string) {
	if card == "" {
		w.state.Select()
		return
	}
	w.state.Select(card)
	w.view.Reveal(card)
}

// CreateRenderer implements fyne.Widget.
func (w *Workshop) CreateRenderer() fyne.WidgetRenderer {
	var side fyne.CanvasObject = w.inspector.Panel
	if w.options.Preview != nil {
		stacked := container.NewVSplit(w.options.Preview, side)
		stacked.Offset = 0.48
		side = stacked
	}
	body := container.NewHSplit(w.breadcrumb.frame, side)
	body.Offset = 0.73
	back := canvas.NewRectangle(theme.Color(theme.ColorNameBackground))
	return widget.NewSimpleRenderer(container.NewStack(back, container.NewBorder(nil, w.status.bar, nil, nil, body)))
}
