package product

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

// Request is all that a generator is given. Objects with equal requests share one product.
type Request struct {
	File string `json:"file"`
	// Props is a JSON object in canonical form, so that a value counts as it would be stored, however it was spelled.
	Props string `json:"props"`
	Seed  int    `json:"seed"`
	// Path is a JSON list of the points along the object's spline, or empty.
	Path string `json:"path,omitzero"`
	// Texture is the name of an image that File is to draw. Such a request has nothing else.
	Texture string `json:"texture,omitzero"`
}

// RequestOf returns what a generator component asks for.
func RequestOf(g *world.Generator) Request {
	if len(g.Props) == 0 {
		return Request{File: string(g.File), Props: "{}", Seed: g.Seed}
	}
	props := jsontext.Value("{")
	for name, value := range g.Props {
		props, _ = jsontext.AppendQuote(props, name) // What is not UTF-8 is replaced.
		props = append(append(append(props, ':'), value...), ',')
	}
	props[len(props)-1] = '}'
	_ = props.Canonicalize() // The builder reports what is not JSON.
	return Request{File: string(g.File), Props: string(props), Seed: g.Seed}
}

// Key is a text that differs between any two requests.
func (r Request) Key() string {
	return fmt.Sprint(r.File, "\x00", r.Props, "\x00", r.Seed, "\x00", r.Path, r.Texture)
}

// Entry is what stands for a request.
type Entry struct {
	// Product is nil if nothing has been built. While a build is under way, or after it failed, it is the last good one.
	Product *Product
	// Fault says why the newest build failed, if it did.
	Fault diag.Problem
	// Transient marks a fault that may pass by itself: the builder died or stalled.
	Transient bool
}

// Set holds the products that a world uses. It is never changed.
type Set map[Request]Entry

// Source is something that has products at hand, such as a library of assets.
type Source interface{ Products() Set }

// Of returns the products of some assets, or none if those are not a Source.
func Of(assets any) Set {
	if source, has := assets.(Source); has {
		return source.Products()
	}
	return nil
}

// Hash identifies the products, and which request has which. Textures have no part in a play, and are left out.
func (s Set) Hash() string {
	var lines []string
	for request, entry := range s {
		if entry.Product != nil && request.Texture == "" {
			lines = append(lines, request.Key()+entry.Product.Hash)
		}
	}
	slices.Sort(lines)
	sum := sha256.Sum256(fmt.Append(nil, lines))
	return hex.EncodeToString(sum[:])
}

// Changes turns one set into another.
type Changes struct {
	Put     Set
	Dropped []Request
}

// Since returns how the set differs from an earlier one.
func (s Set) Since(old Set) (changes Changes) {
	changes.Put = maps.Clone(s)
	for request, before := range old {
		if entry, kept := s[request]; !kept {
			changes.Dropped = append(changes.Dropped, request)
		} else if entry == before {
			delete(changes.Put, request)
		}
	}
	return changes
}

// With returns the set after some changes.
func (s Set) With(changes Changes) Set {
	next := maps.Collect(maps.All(s))
	maps.Copy(next, changes.Put)
	for _, request := range changes.Dropped {
		delete(next, request)
	}
	return next
}
