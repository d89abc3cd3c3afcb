package vm

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
)

type rig struct {
	*Machine
	call   Call
	logged []string
	undone int
}

func newRig(t testing.TB, text string) *rig {
	r := &rig{}
	functions := map[string]Function{}
	for _, member := range api.Members() {
		functions[member.Name] = func(*Request) error { return nil }
	}
	functions["random"] = func(q *Request) error { return q.ReturnNumber(0.25) }
	functions["log"] = func(q *Request) error { r.logged = append(r.logged, q.Printed()); return nil }
	functions["setPosition"] = func(q *Request) error { q.XYZ(0); return nil }
	functions["spawn"] = func(*Request) error { return Limit("too many") }
	functions["near"] = func(q *Request) error { q.Spend(100_000); return nil }
	r.Machine = New(Host{Members: api.Members(), Functions: functions, Undo: func(bool) { r.undone++ }})
	t.Cleanup(r.Close)
	program := scripting.Compile(scriptfile.Read(fstest.MapFS{"s.ts": {Data: []byte(text)}}, "s.ts", nil))
	props, _ := data.FromJSON([]byte(`{"list": [1]}`))
	r.call = Call{
		Program: program, Export: "update", Steps: api.HookSteps, Room: api.AllStateBytes,
		Props: new(NewSlot(props)), State: new(NewSlot(data.EmptyObject)), Shared: new(NewSlot(data.EmptyObject)),
	}
	return r
}

// hook puts the top of a script on line 1 and the body of its update on line 3.
func hook(top, body string) string {
	return top + "\nexport function update(api: any) {\n" + body + "\n}\n"
}

func TestFaultsHaveTheirLineAndChangeNothing(t *testing.T) {
	for _, c := range []struct {
		top, body string
		line      int
		message   string
	}{
		{"", `throw new Error("boom")`, 3, "boom"},
		{"", `throw "boom"`, 3, "boom"},
		{"interface A {}", `api.state.missing.x`, 3, "undefined"},
		{"", `for (;;) {}`, 3, "steps"},
		{"", "let a = 1\nwhile (true) {}", 4, "steps"},
		{"", `for (;;) try { for (;;) {} } catch {}`, 3, "steps"},
		{"", `/^(a+)+$/.test("a".repeat(40) + "b")`, 3, "steps"},
		{"", `for (let i = 0; i < 100; i++) api.near(1)`, 3, "steps"},
		{"", `const a = []; for (;;) a.push(new Array(1e5).fill(1))`, 3, "memory"},
		{"", `try { "x".repeat(2 ** 28) } catch {}`, 2, "memory"},
		{"const f = (): number => f() + 1", `f()`, 1, "stack overflow"},
		{"", `try { api.spawn({}) } catch {}`, 3, "api.spawn: too many"},
		{"", `api.setPosition(1, NaN, 3)`, 3, "argument 2 must be a finite number, not NaN"},
		{`import { vec } from "atelier"`, `vec.add(api.state.none, [0, 0, 0])`, 3, "undefined"},
		{"const r = Math.random()", `api.log(r)`, 1, "while a hook runs"},
		{"for (;;) {}", ``, 1, "steps"},
		{"", `(() => {}).constructor("return 1")()`, 3, "eval"},

		{"const list: number[] = []", `list.push(1)`, 3, "hidden state"},
		{"const t = { a: { n: 0 } }", `const a = t.a; a.n++`, 3, "hidden state"},
		{"class A { static n = 0; static up() { this.n++ } }", `A.up()`, 1, "hidden state"},
		{"function f() {}", `Object.assign(f, { n: 1 })`, 3, "hidden state"},
		{"", `const m: any = Math; m.n = 1`, 3, "hidden state"},
		{"", `const g: any = globalThis; g.n = 1`, 3, "hidden state"},
		{"", `const g: any = globalThis; g.JSON = 1`, 3, "hidden state"},
		{"", `Object.getPrototypeOf([][Symbol.iterator]()).n = 1`, 3, "hidden state"},
		{"", `({} as any).toString.n = 1`, 3, "hidden state"},
		{"", `api.n = 1`, 3, "hidden state"},
		{"", `api.log.n = 1`, 3, "hidden state"},
		{"", `api.props.list.push(2)`, 3, "hidden state"},
		{`const r = new RegExp("a", "g")`, `r.test("a")`, 3, "hidden state"},
		{"function make() { let n = 0; const f = () => n++; return f }; const next = make()", `next()`, 1, "next holds a closure over the variable n"},
		{"function make() { const o = { n: 0 }; return () => o.n++ }; const next = make()", `next()`, 1, "hidden state"},
		{"const make = () => new Map(); const m = make()", `m.set(1, 1)`, 1, "m holds a Map"},
		{"function* g() { yield 1 }; const i = g()", `i.next()`, 1, "i holds"},
		{"const push = [].push.bind([])", `push()`, 1, "a bound function"},
		{"const o = Object.create({ __proto__: new Set() })", `api.log(o)`, 1, "o holds a Set"},

		{"", `api.state.speed = 0 / 0`, 3, "api.state.speed is NaN"},
		{"", `api.shared.far = { a: [1 / 0] }`, 3, "api.shared.far.a.0 is Infinity"},
		{"", `api.state.later = () => 1`, 3, "is a function"},
		{"", `api.state.seen = new Set()`, 3, "is a Set"},
		{"class A {}", `api.state.one = new A()`, 3, "an instance of a class"},
		{"", `api.state.self = api.state`, 3, "holds itself"},
		{"", `api.state.o = { get a() { return 1 } }`, 3, "a getter"},
		{"", `api.state.big = "x".repeat(2 ** 20)`, 2, "larger than the limit"},
		{"", `let a: any = [1]; for (let i = 0; i < 29; i++) a = [a, a]; api.state.a = a`, 2, "larger than the limit"},
		{"", `api.state = 5`, 2, "must be an object"},
	} {
		r := newRig(t, hook(c.top, "api.state.kept = 1; api.shared.kept = 1;"+c.body))
		fault := r.Run(&r.call).Fault
		if fault == nil || fault.File != "s.ts" || fault.Line != c.line || !strings.Contains(fault.Message, c.message) {
			t.Errorf("%s %s: got %v, want line %d and %q", c.top, c.body, fault, c.line, c.message)
		}
		if r.call.State.Data() != data.EmptyObject || r.call.Shared.Data() != data.EmptyObject || r.undone == 0 {
			t.Errorf("%s: the failed call left %s and %s", c.body, r.call.State.Data(), r.call.Shared.Data())
		}
	}
}

