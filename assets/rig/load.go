package rig

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/character"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

// Models finds a world's models, each with the hash of its content.
type Models interface {
	Model(path string) (*mesh.Model, string, error)
}

// separator parts the files of a name. No path holds one.
const separator = "\x00"

// Name returns the name that Load takes for a model with the clips of other files. With none, it is the model's path.
func Name(model world.AssetPath, clips []world.AssetPath) string {
	name := string(model)
	for _, file := range clips {
		if file != "" {
			name += separator + string(file)
		}
	}
	return name
}

// ModelOf returns the path of the model in a name.
func ModelOf(name string) string {
	model, _, _ := strings.Cut(name, separator)
	return model
}

// Loaded is a rig, with the clips that it has borrowed.
type Loaded struct {
	*Rig
	Hash    string
	BuiltIn bool
	// Unused says, by path, why files gave it no clips.
	Unused map[string]error
}

// Load returns the rig of a name. Models may be nil, which leaves the built-in characters.
func Load(models Models, name string) (Loaded, error) {
	file, others, borrows := strings.Cut(name, separator)
	model, hash, err := find(models, file)
	if err != nil {
		return Loaded{}, err
	}
	own := Loaded{Rig: Of(model), Hash: hash, BuiltIn: world.AssetPath(file).IsCharacter()}
	if !borrows {
		return own, nil
	}
	var lenders []lender
	for other := range strings.SplitSeq(others, separator) {
		l, sum := lender{path: other}, ""
		l.model, sum, l.err = find(models, other)
		lenders, hash = append(lenders, l), hash+separator+other+separator+sum
	}
	own.mutex.Lock()
	defer own.mutex.Unlock()
	if own.borrowed[others].key != hash {
		made := own.borrow(lenders)
		made.Hash, made.BuiltIn = fmt.Sprintf("%x", sha256.Sum256([]byte(hash))), own.BuiltIn
		own.borrowed[others] = borrowing{made, hash}
	}
	return own.borrowed[others].Loaded, nil
}

// Facing returns the matrix that scales a model, and turns it from glTF's +Z, and some more degrees, to a character's −Z.
func Facing(turn, scale float64) mgl64.Mat4 {
	return mgl64.HomogRotate3DY(mgl64.DegToRad(turn)).Mul4(mgl64.Scale3D(-scale, scale, -scale))
}

// Standing is Facing for a model that is to stand on the origin, some metres tall.
func (l Loaded) Standing(height, turn float64) mgl64.Mat4 {
	if l.BuiltIn {
		return Facing(turn, height/character.Height)
	}
	box := l.Box()
	return Facing(turn, height/max(box.Size()[1], box.Size().Len()/100, 1e-6)).Mul4(mgl64.Translate3D(0, -box.Min[1], 0))
}

// BuiltInJoints is what the built-in traveler takes of a budget's skin matrices.
func BuiltInJoints() int {
	model, _, _ := character.Model(character.Traveler)
	return Of(model).Joints()
}

func find(models Models, file string) (*mesh.Model, string, error) {
	if model, hash, builtIn := character.Model(file); builtIn {
		return model, hash, nil
	}
	if models == nil {
		return nil, "", fmt.Errorf("%s: %w", file, fs.ErrNotExist)
	}
	model, hash, err := models.Model(file)
	if err == nil && model == nil {
		err = fmt.Errorf("%s: %w", file, fs.ErrNotExist)
	}
	return model, hash, err
}

type lender struct {
	path  string
	model *mesh.Model
	err   error
}

// borrowing is a rig with borrowed clips, and the hashes of the files that it was made from.
type borrowing struct {
	Loaded
	key string
}

// unnamed matches what exporters call a clip that nobody named.
var unnamed = regexp.MustCompile(`(?i)mixamo|^(.*\|)?(take|(armature)?action|animation|clip|scene|layer)?[ _.]?\d*$`)

func (r *Rig) borrow(lenders []lender) Loaded {
	model, unused := r.Model, map[string]error{}
	model.Clips = slices.Clone(model.Clips)
	for _, l := range lenders {
		var clips []mesh.Clip
		if l.err == nil {
			clips, l.err = r.retarget(Of(l.model))
		}
		if l.err != nil {
			unused[l.path] = l.err
		}
		for _, clip := range clips {
			if stem := strings.TrimSuffix(path.Base(l.path), path.Ext(l.path)); unnamed.MatchString(clip.Name) && len(clips) == 1 {
				clip.Name = stem
			} else if unnamed.MatchString(clip.Name) {
				clip.Name = stem + " " + clip.Name
			}
			// A later clip replaces an earlier one of its name.
			model.Clips = append(slices.DeleteFunc(model.Clips, func(old mesh.Clip) bool { return old.Name == clip.Name }), clip)
		}
	}
	return Loaded{Rig: newRig(&model), Unused: unused}
}
