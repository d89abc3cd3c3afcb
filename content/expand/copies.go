package expand

import (
	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

func (in *Inputs) terrain() *world.Terrain {
	return Setting(in, "terrain", func(_ *world.World, p *world.Place) *world.Terrain { return p.Terrain })
}

func (in *Inputs) frame(id string, followGround bool) layout.Frame {
	var terrain *world.Terrain
	if followGround {
		terrain = in.terrain()
	}
	return layout.NewFrame(in.WorldMatrix(id), terrain, followGround)
}

// original returns what a scatter or a spline makes copies of, or nil if there is nothing: a prefab, a model or else
// the owner's generator. The last two take their looks and their collider from the owner.
func original(owner *world.Object, prefab string, model world.AssetPath) *world.Object {
	o := copyOf(owner)
	switch {
	case model != "":
		o.Model = model
	case prefab != "":
		o = world.NewObject("")
		o.Parent, o.Prefab = owner.ID, prefab
	case owner.Generator != nil:
		o.Generator = owner.Generator
	default:
		return nil
	}
	return o
}

// copyOf returns a child that has an object's looks and its collider.
func copyOf(owner *world.Object) *world.Object {
	o := world.NewObject("")
	o.Parent = owner.ID
	o.Material, o.CastShadow, o.ReceiveShadow, o.Detail = owner.Material, owner.CastShadow, owner.ReceiveShadow, owner.Detail
	o.Collider, o.Friction, o.Bounce, o.Layer, o.Ignores = owner.Collider, owner.Friction, owner.Bounce, owner.Layer, owner.Ignores
	if owner.Body == world.NoBody {
		o.Body = world.NoBody
	}
	return o
}

// reserveCopies reserves room for copies with all of their parts, so that they are admitted or refused together.
func (in *Inputs) reserveCopies(of *world.Object, count int) bool {
	var each world.Size
	if template := in.Template(of.Prefab); template != nil {
		each = template.Size
	}
	each.Count(of)
	if count = min(count, maxObjects+1); count == 0 {
		return true
	}
	return in.Reserve(world.Size{Objects: count * each.Objects, Instances: count * each.Instances, Lights: count * each.Lights, Recipes: each.Recipes})
}

// copySet is what a scatter or a spline made, for its next expansion to share.
type copySet struct {
	original *world.Object
	template *world.Template
	made     []madeCopy
}

type madeCopy struct {
	id       string
	root     *world.Object
	instance *world.Instance
}

// addCopies makes the parts of a result: each copy, and then its prefab's parts. Those that are as they were last
// time are shared, so that the later expanders and the projection pay only for the rest.
func (in *Inputs) addCopies(result *Result, of *world.Object, copies []layout.Copy) {
	set := &copySet{original: of, template: in.Template(of.Prefab), made: make([]madeCopy, len(copies))}
	earlier, sameTemplate := map[string]madeCopy{}, false
	if in.earlier != nil && in.earlier.copies != nil && fields.Equal(in.earlier.copies.original, of) {
		earlier, sameTemplate = make(map[string]madeCopy, len(in.earlier.copies.made)), in.earlier.copies.template == set.template
		for _, made := range in.earlier.copies.made {
			earlier[made.id] = made
		}
	}
	size := 1
	if set.template != nil && len(copies) > 0 {
		size, result.Recipes = 1+set.template.Size.Objects, set.template.Size.Recipes
	}
	result.copies, result.Parts = set, make([]*world.Object, 0, size*len(copies))
	for i, each := range copies {
		made := earlier[each.ID]
		if root := made.root; root == nil || root.Position != each.Position || root.Rotation != each.Rotation || root.Scale != each.Scale {
			root = of.Unlinked()
			root.ID, root.Position, root.Rotation, root.Scale = of.Parent+"/"+each.ID, each.Position, each.Rotation, each.Scale
			made.id, made.root = each.ID, root
		}
		if set.template != nil && (made.instance == nil || !sameTemplate) {
			made.instance = set.template.Instantiate(made.root, in.recipe, made.instance)
		}
		if set.made[i], result.Parts = made, append(result.Parts, made.root); set.template != nil {
			result.Parts = append(result.Parts, made.instance.Parts...)
		}
	}
	if set.template == nil || len(copies) == 0 {
		return
	}
	last := set.made[len(copies)-1].instance
	for _, problem := range last.Problems {
		problem.Path = ""
		result.Problems = append(result.Problems, problem)
	}
	if len(last.Parts) == 0 && last.Problems != nil {
		result.Parts = nil // The prefab was refused, so the copies would be empty.
	}
}
