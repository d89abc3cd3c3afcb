package edit

import (
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

// header is a world's own settings: every field but its format, its prefabs and its places.
type header world.World

func (header) JSONNames() map[string]string {
	return map[string]string{"Schema": "schema", "Format": "-", "Prefabs": "-", "Places": "-"}
}

// noHeaderChange is written as nothing at all.
var noHeaderChange = fields.Default[swap[header]]()

func sameHeader(a, b *world.World) bool { return fields.Equal((*header)(a), (*header)(b)) }
