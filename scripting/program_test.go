package scripting

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/scripting/api"
)

func compile(text string) *Program {
	return Compile(scriptfile.Read(fstest.MapFS{
		"scripts/s.ts":       {Data: []byte(text)},
		"scripts/lib/sum.ts": {Data: []byte("export const SPEED = 3\n\nlet total = 0\nexport function add(n: number) { total += n }")},
		"secret.json":        {Data: []byte("{}")},
	}, "scripts/s.ts", nil))
}

func TestProblemsHaveTheirLineAndFix(t *testing.T) {
	for text, want := range map[string]string{
		"\nexport function update( {":                                           "s.ts:2:",
		"let n = 0\nexport function update() {\n  n++\n}":                       "s.ts:3:3: n changes, and would be lost in a restore: it is hidden state (keep what changes in api.state",
		"let a, b\nexport const update = () => { [a, { b }] = [1, {}] }":        "s.ts:2:37: b changes",
		"let k\nexport function update() { for (k in {}); }":                    "s.ts:2:33: k changes",
		"let k = 0\nclass A { a = k++ }\nexport const update = () => new A":     "s.ts:2:15: k changes",
		"let k = 0\nexport function update(a = k++) {}":                         "s.ts:2:28: k changes",
		"let k = 0\nexport const update = () => class { [k++]() {} }":           "s.ts:2:38: k changes",
		"export function update() { update = null }":                            "update changes",
		"import { add } from './lib/sum'\nexport const update = add":            "scripts/lib/sum.ts:4:34: total changes",
		"const t = { n: 0 }\nexport function update() {\n  t.n = 1\n}":          "s.ts:3:5: t is constant",
		"export function update() {\n  (Math as any).n = 1\n}":                  "s.ts:2:17: Math is constant",
		"export function update() { seen.add(1) }\nconst seen = new Set()":      "s.ts:2:7: seen holds a Set",
		"\nconst r = /a/g\nexport const update = () => r.test('')":              "s.ts:2:7: r holds a regular expression whose lastIndex",
		"export const update = (() => {\n  let n = 0\n  return () => n++\n})()": "s.ts:3:16: n changes",
		"class A {\n  static #n = 0\n}\nexport const update = () => A":          "s.ts:2:10: #n is a private member",
		"\nexport async function update() {}":                                   "s.ts:2:23: a script has no async functions (use api.after",
		"export function update() {\n  return Date.now()\n}":                    "s.ts:2:10: Date is not defined (there is no clock",
		"export const update = () => eval('1')":                                 "eval is not defined",
		"export const update = () => vec.add":                                   `add: import { vec } from "atelier"`,
		"import fs from 'node:fs'\nfs.x()":                                      `s.ts:1:16: "node:fs" cannot be imported`,
		"import '../../up'":                                                     "is outside the world's folder",
		"import '/up.ts'":                                                       "cannot be imported",
		"import '../secret.json'":                                               "cannot be imported",
		"import './none'":                                                       "scripts/none.ts cannot be imported: file does not exist",
		"export const update = () => import('./lib/sum')":                       "write an import statement",
		"module.exports = {}":                                                   "write export in place of module.exports",
		"\nexport const props = { a: Math.sqrt(2) }":                            "s.ts:2:14: props.a is not a constant",
		"export const sequences = { a: 1 }":                                     "sequences must be an object of lists",
		"export const update = 1":                                               "must be a function",
		"export function onTuch() {}":                                           `warning: onTuch is not a hook, so it is never called (did you mean "onTouch"?)`,
		"export function update(api) {\n  api.setPostion(0, 0, 0)\n}":           `s.ts:2:7: warning: api has no member setPostion (did you mean "setPosition"?)`,
	} {
		if got := compile(text).Problems.Error(); !strings.Contains(got, want) {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestPropsAndHooksAreReadWithoutRunning(t *testing.T) {
	p := compile(`import { choice, objectRef, type Api } from "atelier"
		import { SPEED } from "./lib/sum.js"
		for (;;) {}
		enum Side { Left, Right }
		const common = { on: true }
		export const props = {
			...common, speed: -SPEED * 2, half: .5, far: 1e6, mask: 0xff, "a label": 'é\n"😀', tint: "#ff8800", offset: [0, 1, Math.PI / Math.PI],
			mode: choice("walk", "run"), target: objectRef(), loot: { gold: [1, null] }, side: Side.Right,
		} as const
		export const sequences = { open: [() => {}, 2] }
		function touched(api: Api) { let n = 0; [1].forEach(() => n++); return arguments.length }
		export { touched as onTouch }`)
	if len(p.Problems) > 0 {
		t.Fatal(p.Problems)
	}
	var got []string
	for _, prop := range p.Props {
		got = append(got, fmt.Sprint(prop.Name, " ", prop.Kind, " ", prop.Default, " ", prop.Options))
		if !prop.Accepts(prop.Default) {
			t.Errorf("%s refuses its own default", prop.Name)
		}
	}
	want := []string{
		"on boolean true []", "speed number -6 []", "half number 0.5 []", "far number 1000000 []", "mask number 255 []", `a label text "é\n\"😀" []`,
		`tint colour "#ff8800" []`, "offset vector [0,1,1] []", `mode choice "walk" [walk run]`, `target object "" []`, `loot data {"gold":[1,null]} []`, "side number 1 []",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if at, _ := p.Export(api.OnTouch); at.Line != 11 || p.Has(api.Update) || p.Sequences["open"] != 2 {
		t.Errorf("got exports %v and sequences %v", p.Exports, p.Sequences)
	}
}

func TestTheLibraryIsWhatTheTableSays(t *testing.T) {
	p := compile(`export * from "atelier"`)
	var exported []string
	for _, export := range p.Exports {
		exported = append(exported, export.Name)
	}
	if want := slices.Sorted(slices.Values(api.Names(api.Library))); !slices.Equal(exported, want) {
		t.Errorf("the library exports %v, and the table lists %v: %v", exported, want, p.Problems)
	}
	for _, entry := range api.Vectors {
		if !strings.Contains(library, "\n  "+entry.Name+":") && !strings.Contains(library, "\n  "+entry.Name+"(") {
			t.Errorf("vec has no %s", entry.Name)
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add("")
	f.Add("export {}")
	f.Add("export default class {}")
	f.Add("export const props = { a: [1, '\\x00'], b: props }\nexport function update(api) { api.state.n++ }")
	f.Fuzz(func(t *testing.T, text string) {
		if p := compile(text); (p.Problems.Err() == nil) != (p.Code != "") {
			t.Errorf("code %q with problems %v", p.Code, p.Problems)
		}
	})
}
