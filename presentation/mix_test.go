package presentation

import (
	"math"
	"testing"

	"github.com/atelier/atelier/assets/mesh"
)

func TestMixesAndFiguresCrossAHopAndAreCharged(t *testing.T) {
	mix := &Mix{Joints: 20, Layers: []mesh.ClipLayer{{Clip: -1, Weight: 1}, {Clip: 3, Time: 9.5, Weight: 0.5, Loop: true, Root: mesh.Pinned, Mask: -7}}}
	file := Asset{Path: "hero.glb", Hash: "abc"}
	actors := []Actor{{ID: "you", Mix: mix, Figure: Figure{Model: file, Gaits: [6]int{0, 1, -1}, Turn: 90, Parts: 30, Joints: 65}}}
	scene, err := NewScene(Environment{Limits: StandardLimits}, []*Object{{ID: "a", Matrix: Identity, Mesh: Mesh{Model: file, Skinned: true}, Mix: mix}}, actors)
	if err != nil || scene.Usage() != (Limits{Instances: 31, SkinMatrices: 85}) {
		t.Fatalf("it uses %+v: %v", scene.Usage(), err)
	}
	actors[0].Mix = Between(&Mix{Layers: []mesh.ClipLayer{{Clip: 3, Time: 9.25, Mask: -7}}}, mix, 0.5)
	if layer := actors[0].Mix.Layers[1]; layer.Time != 9.375 || layer.Weight != 0.25 {
		t.Errorf("half way there is %+v", layer)
	}
	later, _ := scene.Apply(Patch{Actors: &actors})
	source, receiver := NewSource(1), &Receiver{}
	for i, sent := range []*Scene{scene, later} {
		var message Message
		data, _ := source.Publish(sent).AppendBinary(nil)
		if err := message.UnmarshalBinary(data); err != nil || (message.Kind == MotionMessage) != (i == 1) {
			t.Fatalf("a %s: %v", message.Kind, err)
		}
		if _, err := receiver.Receive(&message); err != nil || !Diff(sent, receiver.Scene()).Empty() {
			t.Fatalf("the receiver holds another scene: %v", err)
		}
	}
	actors[0].Mix.Layers[0].Weight = math.NaN()
	if _, err := scene.Apply(Patch{Actors: &actors}); err == nil {
		t.Error("a weight that is no number is taken")
	}
}

func TestARemoteTravelerWindsUpBeforeItMovesAndRestsWhenItsLinkStalls(t *testing.T) {
	var playout Playout
	actor := Actor{ID: "guest"}
	sample := func(tick int, arrives bool) Actor {
		if now := float64(tick) * minDelayMs; arrives {
			actor.Stamp = &Stamp{Stream: "s", Sequence: uint64(tick + 1), TimeMs: now}
		}
		shown, _ := playout.Sample([]Actor{actor}, float64(tick)*minDelayMs)
		return shown[0]
	}
	for tick := range 60 {
		sample(tick, true)
	}
	actor.Position[0], actor.Yaw = 0.1, 30
	if shown := sample(60, true); shown.Position[0] != 0 || math.Abs(shown.Lead-3) > 1e-6 || shown.Yaw <= 0 || shown.Yaw > 30 {
		t.Errorf("as the first step arrives: %+v", shown)
	}
	for tick := 61; tick < 70; tick++ {
		sample(tick, false)
	}
	if shown := sample(70, false); shown.Lead != 0 {
		t.Errorf("after a stall: %+v", shown)
	}
}
