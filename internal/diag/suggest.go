package diag

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestComparedWord keeps a huge key from costing a huge edit-distance table.
const longestComparedWord = 128

// Suggest returns `did you mean "x"?` for the known word nearest to typed, or "" when none is near.
func Suggest(typed string, known []string) string {
	if len(typed) > longestComparedWord {
		return ""
	}
	nearest, limit := "", min(max(len(typed)/2, 1), 3)+1
	for _, word := range known {
		if distance := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(word)); distance < limit {
			nearest, limit = word, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", nearest)
}
