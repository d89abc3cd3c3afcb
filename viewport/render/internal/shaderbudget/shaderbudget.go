// Package shaderbudget decides when costly recipes give way to plain surfaces, and when they come back.
package shaderbudget

import (
	"slices"
	"time"
)

const (
	// Recipes are held back after slowFrames slow frames in a row, which together last at least slowTime.
	slowFrames = 8
	slowTime   = 4 * time.Second
	// Probation is the time without a slow frame after which one recipe returns. It is then watched for as long again.
	Probation = 15 * time.Second
	// A recipe that fails its probation this many times stays plain until it is edited.
	maxFailures = 2
)

// A frame on a GPU is slow from slowFrame on. On any adapter, one that takes stalledFrame is slow whatever its resolution.
const slowFrame, stalledFrame = 28 * time.Millisecond, 4 * time.Second

// Pace is what a frame's time says about the recipes.
type Pace uint8

// The paces. A Shrinking frame is slow, but a lower resolution has yet to be tried.
const (
	Quick Pace = iota
	Shrinking
	TooSlow
)

// PaceOf judges a frame.
func PaceOf(took time.Duration, software, shrinkable bool) Pace {
	switch {
	case took >= stalledFrame:
		return TooSlow
	case software || took < slowFrame:
		return Quick
	case shrinkable:
		return Shrinking
	}
	return TooSlow
}

// Budget watches the frames of one scene. The zero Budget has seen none.
type Budget struct {
	// disabled lists the recipes that are held back, next to return first.
	disabled    []string
	failures    map[string]int
	onProbation string
	// calmSince is the time of the last slow frame, or of the last recipe's return.
	calmSince time.Time
	slowRun   int
	slowFor   time.Duration
}

// Disabled reports whether a recipe is held back.
func (g *Budget) Disabled(recipe string) bool { return slices.Contains(g.disabled, recipe) }

// Forget gives a recipe that was edited or removed a fresh start.
func (g *Budget) Forget(recipe string) {
	g.disabled = slices.DeleteFunc(g.disabled, func(id string) bool { return id == recipe })
	delete(g.failures, recipe)
	if g.onProbation == recipe {
		g.onProbation = ""
	}
}

// Slow notes a slow frame, and returns the recipes that it newly holds back. Costly lists the
// candidates, cheapest first. If one is on probation, only that one is held back.
func (g *Budget) Slow(now time.Time, took time.Duration, costly []string) []string {
	g.calmSince, g.slowRun, g.slowFor = now, g.slowRun+1, g.slowFor+took
	if g.slowRun < slowFrames || g.slowFor < slowTime {
		return nil
	}
	g.slowRun, g.slowFor = 0, 0
	suspects := slices.DeleteFunc(slices.Clone(costly), g.Disabled)
	if g.onProbation != "" {
		if g.failures == nil {
			g.failures = map[string]int{}
		}
		g.failures[g.onProbation]++
		suspects, g.onProbation = []string{g.onProbation}, ""
	}
	g.disabled = append(g.disabled, suspects...)
	return suspects
}

// Healthy notes a frame that was not slow, and returns the recipe that it lets back, if any.
func (g *Budget) Healthy(now time.Time) string {
	g.slowRun, g.slowFor = 0, 0
	if now.Sub(g.calmSince) < Probation {
		return ""
	}
	g.onProbation = ""
	if next := slices.IndexFunc(g.disabled, func(id string) bool { return g.failures[id] < maxFailures }); next >= 0 {
		g.onProbation, g.calmSince = g.disabled[next], now
		g.disabled = slices.Delete(g.disabled, next, next+1)
	}
	return g.onProbation
}