func TestTablesAndHelpersWork(t *testing.T) {
	r := newRig(t, hook(`
		import { vec, noise, clamp } from "atelier"
		enum Mode { Idle, Busy }
		const squares = Array.from({ length: 4 }, (_, i) => i * i), digits = /\d+/
		const table: number[] = []
		for (let i = 0; i < 3; i++) table.push(i)
		class Shape { static sides = 4; size = 2; area() { return this.size ** 2 * Shape.sides } }
		class Oops extends Error { constructor() { super("x"); this.name = "Oops" } }
		function* count() { yield 1; yield 2 }`, `
		const counts: any = {}; counts.constructor = 1
		const seen = new Map([[1, 2]])
		console.log("é😀", { a: [1] })
		api.state.got = [Mode[1], squares[3], digits.exec("a12")![0], table.length, new Shape().area(), new Oops().name, [...count()], counts.constructor,
			seen.get(1), Math.random(), vec.towards([0, 0, 0], [0, 0, -4], 1), vec.yaw([-1, 0, 0]), clamp(5, 0, 1), Math.abs(noise(0.3, 7)) <= 1,
			["Date", "Promise", "eval", "WeakRef", "Atomics", "SharedArrayBuffer"].filter((name) => name in globalThis)]`))
	if fault := r.Run(&r.call).Fault; fault != nil {
		t.Fatal(fault)
	}
	if got, want := r.call.State.Data().String(), `{"got":["Busy",9,"12",3,16,"Oops",[1,2],1,2,0.25,[0,0,-1],90,1,true,[]]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if want := "é😀 { a: [ 1 ] }"; len(r.logged) != 1 || r.logged[0] != want {
		t.Errorf("logged %q, want %q", r.logged, want)
	}
}

func TestStateIsNormalisedBeforeTheNextCall(t *testing.T) {
	for _, c := range []struct{ write, probe, want string }{
		{`s.a = -0`, `Object.is(s.a, 0)`, `{"a":0}`},
		{`s.a = undefined`, `!("a" in s)`, `{}`},
		{`s.a = [undefined, , 1]; s.a.length = 4`, `s.a[0] === null && 1 in s.a`, `{"a":[null,null,1,null]}`},
		{`s.a = s.b = {}`, `s.a !== s.b`, `{"b":{},"a":{}}`},
		{`s.a = api.shared.a = []`, `s.a !== api.shared.a`, `{"a":[]}`},
		{`api.shared = s`, `s !== api.shared`, `{}`},
		{`s.a = table`, `s.a.push(3) && s.a.pop()`, `{"a":[1,2]}`},
		{`s.a = api.props.list`, `!Object.isFrozen(s.a)`, `{"a":[1]}`},
		{`Object.freeze(s)`, `!Object.isFrozen(s)`, `{}`},
		{`s.a = Object.create(null)`, `"toString" in s.a`, `{"a":{}}`},
		{`s.a = /b/.exec("ab")`, `!("index" in s.a)`, `{"a":["b"]}`},
		{`s.a = "😀".slice(0, 1)`, `s.a === "\ufffd"`, "{\"a\":\"\ufffd\"}"},
		{`s.z = 1; s.b = 1; s[2] = 1; delete s.z; s.z = 1`, `Object.keys(s).join() === "2,b,z"`, `{"b":1,"2":1,"z":1}`},
		{`s.a = JSON.parse('{"__proto__": 1}'); s.b = -0`, `Object.keys(s.a).length`, `{"a":{"__proto__":1},"b":0}`},
	} {
		r := newRig(t, fmt.Sprintf(`const table = [1, 2]
			export function update(api: any) { const s = api.state; %s }
			export function probe(api: any) { const s = api.state; if (!(%s)) throw "not normalised" }`, c.write, c.probe))
		for _, export := range []string{"update", "probe", "probe"} {
			r.call.Export = export
			if fault := r.Run(&r.call).Fault; fault != nil || r.call.State.Data().String() != c.want {
				t.Errorf("%s: %s left %s with fault %v, want %s", c.write, export, r.call.State.Data(), fault, c.want)
			}
			if export == "probe" {
				r.Close()
			}
		}
	}
}

func TestABudgetIsPassedAtTheSameCallWhateverRanBefore(t *testing.T) {
	for name, body := range map[string]string{
		"steps":  `for (let i = 0; i < api.state.n * 3_000; i++);`,
		"memory": `const a = [new Uint8Array(63.8 * 2 ** 20)]; for (let i = 0; i < api.state.n * 400; i++) a.push({ i } as any)`,
	} {
		parksAt := func(restoreEvery int) (call int) {
			r := newRig(t, hook("", "api.state.n = (api.state.n ?? 0) + 1;"+body))
			r.call.Steps = 200_000
			for call = 1; r.Run(&r.call).Fault == nil && call < 100; call++ {
				if call%restoreEvery == 0 {
					r.Close()
				}
			}
			return call
		}
		if clean, restored := parksAt(1000), parksAt(3); clean != restored || clean < 4 || clean == 100 {
			t.Errorf("%s: parked at call %d, and at %d with restores", name, clean, restored)
		}
	}
}

func BenchmarkThousandUpdates(b *testing.B) {
	r := newRig(b, `export function update(api: any, dt: number) {
		const s = api.state
		s.phase = (s.phase ?? 0) + dt
		api.setPosition(3 + Math.cos(s.phase), 1, 6 + Math.sin(s.phase))
	}`)
	r.call.Arguments = []data.Value{data.OfNumber(1.0 / 30)}
	states := make([]Slot, 1000)
	for i := range states {
		states[i] = NewSlot(data.EmptyObject)
	}
	for b.Loop() {
		for i := range states {
			if r.call.State = &states[i]; r.Run(&r.call).Fault != nil {
				b.Fatal("the script failed")
			}
		}
	}
}

func BenchmarkStart(b *testing.B) {
	r := newRig(b, hook("", ""))
	for b.Loop() {
		r.Run(&r.call)
		r.Close()
	}
}
