package widgets

import "testing"

func TestACommandIsFoundWithOrWithoutItsDots(t *testing.T) {
	items := []Item{{Title: "Open a capsule…"}, {Title: "Open…"}, {Title: "Save"}}
	for _, query := range []string{"open", "Open…", " open... "} {
		if found := Matching(items, query); len(found) != 2 || found[0].Title != "Open…" {
			t.Errorf("%q found %v", query, found)
		}
	}
}
