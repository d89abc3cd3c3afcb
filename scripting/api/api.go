// Package api is the table that defines what a script can use. The runtime, the checker, the type declarations,
// the editor's completion and the manual's reference all come from it.
package api

import (
	"slices"
	"strings"
)

// Entry is one name that a script can use.
type Entry struct {
	Name string
	// Type is TypeScript: "(x: number): void" for a function, else the type of a property.
	Type string
	Doc  string
}

// IsFunction reports whether the entry is called, rather than read.
func (e Entry) IsFunction() bool { return e.Type[0] == '(' || e.Type[0] == '<' }

// Signature returns the entry as an interface declares it.
func (e Entry) Signature() string {
	if e.IsFunction() {
		return e.Name + e.Type
	}
	return e.Name + ": " + e.Type
}

// Group is the entries of one topic.
type Group struct {
	Title   string
	Entries []Entry
}

// Members lists all that is on the api object.
func Members() (members []Entry) {
	for _, group := range Groups {
		members = append(members, group.Entries...)
	}
	return members
}

// Names lists the names of some entries.
func Names(entries []Entry) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	return names
}

// Complete returns what may follow the text before a cursor, and how many bytes of it have been typed.
func Complete(before string) (entries []Entry, typed int) {
	start := len(strings.TrimRightFunc(before, inName))
	word, rest := before[start:], before[:start]
	owner, isMember := strings.CutSuffix(rest, ".")
	switch owner = owner[len(strings.TrimRightFunc(owner, inName)):]; {
	case isMember && owner == "api":
		entries = Members()
	case isMember && owner == "g":
		entries = GeneratorMembers
	case isMember && (owner == "c" || owner == "canvas"):
		entries = CanvasMembers
	case isMember && owner == "vec":
		entries = Vectors
	case strings.HasSuffix(rest, "export function "):
		entries = Hooks
	case !isMember && word != "":
		entries = Library
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool {
		return !strings.HasPrefix(strings.ToLower(e.Name), strings.ToLower(word))
	}), len(word)
}

func inName(r rune) bool {
	return r == '_' || r == '$' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

// Globals lists the built-ins that a script has. Every other global is removed.
var Globals = strings.Fields(`
	undefined NaN Infinity globalThis console Math JSON Reflect Object Function Array String Number Boolean Symbol BigInt
	RegExp Map Set WeakMap WeakSet Iterator Error TypeError RangeError SyntaxError ReferenceError URIError
	ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
	Float32Array Float64Array BigInt64Array BigUint64Array
	parseInt parseFloat isNaN isFinite encodeURI decodeURI encodeURIComponent decodeURIComponent`)
