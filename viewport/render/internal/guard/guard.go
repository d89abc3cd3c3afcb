// Package guard decides when costly recipes give way to plain surfaces, and when they come back.
package guard

import (
	"slices"
	"time"
)

const (
	// Frames count as slow for good once there have been slowFrames in a row, lasting slowTime together.
	slowFrames = 8
	slowTime   = 4 * time.Second
	// Probation is the healthy time that earns one recipe its return, and for which it is then watched.
	Probation = 15 * time.Second
	// A recipe that fails its probation this many times stays plain until it is edited.
	strikes = 2
)

// Guard watches the frames of one scene. The zero Guard has seen none.
type Guard struct {
	// plain lists the recipes that are held back, next to return first.
	plain    []string
	failures map[string]int
	onTrial  string
	// calmSince is the last slow frame or change of mind.
	calmSince time.Time
	slowRun   int
	slowFor   time.Duration
}

// Plain reports whether a recipe is held back.
func (g *Guard) Plain(recipe string) bool { return slices.Contains(g.plain, recipe) }

// Forget gives a recipe that was edited or removed a fresh start.
func (g *Guard) Forget(recipe string) {
	g.plain = slices.DeleteFunc(g.plain, func(id string) bool { return id == recipe })
	delete(g.failures, recipe)
	if g.onTrial == recipe {
		g.onTrial = ""
	}
}

// Slow notes a slow frame, and returns the recipes that it newly holds back. Costly lists the
// candidates, cheapest first. One on probation takes the blame alone.
func (g *Guard) Slow(now time.Time, took time.Duration, costly []string) []string {
	g.calmSince, g.slowRun, g.slowFor = now, g.slowRun+1, g.slowFor+took
	if g.slowRun < slowFrames || g.slowFor < slowTime {
		return nil
	}
	g.slowRun, g.slowFor = 0, 0
	blamed := slices.DeleteFunc(slices.Clone(costly), g.Plain)
	if g.onTrial != "" {
		if g.failures == nil {
			g.failures = map[string]int{}
		}
		g.failures[g.onTrial]++
		blamed, g.onTrial = []string{g.onTrial}, ""
	}
	g.plain = append(g.plain, blamed...)
	return blamed
}

// Healthy notes a frame that was not slow, and returns the recipe that it lets back, if any.
func (g *Guard) Healthy(now time.Time) string {
	g.slowRun, g.slowFor = 0, 0
	if now.Sub(g.calmSince) < Probation {
		return ""
	}
	g.onTrial = ""
	if next := slices.IndexFunc(g.plain, func(id string) bool { return g.failures[id] < strikes }); next >= 0 {
		g.onTrial, g.calmSince = g.plain[next], now
		g.plain = slices.Delete(g.plain, next, next+1)
	}
	return g.onTrial
}
