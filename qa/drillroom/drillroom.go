// Package drillroom gives a drill a private room, with other travelers in it.
package drillroom

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/qa/drill"
	"github.com/atelier/atelier/room"
)

const (
	convergenceDeadline = time.Minute
	convergencePoll     = 20 * time.Millisecond
)

// private is a drill's room. The scripted traveler is its editor. Each of the others has an engine and a
// simulation worker of its own, and stands where play begins.
type private struct {
	hosted *room.Hosted
	// members has the scripted traveler first.
	members []*room.Member
	engines []*engine.Engine
}

// Open takes a drill's engine into a new room with its world, and the other travelers.
func Open(ctx context.Context, scripted *engine.Engine, travelers int) (drill.Room, error) {
	hosted, err := room.Host(ctx, false)
	if err != nil {
		return nil, err
	}
	p := &private{hosted: hosted}
	if err := p.fill(ctx, scripted, travelers); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *private) fill(ctx context.Context, scripted *engine.Engine, travelers int) error {
	invitations, err := p.hosted.Invitations(ctx)
	if err != nil {
		return err
	}
	options := p.hosted.Options("Scripted")
	options.OwnClock = true
	member, err := room.Join(ctx, scripted, options)
	if err != nil {
		return err
	}
	p.members = append(p.members, member)
	for number := 2; number <= travelers; number++ {
		e := engine.New(engine.Options{NoGraphics: true})
		p.engines = append(p.engines, e)
		options := p.hosted.Options(fmt.Sprint("Traveler ", number))
		options.Invitation, options.Nearby = invitations.Traveler, scripted.State().Document.Folder
		if member, err = room.Join(ctx, e, options); err != nil {
			return err
		}
		p.members = append(p.members, member)
		e.Play.AllowScripts() // They are the drill's own.
		if err := e.Play.Start(play.Options{}); err != nil {
			return err
		}
	}
	for _, e := range p.engines {
		now, err := e.Await(ctx, func(s *engine.State) bool { return s.Play.Phase != play.Starting })
		if err := errors.Join(err, now.Play.Err); err != nil {
			return err
		}
	}
	return nil
}

func (p *private) Link() play.RoomLink { return p.members[0].Link() }

func (p *private) Publish(ctx context.Context) error {
	_, err := p.members[0].Publish(ctx)
	return err
}

func (p *private) Converge(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, convergenceDeadline)
	defer cancel()
	for {
		difference := room.Disagreement(p.members)
		if difference == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return difference
		case <-time.After(convergencePoll):
		}
	}
}

func (p *private) Close() {
	for _, member := range p.members {
		member.Leave()
	}
	for _, e := range p.engines {
		e.Close()
	}
	p.hosted.Close()
}
