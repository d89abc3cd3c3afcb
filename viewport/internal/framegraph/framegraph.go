// Package framegraph orders one frame's work. Passes declare what they read and write; running the
// graph drops the passes that nothing needs, and lends each transient resource from a pool for just
// the passes that use it. It knows nothing of any GPU.
package framegraph

import (
	"fmt"
	"slices"
)

// Handle names a resource within one frame. The zero Handle names none, and passes may list it.
type Handle int

// Pass is one step of a frame. A pass that draws over what is there lists it in both Reads and Writes.
type Pass struct {
	Name          string
	Reads, Writes []Handle
	Run           func()
}

// Graph builds and runs frames whose transient resources are of type R, described by a Spec.
type Graph[Spec comparable, R any] struct {
	pool      pool[Spec, R]
	resources []resource[Spec, R]
	passes    []Pass
}

type resource[Spec comparable, R any] struct {
	name      string
	spec      Spec
	transient bool
	needed    bool
	written   bool
	lastUse   int
	loan      *pooled[Spec, R]
	value     R
}

// New returns a graph that makes and frees transient resources with the given functions.
func New[Spec comparable, R any](create func(Spec) R, destroy func(R)) *Graph[Spec, R] {
	g := &Graph[Spec, R]{pool: pool[Spec, R]{create: create, destroy: destroy}}
	g.Reset()
	return g
}

// Reset forgets the passes and resources declared so far.
func (g *Graph[Spec, R]) Reset() {
	clear(g.passes)
	g.passes, g.resources = g.passes[:0], append(g.resources[:0], resource[Spec, R]{})
}

// Transient declares a resource that lives from its first writer to its last reader.
func (g *Graph[Spec, R]) Transient(name string, spec Spec) Handle {
	g.resources = append(g.resources, resource[Spec, R]{name: name, spec: spec, transient: true})
	return Handle(len(g.resources) - 1)
}

// Import declares a resource that the caller owns, and that may be read without being written.
func (g *Graph[Spec, R]) Import(name string) Handle {
	g.resources = append(g.resources, resource[Spec, R]{name: name})
	return Handle(len(g.resources) - 1)
}

// Adopt is Import for a resource that passes look up with Get.
func (g *Graph[Spec, R]) Adopt(name string, value R) Handle {
	g.resources = append(g.resources, resource[Spec, R]{name: name, value: value})
	return Handle(len(g.resources) - 1)
}

// Add appends a pass. Passes run in the order added.
func (g *Graph[Spec, R]) Add(pass Pass) { g.passes = append(g.passes, pass) }

// Get returns a resource to a running pass that declared it, or the zero R for the zero Handle.
func (g *Graph[Spec, R]) Get(h Handle) R {
	if g.resources[h].transient {
		return g.resources[h].loan.value
	}
	return g.resources[h].value
}

// Run runs the passes that output depends on, then resets the graph for the next frame.
func (g *Graph[Spec, R]) Run(output Handle) error {
	defer g.Reset()
	g.dropUnneeded(output)
	if err := g.deriveLifetimes(); err != nil {
		return err
	}
	for i, pass := range g.passes {
		for _, h := range pass.Writes {
			if r := &g.resources[h]; r.transient && r.loan == nil {
				r.loan = g.pool.borrow(r.spec)
			}
		}
		pass.Run()
		g.endLoans(pass.Reads, i)
		g.endLoans(pass.Writes, i)
	}
	g.pool.endFrame()
	return nil
}

func (g *Graph[Spec, R]) dropUnneeded(output Handle) {
	g.resources[output].needed = true
	for i, pass := range slices.Backward(g.passes) {
		if !slices.ContainsFunc(pass.Writes, func(h Handle) bool { return h != 0 && g.resources[h].needed }) {
			g.passes[i].Run = nil
			continue
		}
		for _, h := range pass.Reads {
			g.resources[h].needed = true
		}
	}
	g.passes = slices.DeleteFunc(g.passes, func(pass Pass) bool { return pass.Run == nil })
}

func (g *Graph[Spec, R]) deriveLifetimes() error {
	for i, pass := range g.passes {
		for _, h := range pass.Reads {
			r := &g.resources[h]
			if r.transient && !r.written {
				return fmt.Errorf("pass %q reads %q before any pass writes it", pass.Name, r.name)
			}
			r.lastUse = i
		}
		for _, h := range pass.Writes {
			g.resources[h].written, g.resources[h].lastUse = true, i
		}
	}
	return nil
}

func (g *Graph[Spec, R]) endLoans(handles []Handle, pass int) {
	for _, h := range handles {
		if r := &g.resources[h]; r.loan != nil && r.lastUse == pass {
			r.loan.lent, r.loan = false, nil
		}
	}
}

// Close frees the pooled resources.
func (g *Graph[Spec, R]) Close() { g.pool.evict(0) }
