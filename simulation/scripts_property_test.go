package simulation

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/atelier/atelier/play/state"
)

// statements is what random scripts are made of. In each, s is the object's state and r() a random number.
var statements = []string{
	`s.n = (s.n ?? 0) + r()`, `s.z = -0; s.u = undefined`, `s.sign = 1 / (s.z ?? 1) > 0`, `s.a = s.b = { n: 0 }`, `if (s.a) s.a.n++`,
	`api.shared.alias = s.a`, `if (api.shared.alias) api.shared.alias.n += 2`, `s.table = table`, `s.table?.push(api.tick)`,
	`s["k" + Math.floor(r() * 4)] = 1`, `delete s.k1`, `s.keys = Object.keys(s).join().slice(0, 40)`, `s.text = ((s.text ?? "") + "é😀").slice(-7)`,
	`api.setPosition(r() * 4 - 2, r() * 2, r() * 4 - 2)`, `api.setPosition(r(), 1, -1, pick())`, `api.setRotation(r() * 90, r() * 360, 0, pick())`,
	`api.setScale(0.5 + r(), 1, 1, pick())`, `api.setVisible(r() < 0.7, pick())`, `api.set({ material: { glow: r() }, light: r() < 0.5 ? {} : null }, pick())`,
	`api.set({ body: ["static", "dynamic", "kinematic", "trigger", "none"][Math.floor(r() * 5)] }, pick())`, `api.set({ parent: pick() })`,
	`if (api.withTag("thing").length < 12) api.spawn({ shape: "sphere", body: "dynamic", tags: ["thing"], position: [r(), 2, r()], script: { file: "c.ts" } })`,
	`if (r() < 0.1) api.destroy(pick())`, `api.impulse(r() * 50, 60, 0, pick())`, `api.setVelocity(0, 4, 0, api.traveler)`,
	`s.hit = api.raycast([0, 5, -1], [r() - 0.5, -1, 0], 9)`, `s.near = api.near(2)`, `s.at = api.positionOf(pick()); s.turn = api.rotationOf(pick())`,
	`s.speed = api.velocityOf(pick())`, `s.other = api.stateOf(pick()).n`, `s.input = [api.move, api.pressed("jump")]`,
	`if (r() < 0.5) api.after(r() / 4, "once", { n: s.n })`, `api.every(0.1, "beat")`, `api.cancel("beat")`, `if (r() < 0.2) api.emit("news", api.id)`,
	`if (r() < 0.3) api.send(pick(), "mail")`, `if (!api.isRunning("steps")) api.start("steps")`,
	`api.setFlag("f", r() < 0.5)`, `api.has("key") ? api.take("key") : api.give("key")`, `r() < 0.5 ? api.openDoor("door") : api.closeDoor("door")`,
	`if (r() < 0.1) api.say(["a", "b"], { choices: ["x"] })`, `if (r() < 0.05) api.teleport(r(), 0, r())`, `api.setSpawn(1, 0, 1); if (r() < 0.05) api.respawn()`,
	`if (r() < 0.05) api.travel(api.place === "yard" ? "copy" : "yard", { from: "yard" })`, `api.store("n", (api.load("n") ?? 0) + 1)`, `api.status("t" + api.tick)`,
	`if (r() < 0.01) api.win()`, `if (r() < 0.03) s.bad = NaN`, `if (r() < 0.03) table.push(1)`,
}

func randomScript(t *rapid.T) string {
	body := func() string {
		var lines []string
		for _, statement := range rapid.SliceOfN(rapid.SampledFrom(statements), 0, 4).Draw(t, "body") {
			// Most refusals are caught, so that scripts live long enough to do something.
			if strings.Contains(statement, "table.push(1)") {
				lines = append(lines, statement)
			} else {
				lines = append(lines, "try { "+statement+" } catch {}")
			}
		}
		return `(api) => { const s = api.state, r = Math.random, pick = () => { const all = api.withTag("thing"); return all[Math.floor(r() * all.length)] }` +
			"\n" + strings.Join(lines, "\n") + "\n}"
	}
	text := fmt.Sprintf("const table = [1, 2]\nexport const sequences = { steps: [%s, 0.1, %s] }\nexport const update = %s\n", body(), body(), body())
	for _, hook := range []string{"onSpawn", "onDestroy", "onInteract", "onTouch", "onLeave", "onTimer", "onEvent", "onChoice", "onEnter"} {
		if rapid.Bool().Draw(t, hook) {
			text += fmt.Sprintf("export const %s = %s\n", hook, body())
		}
	}
	return text
}

func TestRandomScriptsGiveTheCleanDigestWhereverTheyAreKilled(t *testing.T) {
	source := yard(
		actor("a", `, "shape": "box", "position": [0, 0.5, -1.3], "tags": ["thing"]`),
		actor("b", `, "parent": "a", "shape": "sphere", "body": "trigger", "position": [1, 0.3, 0.5], "tags": ["thing"]`),
		actor("c", `, "shape": "box", "body": "dynamic", "position": [-1, 1.5, 0], "tags": ["thing"]`),
		`{"id": "door", "shape": "box", "position": [2, 1, 1], "door": {}, "tags": ["thing"]}`,
		`{"id": "key", "shape": "box", "position": [0, 1, 2], "pickup": {}, "tags": ["thing"], "variants": [{"flag": "f", "absent": true}]}`,
	)
	rapid.Check(t, func(t *rapid.T) {
		content := scripted(t, source, texts{"a.ts": randomScript(t), "b.ts": randomScript(t), "c.ts": randomScript(t)})
		clean, killed := must(New(content, Start{}))(t), must(New(content, Start{}))(t)
		defer func() { clean.Close(); killed.Close() }()
		for range rapid.IntRange(1, 8).Draw(t, "stretches") {
			in := rapid.SampledFrom([]state.Input{still, north, south, east, jump, use, {Choice1: true}}).Draw(t, "input")
			for range rapid.IntRange(1, 8).Draw(t, "ticks") {
				must(clean, clean.Step(in))(t)
				must(killed, killed.Step(in))(t)
			}
			a, b := must(clean.kernel.Save(false).Play())(t), must(killed.kernel.Save(false).Play())(t)
			if difference := a.Compare(&b); difference != nil {
				t.Fatalf("tick %s: %s", clean.Tick(), difference)
			}
			again, _, err := Restore(content, sealed(t, killed))
			must(again, err)(t)
			killed.Close()
			killed = again
		}
	})
}
