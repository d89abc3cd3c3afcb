package assets

import (
	_ "embed"
	"sync"

	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world/surface"
)

//go:embed groups.json
var groupsSource []byte

var groups = sync.OnceValue(func() (read surface.Groups) {
	if err := jsonfile.Read("groups.json", groupsSource, &read, nil).Err(); err != nil {
		panic(err) // The file is embedded, and a test reads it.
	}
	return read
})

// Groups returns the node groups that ship with Atelier. They are shared and must not be changed.
func Groups() surface.Groups { return groups() }
