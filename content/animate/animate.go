// Package animate says how an object or the traveler is animated. Projection, the simulation and the editor all ask it, so they agree.
package animate

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/character"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/splitmix"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// Animator is a model, and the way that one object plays it.
type Animator struct {
	rig.Loaded
	// Name is what rig.Load was given.
	Name string
	// Fit places the model within its object, or about the traveler's feet.
	Fit mgl64.Mat4
	// Walks marks the traveler or an NPC, which plays its Gaits.
	Walks bool
	Gaits rig.Gaits
	// Settings is never nil.
	Settings *world.Animation

	// stagger is the share of a clip by which this object is ahead.
	stagger float64
}

var plain = world.Animation{Speed: 1}

func load(model world.AssetPath, settings *world.Animation, walks bool, models rig.Models) (a Animator, err error) {
	a = Animator{Fit: mgl64.Ident4(), Walks: walks, Settings: cmp.Or(settings, &plain)}
	files := a.Settings.Files
	for a.Name = rig.Name(model, files); len(a.Name) > presentation.MaxPathBytes; a.Name = rig.Name(model, files) {
		files = files[:len(files)-1]
	}
	if a.Loaded, err = rig.Load(models, a.Name); err != nil {
		return a, err
	}
	a.Gaits = rig.Gaits{-1, -1, -1, -1, -1, -1}
	chosen := [len(a.Gaits)]string{rig.Idle: a.Settings.Clip}
	if walks {
		a.Gaits, chosen = a.Found(), a.Settings.Gaits()
		chosen[rig.Idle] = cmp.Or(a.Settings.Idle, a.Settings.Clip)
	}
	for gait, name := range chosen {
		if name != "" {
			a.Gaits[gait] = a.Clip(name)
		}
	}
	return a, nil
}

// Object returns the animator of an object, unless its model does not load. An NPC with none has the one that expansion gives it.
func Object(o *world.Object, models rig.Models) (Animator, error) {
	model := o.Model
	if o.NPC != nil && !o.Drawn() {
		model = world.VillagerModel
	}
	a, err := load(model, o.Animation, o.NPC != nil, models)
	if err != nil {
		return a, err
	}
	if a.Walks || a.Settings.Stagger {
		seed := fnv.New64a()
		seed.Write([]byte(o.ID))
		a.stagger = splitmix.Share(seed.Sum64(), 1)
	}
	if a.Walks {
		scale := 1.0
		if a.BuiltIn {
			scale = o.NPC.Height / character.Height
		}
		a.Fit = rig.Facing(a.Settings.Turn, scale)
	}
	return a, nil
}

// Traveler returns the traveler's animator. If its model does not load, that is the error, and the built-in one stands in.
func Traveler(t *world.Traveler, models rig.Models) (Animator, error) {
	a, err := load(cmp.Or(t.Model, world.TravelerModel), t.Animation, true, models)
	if err == nil && len(a.Parts) == 0 {
		err = fmt.Errorf("%s has nothing to draw", t.Model)
	}
	if err != nil {
		a, _ = load(world.TravelerModel, nil, true, nil) // It is built in.
	}
	a.Fit = a.Standing(t.Height, a.Settings.Turn)
	return a, err
}

// Locomotion returns the rig with its gaits.
func (a *Animator) Locomotion() rig.Locomotion { return rig.Locomotion{Rig: a.Rig, Gaits: a.Gaits} }

// Root says what becomes of root motion: the simulation moves a character, and so its clips must not.
func (a *Animator) Root() mesh.RootMotion {
	if a.Walks {
		return mesh.InPlace
	}
	return mesh.AsMade
}

// Base returns the layers below any mixer, at some seconds of the place's clock. There are none for a model that only rests.
func (a *Animator) Base(gait rig.Gait, seconds float64) []mesh.ClipLayer {
	idle := a.Gaits[rig.Idle]
	seconds = seconds*a.Settings.Speed + a.stagger*a.Duration(idle)
	switch {
	case a.Walks && len(a.Clips) > 0:
		gait.Cycles += a.stagger
		return a.Locomotion().Layers(gait, seconds)
	case a.Has(idle):
		return []mesh.ClipLayer{{Clip: idle, Time: seconds, Weight: 1, Loop: true}}
	}
	return nil
}

