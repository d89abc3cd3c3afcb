package simulation

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func thousand(body string) string {
	objects := []string{floor}
	for i := range 1000 {
		objects = append(objects, fmt.Sprintf(`{"id": "o%d", "shape": "box", "body": %q, "position": [%d, 1, %d], "script": {"file": "s.js"}}`, i, body, 5+i%32*3, i/32*3))
	}
	return worldOf(`{"id": "field", "budget": "extended", "objects": [` + strings.Join(objects, ",") + `]}`)
}

func BenchmarkThousandScripts(b *testing.B) {
	circle := string(must(os.ReadFile("../testdata/peer/godot/circle.js"))(b))
	for _, c := range []struct{ name, source, script string }{
		{"moving", thousand("none"), circle},
		{"moving solids", thousand("kinematic"), circle},
		{"idle", thousand("static"), `export const onSpawn = (api) => api.after(1e6, "x"), onTouch = () => {}, onInteract = () => {}, onEvent = () => {}`},
		{"none", strings.ReplaceAll(thousand("static"), `, "script": {"file": "s.js"}`, ""), ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := must(New(scripted(b, c.source, texts{"s.js": c.script}), Start{}))(b)
			defer s.Close()
			must(s, s.Step(still))(b)
			for b.Loop() {
				must(s, s.Step(still))(b)
			}
			if parked := s.Scripts().Parked; len(parked) > 0 {
				b.Fatal(parked[0])
			}
		})
	}
}
