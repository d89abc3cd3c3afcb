package assets

import "embed"

//go:embed looks/*.recipe.json
var looks embed.FS

// Looks returns the looks that ship with Atelier. The last is a start for a new one.
func Looks() []Recipe {
	all := []Recipe{
		{ID: "ink", Title: "Ink", About: "Outlines and hatching over a wash of colour on paper."},
		{ID: "pixel-art", Title: "Pixel art", About: "Big pixels in few colours, with an ordered dither."},
		{ID: "underwater", Title: "Underwater", About: "A wavering view that fades into blue, with caustics on what faces up."},
		{ID: "vignette", Title: "Vignette, to make your own from", About: "Darkens the corners."},
	}
	for i := range all {
		// The files are embedded, and a test reads each one.
		all[i].Source, _ = looks.ReadFile("looks/" + all[i].ID + ".recipe.json")
	}
	return all
}
