package api

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// The files that give an outside editor the types, to be written beside a world's scripts.
const (
	DeclarationsFile = "atelier.d.ts"
	ConfigFile       = "tsconfig.json"
	// Config is the content of ConfigFile.
	Config = `{
  "compilerOptions": {
    "target": "es2023",
    "lib": ["es2023"],
    "module": "esnext",
    "moduleResolution": "bundler",
    "moduleDetection": "force",
    "types": [],
    "strict": true,
    "noEmit": true,
    "allowJs": true,
    "allowImportingTsExtensions": true,
    "isolatedModules": true
  }
}
`
)

const declarationsHead = `// Written by Atelier, which replaces this file when its API changes.

declare const console: { log(...values: unknown[]): void }

declare module "atelier" {
  export type Vec3 = [x: number, y: number, z: number]
  /** What JSON can hold. */
  export type Data = undefined | null | boolean | number | string | readonly Data[] | object
  /** A step of a sequence: something to do, a number of seconds to wait, or what wait or until returns. */
  export type Step = ((api: Api, data: any) => unknown) | number | { readonly wait: unknown } | { readonly until: unknown }
  export type Sequences = Record<string, Step[]>
  /** Where a ray met an object. The ID is empty for terrain. */
  export interface Hit { id: string; position: Vec3; normal: Vec3; distance: number }
`

// Declarations returns the content of DeclarationsFile.
func Declarations() string {
	var out strings.Builder
	out.WriteString(declarationsHead)
	var actions []string
	for _, action := range state.Actions {
		actions = append(actions, action.Name)
	}
	fmt.Fprintf(&out, "  export type Action = %s\n", union(actions))
	declareInterface(&out, "Api<Props = any, State = any, Shared = any>", Members(), func(e Entry) bool { return !e.IsFunction() && !IsWritable(e) })
	declareInterface(&out, "Generator<Props = any>", GeneratorMembers, func(e Entry) bool { return !e.IsFunction() })
	out.WriteString(meshDeclaration)
	declareInterface(&out, "Canvas<Props = any>", CanvasMembers, func(e Entry) bool { return e.Name == "props" })
	out.WriteString(paintDeclaration)
	declareInterface(&out, "Hooks", Hooks, nil)
	declareInterface(&out, "Vectors", Vectors, nil)
	out.WriteString("\n")
	for _, entry := range Library {
		keyword := "const"
		if entry.IsFunction() {
			keyword = "function"
		}
		fmt.Fprintf(&out, "  /** %s */\n  export %s %s\n", entry.Doc, keyword, entry.Signature())
	}
	fmt.Fprintf(&out, "\n  /** A camera. Angles are in degrees: a yaw of 0 looks along −Z and turns left, and a positive pitch looks down. */\n  export type Shot = %s\n",
		typeOf(fields.LayoutOf(reflect.TypeFor[world.Shot]()), "  "))
	fmt.Fprintf(&out, "\n  export type SoundOptions = %s\n", typeOf(fields.LayoutOf(reflect.TypeFor[world.SoundOptions]()), "  "))
	fmt.Fprintf(&out, "\n  /** How a clip is played. */\n  export type ClipOptions = %s\n", typeOf(fields.LayoutOf(reflect.TypeFor[ClipOptions]()), "  "))
	fmt.Fprintf(&out, "\n  /** An object's fields, as a world file spells them. */\n  export type Fields = %s\n}\n",
		typeOf(fields.LayoutOf(reflect.TypeFor[world.Object]()), "  "))
	return out.String()
}

// IsWritable reports whether a script may assign to a member of the api object.
func IsWritable(e Entry) bool { return e.Name == "state" || e.Name == "shared" }

func declareInterface(out *strings.Builder, name string, entries []Entry, readonly func(Entry) bool) {
	fmt.Fprintf(out, "\n  export interface %s {\n", name)
	for _, entry := range entries {
		modifier := ""
		if readonly != nil && readonly(entry) {
			modifier = "readonly "
		}
		fmt.Fprintf(out, "    /** %s */\n    %s%s\n", entry.Doc, modifier, entry.Signature())
	}
	out.WriteString("  }\n")
}

func union(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	return strings.Join(quoted, " | ")
}

func typeOf(layout *fields.Layout, indent string) string {
	switch kind := layout.Type.Kind(); {
	case layout.Values != nil:
		return union(layout.Values)
	case layout.Form == fields.Masked:
		return "Fields"
	case layout.Form == fields.Raw:
		return "any"
	case layout.Form == fields.Text || kind == reflect.String:
		return "string"
	case layout.Form == fields.Substituted:
		return typeOf(layout.Elem, indent)
	case kind == reflect.Pointer:
		return typeOf(layout.Elem, indent) + " | null"
	case layout.Type == reflect.TypeFor[world.Vec3]():
		return "Vec3"
	case kind == reflect.Slice || kind == reflect.Array:
		return "Array<" + typeOf(layout.Elem, indent) + ">"
	case kind == reflect.Map:
		return "Record<string, " + typeOf(layout.Elem, indent) + ">"
	case kind == reflect.Bool:
		return "boolean"
	case kind != reflect.Struct:
		return "number"
	case len(indent) > 16:
		// A type may hold itself.
		return "any"
	}
	var out strings.Builder
	for _, field := range layout.Fields {
		if field.Name != "id" || layout.Type != reflect.TypeFor[world.Object]() {
			fmt.Fprintf(&out, "%s  /** %s */\n%[1]s  %[3]s?: %s\n", indent, field.Help, field.Name, typeOf(field.Layout, indent+"  "))
		}
	}
	return "{\n" + out.String() + indent + "}"
}

// Reference returns the manual's page that lists everything.
func Reference() string {
	var out strings.Builder
	out.WriteString("# Script reference\n\nEverything that a [script](scripting.md) can use. An `id?` that is left out means the script's own object.\n")
	table := func(title, prefix string, entries []Entry) {
		fmt.Fprintf(&out, "\n## %s\n\n| | |\n|---|---|\n", title)
		for _, entry := range entries {
			signature := strings.ReplaceAll(strings.TrimSuffix(entry.Signature(), ": void"), "|", `\|`)
			fmt.Fprintf(&out, "| `%s%s` | %s |\n", prefix, signature, entry.Doc)
		}
	}
	table("Hooks", "", Hooks)
	for _, group := range Groups {
		table(group.Title, "api.", group.Entries)
	}
	table("A texture script's canvas", "c.", CanvasMembers)
	table(`Imports from "atelier"`, "", Library)
	table("Vectors", "vec.", Vectors)
	fmt.Fprintf(&out, `
## Limits

A script that passes one of these is [parked](scripting.md#faults).

| What | Limit |
|---|---|
| Steps (calls and branches) in one hook | %d |
| Steps in each further hook, once a tick's hooks have taken %d together | %d |
| Memory held while a hook runs | %d MiB |
| Nested calls; one through a built-in counts for up to nine | %d |
| One object's state, or the shared state | %d MiB |
| All state and timers together | %d MiB |
| A value passed to the API | %d KiB |
| Spawns by one object in one tick | %d |
| Spawned objects that exist at once | %d |
| Events from one object in one tick | %d |
| Hooks called by all of a tick's events | %d |
| Flags set, and items held | %d |
| Timers and sequences of one object | %d |
| A world's storage | %d MiB |
`, HookSteps, TickSteps, LateHookSteps, HookBytes>>20, StackDepth, StateBytes>>20, AllStateBytes>>20, ArgumentBytes>>10,
		TickSpawns, Spawned, TickEvents, TickDeliveries, StoryNames, ObjectTimers, StorageBytes>>20)
	return out.String()
}
