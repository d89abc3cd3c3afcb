package assets

import "embed"

//go:embed recipes/*.recipe.json
var recipes embed.FS

// Recipe is a ready-made surface.
type Recipe struct {
	ID, Title, About string
	// Shape names the built-in shape that shows it best.
	Shape string
	// Source is the text of its recipe file.
	Source []byte
}

const starterCount = 3

// Starters returns the three format 1 recipes that a new procedural surface begins from.
func Starters() []Recipe { return Gallery()[:starterCount:starterCount] }

// Gallery returns every recipe that ships with Atelier, the starters first.
func Gallery() []Recipe {
	gallery := []Recipe{
		{ID: "moss-limestone", Title: "Moss & limestone", Shape: "sphere", About: "Pale stone, with moss that favours the sides facing up."},
		{ID: "gilded-porcelain", Title: "Gilded porcelain", Shape: "sphere", About: "White glaze and cobalt bands, rimmed and mended with gold."},
		{ID: "breathing-lantern", Title: "Breathing lantern", Shape: "sphere", About: "Ribbed paper around a flame that swells and fades."},
		{ID: "masonry", Title: "Stone masonry", Shape: "box", About: "Chipped blocks in courses that run on from one wall to the next."},
		{ID: "flagstones", Title: "Flagstones", Shape: "box", About: "Irregular paving with moss in the joints."},
		{ID: "crate-planks", Title: "Crate planks", Shape: "box", About: "Boards in a braced frame that fits any box."},
		{ID: "wood", Title: "Wood", Shape: "sphere", About: "Solid oak, with growth rings and open pores."},
		{ID: "marble", Title: "Marble", Shape: "box", About: "Polished white stone with grey veins."},
		{ID: "brick", Title: "Brick", Shape: "box", About: "Unevenly fired red brick in running bond."},
		{ID: "rusted-iron", Title: "Rusted iron", Shape: "sphere", About: "Bare metal giving way to flaking rust."},
		{ID: "lava", Title: "Lava", Shape: "sphere", About: "Plates of crust over cracks that open and close."},
		{ID: "water", Title: "Water", Shape: "sphere", About: "Moving ripples and caustics, clearer from above."},
		{ID: "glazed-tiles", Title: "Glazed tiles", Shape: "box", About: "A chequer of bevelled tiles in grout."},
		{ID: "hammered-copper", Title: "Hammered copper", Shape: "sphere", About: "Dented sheet with runs of verdigris."},
		{ID: "force-field", Title: "Force field", Shape: "sphere", About: "A see-through web with a bright rim and a rising pulse."},
		{ID: "waving-cloth", Title: "Waving cloth", Shape: "sphere", About: "Tartan whose vertices sway in the wind."},
		{ID: "weathered-wall", Title: "Weathered wall", Shape: "box", About: "Chipped brick, with rain stains, dirt in the joints and moss on the ledges."},
		{ID: "roof-tiles", Title: "Roof tiles", Shape: "box", About: "Overlapping clay tiles with rounded tips, spotted with lichen."},
		{ID: "plaster", Title: "Plaster", Shape: "box", About: "Trowelled limewash, with damp patches and hairline cracks."},
		{ID: "floorboards", Title: "Floorboards", Shape: "box", About: "Polished boards of random lengths, each with its own grain."},
		{ID: "bark", Title: "Bark", Shape: "cylinder", About: "Deep furrows between flaking plates."},
		{ID: "cobbles", Title: "Cobbles", Shape: "box", About: "Rounded stones bedded in soil, with parallax."},
		{ID: "cloth", Title: "Cloth", Shape: "box", About: "Checked linen, woven thread by thread, and two-sided."},
		{ID: "snow", Title: "Snow", Shape: "sphere", About: "Wind-blown drifts that glint."},
	}
	for i := range gallery {
		// The files are embedded, and a test reads each one.
		gallery[i].Source, _ = recipes.ReadFile("recipes/" + gallery[i].ID + ".recipe.json")
	}
	return gallery
}
