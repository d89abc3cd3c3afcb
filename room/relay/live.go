package relay

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats.go"

	"github.com/atelier/atelier/room/protocol"
)

// Motion, chat and presence are never stored. They pass between a room's relays by plain NATS subjects.
const (
	motionTopic   = "motion"
	chatTopic     = "chat"
	presenceTopic = "presence"

	// batchWindow is a third of a tick. Batching makes a room's writes grow with its travelers, not their square.
	batchWindow = 11 * time.Millisecond
	// presenceLifetime is how long the travelers of a silent relay stay on the roster.
	presenceLifetime = 5 * heartbeat
	chatHistory      = 50
)

// presence is who is at one relay.
type presence struct {
	Relay    string          `json:"relay"`
	Peers    []protocol.Peer `json:"peers"`
	received time.Time
}

func (r *room) subject(topic string) string { return "atelier.live." + r.name + "." + topic }

func (r *room) publishLive(topic string, data []byte) {
	_ = r.relay.conn.Publish(r.subject(topic), data) // What cannot be sent now is not worth sending later.
}

func (r *room) receiveLive(message *nats.Msg) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch message.Subject {
	case r.subject(motionTopic):
		r.fanOut(message.Data)
	case r.subject(chatTopic):
		var line protocol.Line
		if json.Unmarshal(message.Data, &line) == nil {
			r.addChat(line)
		}
	case r.subject(presenceTopic):
		there := presence{received: time.Now()}
		if json.Unmarshal(message.Data, &there) != nil {
			return
		}
		_, known := r.otherRelays[there.Relay]
		if r.otherRelays[there.Relay] = there; !known {
			r.announce()
		}
		r.updateRoster()
	}
}

func (r *room) move(motion protocol.Motion) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.motion) == 0 {
		r.batching.Reset(batchWindow)
	}
	r.motion = motion.Append(r.motion)
}

func (r *room) sendBatch() {
	r.mu.Lock()
	defer r.mu.Unlock()
	batch := r.motion
	r.motion = make([]byte, 0, len(batch))
	r.fanOut(batch)
	if len(r.otherRelays) > 0 {
		r.publishLive(motionTopic, batch)
	}
}

func (r *room) say(line protocol.Line) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.addChat(line)
	r.publishLive(chatTopic, encode(line))
}

func (r *room) refreshPresence() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for relay, there := range r.otherRelays {
		if time.Since(there.received) > presenceLifetime {
			delete(r.otherRelays, relay)
		}
	}
	r.announce()
	r.updateRoster()
}

// The rest is called with the room's mutex held.

func (r *room) fanOut(batch []byte) {
	for s := range r.sessions {
		s.sendMotion(batch)
	}
}

func (r *room) broadcast(reply protocol.Reply) {
	data := encode(reply)
	for s := range r.sessions {
		s.sendText(data)
	}
}

func (r *room) addChat(line protocol.Line) {
	r.chat = append(r.chat[max(len(r.chat)-chatHistory+1, 0):], line)
	r.broadcast(protocol.Reply{Chat: &line})
}

func (r *room) peersHere() (peers []protocol.Peer) {
	for s := range r.sessions {
		peers = append(peers, s.peer)
	}
	return peers
}

func (r *room) announce() {
	r.publishLive(presenceTopic, encode(presence{Relay: r.relay.id, Peers: r.peersHere()}))
}

// rosterWith lists everyone once, by slot. A traveler who has just moved between relays is at both.
func (r *room) rosterWith(newcomers ...protocol.Peer) (roster []protocol.Peer) {
	everyone := append(newcomers, r.peersHere()...)
	for _, there := range r.otherRelays {
		everyone = append(everyone, there.Peers...)
	}
	for _, peer := range everyone {
		if !slices.ContainsFunc(roster, func(p protocol.Peer) bool { return p.ID == peer.ID }) {
			roster = append(roster, peer)
		}
	}
	slices.SortFunc(roster, func(a, b protocol.Peer) int { return cmp.Or(cmp.Compare(a.Slot, b.Slot), cmp.Compare(a.ID, b.ID)) })
	return roster
}

func (r *room) updateRoster(newcomers ...protocol.Peer) {
	if roster := r.rosterWith(newcomers...); !slices.Equal(roster, r.roster) {
		r.roster = roster
		r.broadcast(protocol.Reply{Roster: roster})
	}
}
