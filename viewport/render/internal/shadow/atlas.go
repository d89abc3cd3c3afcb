package shadow

import (
	"image"
	"slices"
)

// AtlasSize is the side of the texture that holds the faces of every lamp. It matches shadow.wgsl.
const AtlasSize = 4096

// tiers is how many lamps have faces of each size, the most important first. Each tier is whole rows of the atlas.
var tiers = [...]struct{ lamps, side int }{{4, 512}, {16, 256}, {42, 128}}

// MaxLamps is how many lamps have shadows at once.
const MaxLamps = 4 + 16 + 42

// Slot is the room for one lamp's faces: tiles of one size, counted in rows over the whole atlas.
type Slot struct{ FirstTile, Side int }

// Tile returns where one of the faces is.
func (s Slot) Tile(face int) image.Rectangle {
	tile, across := s.FirstTile+face, AtlasSize/s.Side
	return image.Rect(0, 0, s.Side, s.Side).Add(image.Pt(tile%across, tile/across).Mul(s.Side))
}

// Atlas shares the slots among lamps. A lamp keeps its slot, and what is drawn there, while it stays in its tier.
type Atlas struct {
	holders [MaxLamps]string
	// Maps is the faces of each slot.
	Maps [MaxLamps][LampFaces]Map
}

// Assign gives each lamp a slot. They are named in order of importance, and are MaxLamps at most.
func (a *Atlas) Assign(lamps []string, visit func(lamp int, slot Slot, faces *[LampFaces]Map)) {
	first, top := 0, 0
	for _, tier := range tiers {
		holders, wanting := a.holders[first:first+tier.lamps], lamps[min(first, len(lamps)):min(first+tier.lamps, len(lamps))]
		across := AtlasSize / tier.side
		for i, id := range wanting {
			at := slices.Index(holders, id)
			if at < 0 {
				// An empty slot is taken first, so that a lamp which is out of view for a moment keeps its maps.
				if at = slices.Index(holders, ""); at < 0 {
					at = slices.IndexFunc(holders, func(holder string) bool { return !slices.Contains(wanting, holder) })
				}
				holders[at] = id
			}
			visit(first+i, Slot{top/tier.side*across + at*LampFaces, tier.side}, &a.Maps[first+at])
		}
		first, top = first+tier.lamps, top+(tier.lamps*LampFaces+across-1)/across*tier.side
	}
}
