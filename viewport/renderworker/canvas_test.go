package renderworker

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/atelier/atelier/viewport/render"
	"github.com/atelier/atelier/worker/renderproto"
)

func TestARejectedSceneIsSettledButNeverAccepted(t *testing.T) {
	broken := render.Notice{Recipe: "moss", Node: "grain", Message: "no such function", BuildFailed: true}
	var c canvas
	for _, step := range []struct {
		what   string
		serial uint64
		now    render.Staging
		want   *renderproto.Staging
	}{
		{"the first scene", 1, render.Staging{}, &renderproto.Staging{Accepted: 1, Settled: 1}},
		{"a scene that needs a build", 2, render.Staging{Building: true}, &renderproto.Staging{Accepted: 1, Settled: 1, Building: true}},
		{"other work settling", 2, render.Staging{Building: true}, nil},
		{"the build failing", 2, render.Staging{Rejection: &broken}, &renderproto.Staging{Accepted: 1, Settled: 2, Rejection: new(renderproto.Notice(broken))}},
		{"other work settling afterwards", 2, render.Staging{}, nil},
		{"a good scene", 3, render.Staging{}, &renderproto.Staging{Accepted: 3, Settled: 3}},
	} {
		sent := step.serial > c.newest
		c.newest = step.serial
		if diff := cmp.Diff(step.want, c.progress(step.now, sent)); diff != "" {
			t.Errorf("after %s the engine hears (-want +got):\n%s", step.what, diff)
		}
	}
}
