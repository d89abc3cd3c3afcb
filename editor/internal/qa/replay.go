package qa

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// ending is where a play came to rest.
type ending struct {
	tick     uint64
	place    string
	position mgl64.Vec3
	// digest is empty if the play was stopped or replayed while it ran.
	digest string
}

func endingOf(play play.State) ending {
	end := ending{tick: uint64(play.State.Tick), place: play.State.Place, position: play.State.Traveler.Position}
	if play.AtRest {
		end.digest = play.Digest
	}
	return end
}

// compare says in a sentence how a replay ended, against the play that it repeats.
func (before ending) compare(after ending) string {
	switch apart := after.position.Sub(before.position).Len(); {
	case before.digest != "" && before.digest == after.digest:
		return "The replay ended in the same state."
	case before.place != after.place:
		return fmt.Sprintf("The replay ended in %q, not in %q.", after.place, before.place)
	case apart >= 0.0005:
		return fmt.Sprintf("The replay ended %.3f m from where the play did.", apart)
	case before.digest != "":
		return "The replay ended on the same spot, but something else differs."
	}
	return "The replay ended on the same spot."
}

// replay plays a run's input again in the world as it is now, and says how the two endings compare.
type replay struct {
	session *session.Session
	// latest is the furthest that the present or last play has got, and awaited the same of the one being replayed.
	latest  ending
	awaited *ending
	verdict string
}

func registerReplay(s *session.Session) *replay {
	r := &replay{session: s}
	s.OnChange(func(session.Change) { r.follow(s.State()) })
	s.Register(session.Command{
		ID: replayCommand, Title: "Replay the input with a ghost", Menu: session.QAMenu, Group: "replay", Keys: "F8", Icon: theme.Icon("route"),
		Enabled: recorded(s), Run: r.start,
	}, session.Command{
		ID: clearGhostCommand, Title: "Clear the ghost", Menu: session.QAMenu, Group: "replay",
		Enabled: func() bool { return len(s.State().QA.Ghost) > 0 }, Run: s.Play.ClearGhost,
	})
	return r
}

func (r *replay) start() {
	r.session.Sync()
	played := r.latest
	if r.session.Succeeded("Cannot replay", r.session.Play.ReplayInput()) {
		r.awaited, r.latest, r.verdict = &played, ending{}, ""
	}
}

func (r *replay) follow(now *engine.State) {
	if len(now.QA.Ghost) == 0 {
		r.awaited, r.verdict = nil, ""
	}
	if now.Play.State == nil || currentTick(now) != now.QA.LastTick {
		return
	}
	// The first digest of a tick stands: a rewind or an edit that follows is no part of the play.
	if end := endingOf(now.Play); end.tick != r.latest.tick || r.latest.digest == "" {
		r.latest = end
	}
	// A play that was cut off while it ran may have gone a few ticks past the last one seen, so it has no verdict.
	if r.awaited != nil && r.awaited.tick == r.latest.tick && now.Play.AtRest {
		r.verdict, r.awaited = r.awaited.compare(r.latest), nil
		if !r.session.PanelShown(panelID) {
			r.session.Notify(r.verdict)
		}
	}
}
