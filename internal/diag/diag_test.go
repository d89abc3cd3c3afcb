package diag

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAProblemLeavesOutWhatIsUnknown(t *testing.T) {
	for want, problem := range map[string]Problem{
		"a.json:2:3: warning: x.y: bad (fix it)": {File: "a.json", Line: 2, Column: 3, Path: "x.y", Message: "bad", Suggestion: "fix it", Warning: true},
		"a.json: bad":                            {File: "a.json", Message: "bad"},
		"line 2, column 3: bad":                  {Line: 2, Column: 3, Message: "bad"},
	} {
		if got := problem.Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyARefusalIsAnErrorAndItSurvivesWrapping(t *testing.T) {
	var problems Problems
	if problems.Warnf("", "idle"); problems.Err() != nil {
		t.Error("a warning is an error")
	}
	problems.Addf("b", "bad")
	nested := problems.Under("a")
	if nested[0].Path != "a" || nested[1].Path != "a.b" || problems[1].Path != "b" {
		t.Errorf("got %v from %v", nested, problems)
	}
	if got := From(fmt.Errorf("opening: %w", nested.Err())); !slices.Equal(got, nested) {
		t.Errorf("got %v", got)
	}
	if got := From(errors.New("plain")); !slices.Equal(got, Problems{{Message: "plain"}}) || From(nil) != nil {
		t.Errorf("got %v", got)
	}
}

func TestOnlyANearWordIsSuggested(t *testing.T) {
	for typed, want := range map[string]string{"Colr": `did you mean "color"?`, "speed": "", strings.Repeat("color", 100): ""} {
		if got := Suggest(typed, []string{"collider", "color"}); got != want {
			t.Errorf("%.10s: got %q", typed, got)
		}
	}
}
