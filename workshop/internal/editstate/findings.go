package editstate

import (
	"slices"
	"strings"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

// Finding is a problem in words for the user. Its Card is empty when it concerns the whole recipe.
type Finding struct {
	Card, Text string
	Warning    bool
}

// Findings lists every error, then every warning. What is wrong with an unused node is only a warning, since the
// node is not stored.
func (s *State) Findings() []Finding {
	var errs, warnings []Finding
	add := func(f Finding) {
		if f.Warning {
			warnings = append(warnings, f)
		} else {
			errs = append(errs, f)
		}
	}
	for _, problem := range s.draft.Analysis().Problems {
		if !strings.HasPrefix(problem.Path, "nodes.") && !strings.HasPrefix(problem.Path, "outputs.") && !strings.HasPrefix(problem.Path, "groups.") {
			add(Finding{Text: problem.Error(), Warning: problem.Warning})
		}
	}
	for _, card := range s.Graph().Cards() {
		for _, problem := range s.Problems(card) {
			if problem.Path = card; card == draft.Output {
				problem.Path = s.Graph().OutputTitle()
			}
			unused := card != draft.Output && !s.draft.Analysis().Nodes[card].Used
			add(Finding{Card: card, Text: problem.Error(), Warning: problem.Warning || unused})
		}
	}
	return slices.Concat(errs, warnings)
}

// faultInside returns the first error in the group of an instance, or in one that it uses, or "".
func (s *State) faultInside(card string) string {
	node, _ := s.Graph().Node(card)
	if node.Op != surface.GroupOp {
		return ""
	}
	used := s.Graph().Recipe.Groups.UsedBy([]surface.Node{node})
	for _, problem := range s.draft.Analysis().Problems {
		if steps := strings.Split(problem.Path, "."); !problem.Warning && len(steps) > 1 && steps[0] == "groups" && used[steps[1]] != nil {
			if len(steps) > 3 {
				return steps[3] + ": " + problem.Message
			}
			return problem.Message
		}
	}
	return ""
}

// RevealFault opens the graph that holds the first error, and returns that error.
func (s *State) RevealFault() (Finding, bool) {
	for s.Open(nil); ; {
		findings := s.Findings()
		if len(findings) == 0 || findings[0].Warning {
			return Finding{}, false
		}
		path := s.draft.Path()
		if s.faultInside(findings[0].Card) != "" {
			s.Open(append(slices.Clip(path), findings[0].Card))
		}
		if len(s.draft.Path()) == len(path) {
			return findings[0], true
		}
	}
}
