package assets

import "embed"

//go:embed arrangements/*.arrangement.json
var arrangements embed.FS

// Arrangement is a ready-made group of objects.
type Arrangement struct {
	ID string
	// Source is the text of its arrangement file, which holds its name. It needs no other file but those of GeneratorsFor.
	Source []byte
}

// Arrangements returns the library that ships with Atelier: scenery first, then things to play with.
func Arrangements() []Arrangement {
	ids := []string{
		"archway", "pavilion", "fountain", "lamp-post", "bench", "oak", "pine", "campfire",
		"car", "swing", "seesaw", "windmill", "crates", "locked-door", "ferry", "guide", "guard", "villager", "companion",
	}
	library := make([]Arrangement, len(ids))
	for i, id := range ids {
		// The files are embedded, and a test reads each one.
		source, _ := arrangements.ReadFile("arrangements/" + id + ".arrangement.json")
		library[i] = Arrangement{id, source}
	}
	return library
}
