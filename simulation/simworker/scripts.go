package simworker

import (
	"maps"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/scriptfile"
)

// sources is where a play's assets come from. Scripts are sent by the engine and never read from disk, so that a
// replay runs the text that was run at the time.
type sources struct {
	*loader.Library
	scripts  scriptfile.Set
	products product.Set
}

func (s sources) Products() product.Set { return s.products }

func (s sources) Script(path string) *scriptfile.Source { return s.scripts.Script(path) }

func withChanges(scripts, changes scriptfile.Set) scriptfile.Set {
	next := maps.Collect(maps.All(scripts))
	maps.Copy(next, changes)
	return next
}
