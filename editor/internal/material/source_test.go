package material

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/world/surface"
)

func TestAPastedRecipeIsLaidOutAndOtherTextIsNot(t *testing.T) {
	canonical := surface.Marshal(surface.Original())
	minified := jsontext.Value(canonical).Clone()
	if err := minified.Compact(); err != nil {
		t.Fatal(err)
	}
	if got := laidOut(string(minified)); got != string(canonical) {
		t.Errorf("the minified recipe became %q", got)
	}
	if got := laidOut(`{"objects": []}`); got != "" {
		t.Errorf("copied objects became %q", got)
	}
}
