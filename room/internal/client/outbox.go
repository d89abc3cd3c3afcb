package client

import (
	"slices"
	"time"

	"github.com/atelier/atelier/room/protocol"
)

const (
	pingEvery = time.Second
	// A pose is repeated while the simulation is silent, for those who join meanwhile or missed it.
	poseEvery = 500 * time.Millisecond
	// resendAfter repeats a request that was refused for coming too fast, or for lack of space.
	resendAfter = 5 * time.Second
)

// outbox holds what is unsent or unanswered. One batch of intents is in flight at a time.
type outbox struct {
	pose  protocol.Pose
	moved bool
	// requests are sent once, and are lost in a break.
	requests []protocol.Request

	intents []protocol.Intent
	// Intent IDs: the highest made, the highest in flight, and the highest not to resend after a reconnection.
	highest, sent, abandoned     uint64
	syncWanted, syncSent, synced uint64

	poseAt, pingAt, askedAt time.Time
}

func (o *outbox) dropThrough(id uint64) {
	o.intents = slices.DeleteFunc(o.intents, func(intent protocol.Intent) bool { return intent.ID <= id })
}

func (o *outbox) reconnected() {
	o.dropThrough(o.abandoned)
	o.requests, o.sent, o.syncSent, o.moved, o.pingAt = nil, 0, 0, true, time.Time{}
}

// nextPose returns the pose if it is due.
func (o *outbox) nextPose(now time.Time) (protocol.Pose, bool) {
	if !o.moved && now.Sub(o.poseAt) < poseEvery {
		return protocol.Pose{}, false
	}
	o.moved, o.poseAt = false, now
	return o.pose, true
}

// nextRequest returns the most urgent request, if any is due.
func (o *outbox) nextRequest(now time.Time) (request protocol.Request, due bool) {
	overdue := now.Sub(o.askedAt) > resendAfter
	switch {
	case now.Sub(o.pingAt) >= pingEvery:
		request.Ping, o.pingAt = pingAt(now), now
	case len(o.intents) > 0 && (o.intents[0].ID > o.sent || overdue):
		request.Intents = slices.Clone(o.intents[:min(len(o.intents), protocol.MaxIntents)])
		o.sent, o.askedAt = request.Intents[len(request.Intents)-1].ID, now
	case len(o.intents) == 0 && o.synced < o.syncWanted && (o.syncSent < o.syncWanted || overdue):
		request.Sync, o.syncSent, o.askedAt = o.syncWanted, o.syncWanted, now
	case len(o.requests) > 0:
		request, o.requests = o.requests[0], o.requests[1:]
	default:
		return request, false
	}
	return request, true
}
