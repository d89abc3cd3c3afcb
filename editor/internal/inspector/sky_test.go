package inspector

import (
	"testing"

	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets/widgettest"
)

func TestASkyImageReplacesTheRowsOfTheSun(t *testing.T) {
	for air, pictured := range map[string]bool{`{}`: false, `{"skyImage": "images/dusk.hdr"}`: true} {
		s := sessiontest.Parse(t, `{"format": 1, "places": [{"id": "yard", "atmosphere": `+air+`}]}`)
		view := New(s)
		s.Show(view)
		if widgettest.Shows(view, "Sun elevation") == pictured || widgettest.Shows(view, "Sky turn") != pictured || !widgettest.Shows(view, "Sky image") {
			t.Errorf("with %s it shows %q", air, widgettest.Texts(view))
		}
	}
}