// Solo returns the layers that show one clip by itself.
func (a *Animator) Solo(clip string, seconds float64) []mesh.ClipLayer {
	return []mesh.ClipLayer{{Clip: a.Clip(clip), Time: seconds, Weight: 1, Loop: true, Root: a.Root()}}
}

// Bone returns a bone's rigid frame under some layers, in an object that a matrix places.
func (a *Animator) Bone(matrix mgl64.Mat4, bone int, layers []mesh.ClipLayer) mgl64.Mat4 {
	return rig.Frame(matrix.Mul4(a.Fit).Mul4(a.Matrices(layers)[bone]))
}

// Carried returns how a bone has moved what hangs from it, since the pose that is shown while editing.
func (a *Animator) Carried(matrix mgl64.Mat4, bone int, layers []mesh.ClipLayer) mgl64.Mat4 {
	return a.Bone(matrix, bone, layers).Mul4(rig.Unframe(a.Bone(matrix, bone, a.Base(rig.Gait{}, 0))))
}

var gaitFields = [...]string{"idle", "walk", "run", "jump", "fall", "sit"}

// Problems has paths within the object, or the traveler. A cause is one problem, whatever follows from it.
func (a *Animator) Problems() (problems diag.Problems) {
	model, names := rig.ModelOf(a.Name), a.ClipNames
	for i, file := range a.Settings.Files {
		if err := a.Unused[string(file)]; err != nil && !slices.Contains(a.Settings.Files[:i], file) {
			problems.Warnf(fmt.Sprint("animation.files.", i), "%s gives %s no clips: %v", file, model, err)
		}
	}
	if a.Name != rig.Name(world.AssetPath(model), a.Settings.Files) {
		problems.Warnf("animation.files", "the last clip files are left out: their paths take more than %d bytes", presentation.MaxPathBytes)
	}
	switch {
	case problems != nil:
		return problems
	case a.Walks && len(a.Clips) == 0 && a.Joints() > 0:
		problems.Warnf("model", "%s has a rig but no clips, so it keeps its rest pose: export it with its actions, or add clip files", model)
		return problems
	}
	check := func(path, clip string) {
		if clip != "" && a.Clip(clip) < 0 {
			problems = append(problems, diag.Problem{
				Path: "animation." + path, Message: fmt.Sprintf("%s has no clip %q", model, clip), Suggestion: diag.Suggest(clip, names()), Warning: true,
			})
		}
	}
	check("clip", a.Settings.Clip)
	for gait, clip := range a.Settings.Gaits() {
		check(gaitFields[gait], clip)
	}
	for i, event := range a.Settings.Events {
		check(fmt.Sprint("events.", i, ".clip"), event.Clip)
	}
	if problems == nil && a.Walks && len(a.Clips) > 0 && slices.Max(a.Gaits[:]) < 0 {
		problems.Warnf("animation", "no clip of %s is named for idling, walking or running, so it keeps its rest pose: choose them under Animation", model)
	}
	return problems
}

// BoneProblems says why an attachment cannot follow its bone, in a place whose objects find returns.
func BoneProblems(o *world.Object, traveler *world.Traveler, find func(id string) *world.Object, models rig.Models) diag.Problems {
	if o.Attachment == nil {
		return nil
	}
	a, found := Holder(o, traveler, find, models)
	problem := diag.Problem{Path: "attachment.bone", Warning: true}
	switch {
	case !found:
		problem.Message = "there is no bone to follow: what it hangs from has no model"
	case a.Rig.Bone(o.Attachment.Bone) < 0:
		problem.Message = fmt.Sprintf("%s has no bone %q", rig.ModelOf(a.Name), o.Attachment.Bone)
		problem.Suggestion = diag.Suggest(o.Attachment.Bone, a.BoneNames())
	default:
		return nil
	}
	return diag.Problems{problem}
}

// Holder returns the animator whose bone an attached object names.
func Holder(o *world.Object, traveler *world.Traveler, find func(id string) *world.Object, models rig.Models) (a Animator, found bool) {
	if o.Attachment.Traveler {
		a, _ = Traveler(traveler, models) // The stand-in holds it.
		return a, true
	}
	holder := find(cmp.Or(o.Attachment.Holder, o.Parent))
	if holder == nil || holder.Model == "" && (holder.NPC == nil || holder.Drawn()) {
		return a, false
	}
	a, err := Object(holder, models)
	return a, err == nil
}
