package room

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"testing"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/qa/workertest"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	os.Exit(m.Run())
}

var check = roomtest.Check

// person is an engine and its membership.
type person struct {
	*Member
	t *testing.T
}

func newEngine(t *testing.T) *engine.Engine {
	e := engine.New(engine.Options{NoGraphics: true, Store: store.New(t.TempDir())})
	t.Cleanup(e.Close)
	// Faults here are exits, which are seen at once, so a slow machine need never look like a stall.
	policy := recovery.DefaultPolicy()
	policy.Watchdog *= 100
	e.Play.Configure(policy)
	return e
}

func enter(t *testing.T, e *engine.Engine, options Options) person {
	t.Helper()
	if options.StateDir == "" {
		options.StateDir = t.TempDir()
	}
	member, err := Join(roomtest.Context(t), e, options)
	check(t, err)
	t.Cleanup(member.Leave)
	return person{member, t}
}

// fixture is a room, and the editor who brought its world.
type fixture struct {
	t *testing.T
	relay.Invitations
	host person
}

func newRoom(t *testing.T, text string, files fs.FS) fixture {
	t.Helper()
	t.Parallel()
	invitations, e := roomtest.Invitations(t, roomtest.Relay(t, relay.Options{}), "main"), newEngine(t)
	check(t, e.Document.Create(roomtest.World(t, text), files))
	return fixture{t, invitations, enter(t, e, Options{Invitation: invitations.Editor, Name: "Host", Edit: true})}
}

func (f fixture) guest(invitation protocol.Invitation, name string) person {
	f.t.Helper()
	return enter(f.t, newEngine(f.t), Options{Invitation: invitation, Name: name, Edit: true})
}

// behindProxy is a guest whose link can be cut, and mended.
func (f fixture) behindProxy(invitation protocol.Invitation, name string) (p person, cut, mend func()) {
	f.t.Helper()
	address := invitation.Address
	proxy := roomtest.NewProxy(f.t, address)
	invitation.Address = proxy.Address()
	p = f.guest(invitation, name)
	cut = func() {
		proxy.Redirect("")
		p.reach("the break", func(s Status) bool { return s.Disconnected != nil })
	}
	return p, cut, func() { proxy.Redirect(address) }
}

func (p person) await(what string, condition func(*engine.State) bool) *engine.State {
	p.t.Helper()
	now, err := p.engine.Await(roomtest.Context(p.t), func(s *engine.State) bool { return s.Play.Err != nil || condition(s) })
	if err != nil || now.Play.Err != nil {
		p.t.Fatalf("%s waited for %s: %v; play is %+v at %+v", p.options.Name, what, err, now.Play, now.Play.State)
	}
	return now
}

func (p person) reach(what string, condition func(Status) bool) (status Status) {
	p.t.Helper()
	roomtest.Eventually(p.t, func() error {
		if status = p.Status(); !condition(status) {
			return fmt.Errorf("%s waited for %s: %+v", p.options.Name, what, status)
		}
		return nil
	})
	return status
}

func (p person) reachRevision(number uint64) {
	p.t.Helper()
	p.reach(fmt.Sprint("revision ", number), func(s Status) bool { return s.Revision == number })
}

func (p person) playAt(position world.Vec3) {
	p.t.Helper()
	check(p.t, p.engine.Play.Start(play.Options{Spawn: &world.Spawn{Position: position}}))
	p.await("play to begin", func(s *engine.State) bool { return s.Play.Phase == play.Running })
}

func holdsKey(s *engine.State) bool { return len(s.Play.State.Story.Inventory) == 1 }

func (p person) walkToKey() {
	p.t.Helper()
	p.engine.Play.SetInput(state.Input{Move: [2]float64{0, -1}})
	p.await("the key", holdsKey)
	p.engine.Play.SetInput(state.Input{})
}

func (p person) interact() {
	p.engine.Play.SetInput(state.Input{Interact: true})
	p.engine.Play.SetInput(state.Input{})
}

func (p person) change(id string, change func(*world.Object)) {
	p.t.Helper()
	check(p.t, p.engine.Document.Apply(edit.New("Change "+id, edit.Update("yard", id, change))))
}

func (p person) rename(id, name string) {
	p.t.Helper()
	p.change(id, func(o *world.Object) { o.Name = name })
}

func (p person) nameOf(id string) string {
	return p.engine.State().Document.World.Place("yard").Objects.Get(id).Name
}

func (p person) publish() protocol.Receipt {
	p.t.Helper()
	receipt, err := p.Publish(roomtest.Context(p.t))
	check(p.t, err)
	return receipt
}

func converge(t *testing.T, people ...person) {
	t.Helper()
	var members []*Member
	for _, p := range people {
		members = append(members, p.Member)
	}
	roomtest.Eventually(t, func() error { return Disagreement(members) })
}

// tiled is the yard with a floor that needs an image.
const tiled = `{"format": 1, "places": [{"id": "yard",
	"surfaceGraphs": {"tiles": {"format": 2, "nodes": [
		{"id": "uv", "op": "input", "source": "uv"}, {"id": "map", "op": "image", "path": "images/tile é.png", "a": "uv"},
		{"id": "zero", "op": "constant", "value": 0}],
		"outputs": {"color": "map", "roughness": "zero", "metalness": "zero", "emission": "map"}}},
	"objects": [{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [9, 1, 9], "material": {"graph": "tiles"}}]}]}`

const tilePath = "images/tile é.png"

func tile(t *testing.T, shade uint8) []byte {
	t.Helper()
	picture := image.NewGray(image.Rect(0, 0, 2, 2))
	picture.SetGray(0, 0, color.Gray{Y: shade})
	var encoded bytes.Buffer
	check(t, png.Encode(&encoded, picture))
	return encoded.Bytes()
}
