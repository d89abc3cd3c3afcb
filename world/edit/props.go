package edit

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/world"
)

// RenameProp moves the values of a script's prop to another prop, on every object, part and override. Where there are
// none, it returns the world that it was given.
func RenameProp(script, from, to string) Op {
	return func(w *world.World) (*world.World, error) {
		uses := func(o *world.Object) bool { return o != nil && o.Script != nil && string(o.Script.File) == script }
		return inHolders(w, func(p *world.Place) (changed bool) {
			before := *p
			for o := range before.Objects.All() {
				var parts []string
				for key, override := range o.Overrides {
					if override.Values.Script.Gives(from) && uses(w.Find(&before, o.ID+"/"+key)) {
						parts = append(parts, key)
					}
				}
				generated := false
				for _, g := range o.Generators() {
					generated = generated || g.Use().Gives(from) && string(g.File) == script
				}
				if own := uses(o) && o.Script.Gives(from); own || generated || len(parts) > 0 {
					rewrite(p, o, func(o *world.Object) { moveValues(o, own, parts, script, from, to) })
					changed = true
				}
			}
			return renameTextureProp(p, script, from, to) || changed
		}), nil
	}
}

func moveValues(o *world.Object, own bool, parts []string, script, from, to string) {
	for _, g := range o.Generators() {
		if use := g.Use(); use.Gives(from) && string(g.File) == script {
			MoveProp(use, from, to)
			g.Props = use.Props
		}
	}
	if own {
		MoveProp(o.Script, from, to)
	}
	for _, key := range parts {
		MoveProp(o.Overrides[key].Values.Script, from, to)
		named := o.Overrides[key].Named["script"]["props"]
		if mask, isNamed := named[from]; isNamed {
			delete(named, from)
			named[to] = mask
		}
	}
}

// MoveProp gives one prop's value, if it has one, to another in place of its own. With no other, it drops the value.
func MoveProp(use *world.Script, from, to string) {
	if !use.Gives(from) {
		return
	}
	value, valued := use.Props[from]
	use.Props = maps.Clone(use.Props)
	delete(use.Props, from)
	if delete(use.Props, to); valued && to != "" {
		use.Props[to] = value
	}
	use.Links = slices.DeleteFunc(slices.Clone(use.Links), func(link world.ScriptLink) bool { return link.Prop == to || link.Prop == from && to == "" })
	for i := range use.Links {
		if use.Links[i].Prop == from {
			use.Links[i].Prop = to
		}
	}
}
