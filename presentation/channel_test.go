package presentation

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/world/surface"
)

// hop is a channel and its reader, with the transfers between them held for the test to deliver.
type hop struct {
	*testing.T

	channel  *Channel
	reader   *Reader
	receiver Receiver
	scene    *Scene
	sent     [][]byte
	samples  int

	sampleErr, sendErr error
}

func newHop(t *testing.T) *hop {
	h := &hop{T: t, scene: newLink(t).source.Scene()}
	h.reader = NewReader(3, &h.receiver)
	h.channel = NewChannel(3, NewSource(1),
		func() (*Scene, error) { h.samples++; return h.scene, h.sampleErr },
		func(transfer []byte) error { h.sent = append(h.sent, transfer); return h.sendErr })
	h.check(h.channel.Request())
	h.acknowledge(h.read())
	return h
}

func (h *hop) check(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *hop) move(x float64) {
	h.scene = must(h.scene.Apply(objects(box("a", x))))(h)
	h.check(h.channel.Request())
}

func (h *hop) last() []byte        { return h.sent[len(h.sent)-1] }
func (h *hop) read() Ack           { return must(h.reader.Read(h.last()))(h) }
func (h *hop) acknowledge(ack Ack) { h.check(h.channel.Acknowledge(ack)) }

func (h *hop) expect(transfers int, kind Kind) {
	h.Helper()
	if len(h.sent) != transfers || h.channel.outstanding != kind {
		h.Fatalf("%d transfers with %q outstanding, want %d with %q", len(h.sent), h.channel.outstanding, transfers, kind)
	}
}

func TestRequestsCoalesceBehindOneTransfer(t *testing.T) {
	h := newHop(t)
	for x := range 100 {
		h.move(float64(x + 1))
	}
	h.expect(2, DeltaMessage)
	h.acknowledge(h.read())
	h.acknowledge(h.read())
	h.expect(3, "")
	if x := h.receiver.Scene().Object("a").Matrix[12]; x != 100 || h.samples != 3 {
		t.Errorf("the reader has x = %v after %d samples", x, h.samples)
	}
	if &h.sent[0][0] != &h.sent[2][0] {
		t.Error("the buffer was not reused")
	}
}

func TestWrongAndDuplicateAcknowledgementsReleaseNothing(t *testing.T) {
	h := newHop(t)
	h.move(1)
	h.move(2)
	first := h.read()
	for _, wrong := range []Ack{{}, {Epoch: 2, Delivery: first.Delivery}, {Epoch: 3, Delivery: first.Delivery + 1, Baseline: true}} {
		h.acknowledge(wrong)
		h.expect(2, DeltaMessage)
	}
	h.acknowledge(first)
	h.move(3)
	h.acknowledge(first)
	h.expect(3, DeltaMessage)
}

func TestALostDeltaIsNoticedEvenWhenNothingElseChanges(t *testing.T) {
	h := newHop(t)
	h.move(1)
	h.acknowledge(must(h.reader.Drop(h.last()))(t))
	h.check(h.channel.Request())
	h.expect(3, MotionMessage)
	h.acknowledge(h.read())
	h.expect(4, BaselineMessage)
	h.acknowledge(h.read())
	if describe(h.receiver.Scene()) != describe(h.scene) {
		t.Error("the reader did not catch up")
	}
}

func TestAFailureLeavesABaselineForTheNextRequest(t *testing.T) {
	broken := errors.New("broken")
	for name, fault := range map[string]func(*hop) *error{
		"projection": func(h *hop) *error { return &h.sampleErr },
		"send":       func(h *hop) *error { return &h.sendErr },
	} {
		h := newHop(t)
		*fault(h) = broken
		if err := h.channel.Request(); !errors.Is(err, broken) || h.channel.Busy() {
			t.Fatalf("a failed %s gave %v", name, err)
		}
		*fault(h), h.sent = nil, nil
		h.move(1)
		h.expect(1, BaselineMessage)
	}
}

func TestADamagedTransferIsReplacedButNotForEver(t *testing.T) {
	h := newHop(t)
	h.move(1)
	for range 2 {
		h.last()[envelopeLength+1] = 0xff
		ack, err := h.reader.Read(h.last())
		if err == nil || !ack.Baseline {
			t.Fatalf("a damaged transfer gave %+v, %v", ack, err)
		}
		h.acknowledge(ack)
	}
	h.expect(3, "")
	h.check(h.channel.Request())
	h.expect(4, BaselineMessage)
}

func TestTheReaderChecksTheEnvelope(t *testing.T) {
	h := newHop(t)
	repeated := slices.Clone(h.last())
	h.move(1)
	changed := func(at int, value byte) []byte {
		transfer := slices.Clone(h.last())
		transfer[at] = value
		return transfer
	}
	before := h.receiver.Scene()
	for _, c := range []struct {
		fault    string
		transfer []byte
	}{
		{"shorter", h.last()[:10]},
		{`"ATX2" is unknown`, changed(3, '2')},
		{"epoch 2", changed(4, 2)},
		{"delivery 1 came after", repeated},
		{"claims", h.last()[:len(h.last())-1]},
	} {
		if _, err := h.reader.Read(c.transfer); err == nil || !strings.Contains(err.Error(), c.fault) || h.receiver.Scene() != before {
			t.Errorf("got %v, want a refusal about %q", err, c.fault)
		}
	}
}

func TestAClosedChannelIsSilent(t *testing.T) {
	h := newHop(t)
	h.move(1)
	h.move(2)
	ack := h.read()
	h.channel.Close()
	h.acknowledge(ack)
	h.move(3)
	h.expect(2, "")
}

func TestTheLargestSceneFitsItsTransfer(t *testing.T) {
	long := func(size int, letter rune) string { return strings.Repeat("x", size-2) + string(letter+0x100) }
	object := skinned(long(maxNameBytes, 0), MaxPalette)
	object.Owner, object.Mesh.Model = object.ID, Asset{long(maxTextBytes, 0), object.ID}
	object.Light, object.Water, object.Outline, object.Motion = &Light{}, &Water{}, &Outline{Priority: maxLevel}, Bob
	object.Material.Parameters = map[string]surface.Value{}
	for i := range maxParameters {
		object.Material.Parameters[long(maxNameBytes, rune(i))] = surface.Number(1)
	}
	limits := Limits{Instances: 1, Lights: 1, SkinMatrices: MaxPalette}
	size := func(list ...*Object) int {
		scene := must(NewScene(Environment{Limits: limits}, list, nil))(t)
		return len(must(appendTransfer(nil, 1, 1, NewSource(1).Publish(scene)))(t))
	}
	if took, room := size(object)-size(), MaxTransfer(Limits{Instances: 1, SkinMatrices: MaxPalette})-MaxTransfer(Limits{}); took > room {
		t.Errorf("the largest object takes %d bytes, and has room for %d", took, room)
	}
}
