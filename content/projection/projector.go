// Package projection turns a place, and in play the simulation's state, into a scene to draw.
// One incremental projector serves editing and play, so the two cannot look different.
package projection

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// Library finds a world's files. It is expected to remember what it finds, and what it does not.
type Library interface {
	Model(path string) (model *mesh.Model, hash string, err error)
	Image(path string) (*mesh.Image, error)
}

// Input is all that a scene depends on.
type Input struct {
	World *world.World
	// Place is the start place when empty. In play, the state's place is shown instead.
	Place string
	// State is nil while editing.
	State *state.State
	// Time is the seconds at which routes and clips are shown while editing.
	Time    float64
	Preview ClipPreview
	// ShowHidden includes the objects hidden in the editor, as play always does.
	ShowHidden bool
}

// mode is the part of the input whose change makes the projector start again.
type mode struct {
	place               string
	budget              world.Budget
	playing, showHidden bool
}

// Projector keeps a scene in step with its input. It is not safe for concurrent use.
type Projector struct {
	assets    Library
	expansion *expand.Cache

	mode     mode
	place    *world.Place
	seconds  float64
	live     []state.Object
	poses    []state.Pose
	preview  ClipPreview
	measures *world.Traveler
	scene    *presentation.Scene

	// drawn holds the IDs of each object's records, and used what they all take of the limits.
	drawn map[string][]string
	used  presentation.Limits
	// reserved is what the travelers take.
	reserved presentation.Limits
	// heavyFigure says that their own model would have taken too much.
	heavyFigure bool
	// routes and clips are the objects whose look depends on the time.
	routes, clips map[string]bool
	// animated is the characters, and the objects that have an animation or an attachment.
	animated map[string]bool
	// pictured is the objects that have an image.
	pictured map[string]bool
	// builtUses counts the records of each built mesh, and builtBytes is the size of those meshes.
	builtUses  map[*mesh.Hashed]int
	builtBytes int
	// overBudget is the objects that the budget had no room for.
	overBudget map[string]bool
	lighting   modelLighting
	forgotten  []string
	// textureVersion is that of the drawn images in the scene.
	textureVersion int
	problems       drawProblems
}

// New returns a projector. Without a library, every file counts as missing.
func New(assets Library) *Projector {
	if assets == nil {
		assets = noFiles{}
	}
	return &Projector{assets: assets, expansion: expand.New()}
}

// Place returns the effective place of the last scene, or nil if that could not be made.
func (p *Projector) Place() *world.Place { return p.place }

// Effective returns the object of the effective place that a record of the last scene draws.
func (p *Projector) Effective(record *presentation.Object) *world.Object {
	return p.place.Objects.Get(ObjectID(record))
}

// ObjectID returns the ID of the effective object that a record draws.
func ObjectID(record *presentation.Object) string {
	id, _, _ := strings.Cut(record.ID, partSeparator)
	return id
}

// PartID returns the ID of the record that draws one part of an object's model.
func PartID(object string, part int) string { return object + partSeparator + strconv.Itoa(part) }

// Requests returns what the generators of all of a world's places ask for.
func (p *Projector) Requests(w *world.World) expand.Requests {
	return p.expansion.Using(product.Of(p.assets)).Requests(w)
}

// Forget makes the next projection look at a file again.
func (p *Projector) Forget(path string) { p.forgotten = append(p.forgotten, path) }

// Project returns the scene for the input: the same one as last time if nothing in it changed.
// It costs what changed since then.
func (p *Projector) Project(in Input) (*presentation.Scene, error) {
	place, err := in.shownPlace()
	if err != nil {
		return nil, err
	}
	playing := in.State != nil
	if now := (mode{place.ID, place.Budget, playing, in.ShowHidden || playing}); now != p.mode || p.place == nil {
		p.restart(now)
	}
	if drawn, has := p.assets.(interface{ TextureVersion() int }); has && drawn.TextureVersion() != p.textureVersion {
		// Forgetting any name has every image looked at again.
		p.textureVersion = drawn.TextureVersion()
		p.Forget("?")
	}
	work := pass{Projector: p, given: place, placements: map[string]placement{}}
	place, p.problems.expansion = p.expansion.Using(product.Of(p.assets)).Place(in.World, place)
	patch := work.run(place, in)
	if p.scene, err = p.scene.Apply(patch); err != nil {
		p.place = nil
		return nil, fmt.Errorf("place %q cannot be drawn: %w", place.ID, err)
	}
	return p.scene, nil
}

func (in Input) shownPlace() (*world.Place, error) {
	id := in.Place
	if in.State != nil {
		id = in.State.Place
	}
	place := in.World.Place(id)
	if id == "" {
		place = in.World.StartPlace()
	}
	if place == nil {
		return nil, fmt.Errorf("the world has no place %q", id)
	}
	return place, nil
}

func (p *Projector) restart(now mode) {
	*p = Projector{
		assets: p.assets, expansion: p.expansion, mode: now, drawn: map[string][]string{},
		routes: map[string]bool{}, clips: map[string]bool{}, overBudget: map[string]bool{},
		pictured: map[string]bool{}, animated: map[string]bool{}, builtUses: map[*mesh.Hashed]int{},
		lighting: modelLighting{lamps: map[string]int{}, short: map[string]bool{}},
		problems: drawProblems{objects: map[string]string{}, pictures: map[string]missingFile{}, models: map[string]missingFile{}},
	}
}
