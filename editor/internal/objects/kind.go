// Package objects holds the commands that add and edit objects, and says what kind of thing an object is.
package objects

import (
	"fmt"
	"image/color"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
)

// ComponentIcon is the icon of a component that has none of its own.
const ComponentIcon = "more"

// Kind is what an object mainly is.
type Kind struct {
	// Name is a word or two in lower case.
	Name  string
	icon  string
	color color.NRGBA
}

// Icon returns the kind's icon in its colour: violet for play, yellow for light, blue for what is only seen.
func (k Kind) Icon() fyne.Resource { return theme.Tint(theme.Icon(k.icon), k.color) }

// KindOf names an object by what it does, or else by how it looks.
func KindOf(o *world.Object) Kind {
	switch {
	case o.Prefab != "":
		return Kind{"instance of " + o.Prefab, "prefab", theme.Good}
	case o.Scatter != nil:
		return Kind{"scatter", "scatter", theme.Good}
	case o.Spline != nil:
		return Kind{"spline", "spline", theme.Good}
	case o.Generator != nil:
		return Kind{"generator", "foliage", theme.Good}
	case o.NPC != nil:
		return Kind{"NPC character", "npc", theme.Violet}
	case o.Door != nil:
		return Kind{"door", "door", theme.Violet}
	case o.Pickup != nil:
		return Kind{"pickup key", "key", theme.Violet}
	case o.Gateway != nil:
		return Kind{"gateway", "gateway", theme.Violet}
	case o.Route != nil:
		return Kind{"moving platform", "route", theme.Violet}
	case o.Vehicle != nil:
		return Kind{"vehicle", "vehicle", theme.Violet}
	case o.Wheel != nil:
		return Kind{"wheel", "wheel", theme.Violet}
	case o.Joint != nil:
		return Kind{string(o.Joint.Kind) + " joint", "joint", theme.Violet}
	case o.Body == world.Trigger:
		return Kind{"trigger", "collider", theme.Violet}
	case o.Sound != nil && !o.Drawn():
		return Kind{"sound", "sound", theme.Violet}
	case o.Dialogue != nil:
		return Kind{"speaker", "dialogue", theme.Violet}
	case o.Light != nil && o.Light.Kind == world.Spot:
		return Kind{"spot light", "spot", theme.Warn}
	case o.Light != nil && o.Light.Kind == world.Directional:
		return Kind{"directional light", "sun", theme.Warn}
	case o.Light != nil:
		return Kind{"point light", "light", theme.Warn}
	case o.Water != nil:
		return Kind{"water", "water", theme.Cool}
	case o.Cut:
		return Kind{"cut", "cut", theme.Warn}
	case o.Model != "":
		return Kind{"model", "model", theme.Good}
	case o.Shape != "":
		return Kind{string(o.Shape), string(o.Shape), theme.Cool}
	}
	for _, name := range o.Components() {
		if name != "outline" && name != "animation" { // These only change how something else is drawn.
			return Kind{name, ComponentIcon, theme.Violet}
		}
	}
	return Kind{"group", "group", theme.Muted}
}

// Describe names some objects of a place, for a history step: one by its name, several by their number.
func Describe(place *world.Place, ids []string) string {
	if len(ids) == 1 {
		return place.Objects.Get(ids[0]).Label()
	}
	return fmt.Sprintf("%d objects", len(ids))
}
