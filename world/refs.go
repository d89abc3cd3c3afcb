package world

import (
	"iter"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// RefKind is what a string names. A field's "ref" tag gives it.
type RefKind string

// The kinds of reference.
const (
	// ParentRef is an object's parent, and ObjectRef any other object of the same place.
	ParentRef RefKind = "parent"
	ObjectRef RefKind = "object"
	// PickupRef is a pickup in any place.
	PickupRef RefKind = "pickup"
	PlaceRef  RefKind = "place"
	RecipeRef RefKind = "recipe"
	PrefabRef RefKind = "prefab"
	// FlagRef reads a story flag, and SetsFlagRef sets one.
	FlagRef     RefKind = "flag"
	SetsFlagRef RefKind = "setsFlag"
	// PartRef, ClipRef and ModelVariantRef are names within the object's model.
	PartRef         RefKind = "part"
	ClipRef         RefKind = "clip"
	ModelVariantRef RefKind = "modelVariant"
	// BoneRef is a bone of the model that the object is attached to.
	BoneRef RefKind = "bone"
	// The rest are files, and are listed in assetKinds.
	ModelRef  RefKind = "model"
	ImageRef  RefKind = "image"
	SkyRef    RefKind = "sky"
	ScriptRef RefKind = "script"
	SoundRef  RefKind = "sound"
)

// assetKinds gives the extensions of each kind of file that a world can name.
var assetKinds = map[RefKind][]string{
	ModelRef:  {".glb", ".gltf"},
	ImageRef:  {".png", ".jpg", ".jpeg", ".webp"},
	SkyRef:    {".hdr"},
	ScriptRef: {".ts", ".js", ".mts", ".mjs"},
	SoundRef:  {".wav", ".ogg", ".oga", ".mp3"},
}

// Extensions lists the file extensions of a kind of asset, in lower case.
func (k RefKind) Extensions() []string { return slices.Clone(assetKinds[k]) }

// IsAsset reports whether the kind names a file in the world's folder.
func (k RefKind) IsAsset() bool { return assetKinds[k] != nil }

// IsObject reports whether the kind names an object, or a part of an instance, other than as a parent.
func (k RefKind) IsObject() bool { return k == ObjectRef || k == PickupRef }

// AssetKindOf returns the kind of asset that a file's name suggests, or "".
func AssetKindOf(name string) RefKind {
	for kind, extensions := range assetKinds {
		if slices.Contains(extensions, strings.ToLower(path.Ext(name))) {
			return kind
		}
	}
	return ""
}

// Ref is one field that names something. Name reads it, Path says where it is, and Set changes it in place,
// which is only for a copy that nothing else shares.
type Ref struct{ fields.Ref }

// Kind returns what the field names.
func (r Ref) Kind() RefKind { return RefKind(r.Field.Ref) }

// Is reports whether the field names a certain thing.
func (r Ref) Is(kind RefKind, name string) bool { return r.Kind() == kind && r.Name() == name }

// Parameters returns the values that stand beside a reference to a recipe.
func (r Ref) Parameters() (values map[string]surface.Value) {
	if sibling := r.Sibling("parameters"); sibling.IsValid() {
		values, _ = reflect.TypeAssert[map[string]surface.Value](sibling)
	}
	return values
}

var (
	worldLayout  = fields.LayoutOf(reflect.TypeFor[*World]())
	placeLayout  = fields.LayoutOf(reflect.TypeFor[*Place]())
	objectLayout = fields.LayoutOf(reflect.TypeFor[*Object]())
)

func refsOf(layout *fields.Layout, pointer any) iter.Seq[Ref] {
	return func(yield func(Ref) bool) { visitRefs(layout, pointer, yield) }
}

func visitRefs(layout *fields.Layout, pointer any, yield func(Ref) bool) {
	layout.VisitRefs(pointer, func(ref fields.Ref) bool { return yield(Ref{ref}) })
}

// Refs visits every reference that the object has a field for, empty or not.
func (o *Object) Refs() iter.Seq[Ref] { return refsOf(objectLayout, o) }

// Refs visits the references of the place's settings, and not those of its objects.
func (p *Place) Refs() iter.Seq[Ref] { return refsOf(placeLayout, p.Settings()) }

// Refs visits the references of the world's settings, and not those of its places.
func (w *World) Refs() iter.Seq[Ref] { return refsOf(worldLayout, w.Settings()) }

// DropRefs empties the references that drop chooses, in an object that nothing else shares. Where one is
// required, the component or list item that holds it is removed. drop may also Set those that it keeps.
func (o *Object) DropRefs(drop func(Ref) bool) {
	objectLayout.DropRefs(o, func(ref fields.Ref) bool { return drop(Ref{ref}) })
}

// Settings returns a shallow copy of the world without its prefabs and places.
func (w *World) Settings() *World {
	settings := *w
	settings.Prefabs, settings.Places = nil, nil
	return &settings
}

// Settings returns a shallow copy of the place without its objects and recipes, and nil for nil.
func (p *Place) Settings() *Place {
	if p == nil {
		return nil
	}
	settings := *p
	settings.Objects, settings.SurfaceGraphs = Objects{}, nil
	return &settings
}

// Resolves reports whether what a reference made in the place names is there. Flags, files and names
// within a model are not the document's to know, and always resolve.
func (w *World) Resolves(p *Place, ref Ref) bool {
	name := ref.Name()
	if name == "" && !ref.Field.Required {
		return true
	}
	switch ref.Kind() {
	case ParentRef:
		return p.Objects.Get(name) != nil
	case ObjectRef:
		return w.holds(p.Objects, name)
	case PickupRef:
		return w.pickupIn(p, name) != nil || w.Pickup(name) != nil
	case PrefabRef:
		return w.Prefabs[name] != nil
	case PlaceRef:
		return w.Place(name) != nil
	case RecipeRef:
		_, listed := p.SurfaceGraphs[name]
		return listed
	default:
		return true
	}
}

// Components lists an object's optional structs, such as its light and its door, in the order of a file.
func Components() []fields.Field {
	return slices.DeleteFunc(slices.Clone(objectLayout.Elem.Fields), func(f fields.Field) bool { return !isComponent(&f) })
}

func isComponent(f *fields.Field) bool {
	return f.Type.Kind() == reflect.Pointer && f.Type.Elem().Kind() == reflect.Struct
}

// Components lists the names of the components that the object has.
func (o *Object) Components() (names []string) {
	for i := range objectLayout.Elem.Fields {
		if f := &objectLayout.Elem.Fields[i]; isComponent(f) && !f.In(reflect.ValueOf(o).Elem()).IsNil() {
			names = append(names, f.Name)
		}
	}
	return names
}
