package editstate

import (
	"slices"
	"strings"

	"github.com/atelier/atelier/workshop/internal/draft"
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
		if !strings.HasPrefix(problem.Path, "nodes.") && !strings.HasPrefix(problem.Path, "outputs.") {
			add(Finding{Text: problem.Error(), Warning: problem.Warning})
		}
	}
	for _, card := range s.Graph().Cards() {
		for _, problem := range s.Problems(card) {
			if problem.Path = card; card == draft.Output {
				problem.Path = "Surface"
			}
			unused := card != draft.Output && !s.draft.Analysis().Nodes[card].Used
			add(Finding{Card: card, Text: problem.Error(), Warning: problem.Warning || unused})
		}
	}
	return slices.Concat(errs, warnings)
}
