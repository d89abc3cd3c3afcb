package surface

import "github.com/atelier/atelier/world/surface/internal/ops"

// Help says in a sentence what an input node reads from the source. It is empty for an unknown one.
func (s Source) Help() string {
	if i := ops.SourceIndex(string(s)); i >= 0 {
		return ops.Sources[i].Help
	}
	return ""
}
