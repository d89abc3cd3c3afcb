package protocol

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func FuzzInvitation(f *testing.F) {
	f.Add("atelier://127.0.0.1:4000/yard/t-abc")
	f.Add(" <ateliers://[::1]:4000/yard/e-abc/" + someHash + ">.")
	f.Fuzz(func(t *testing.T, text string) {
		invitation, err := ParseInvitation(text)
		if err != nil {
			return
		}
		if again, err := ParseInvitation(invitation.Reveal()); err != nil || again != invitation {
			t.Fatalf("%q does not read back: %v", invitation.Reveal(), err)
		}
	})
}

func FuzzMotions(f *testing.F) {
	motion := Motion{Pose: Pose{Place: "yard", Position: [3]float64{1, 2, 3}, Grounded: true}, Traveler: TravelerID("key"), TimeMs: 5}
	f.Add(motion.Append(motion.Append(nil)))
	f.Add(motion.Pose.Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		if pose, err := ParsePose(data); err == nil && !bytes.Equal(pose.Append(nil), data) {
			t.Fatalf("%+v is written as other bytes", pose)
		}
		motions, err := ParseMotions(nil, data)
		var written []byte
		for _, m := range motions {
			written = m.Append(written)
		}
		if err == nil && !bytes.Equal(written, data) {
			t.Fatalf("%+v is written as other bytes", motions)
		}
	})
}

func FuzzManifest(f *testing.F) {
	pinned, err := os.ReadFile("../../testdata/formats/room-manifest-1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(pinned)
	f.Fuzz(func(t *testing.T, data []byte) {
		manifest, err := ParseManifest(data)
		if err != nil {
			return
		}
		for _, file := range manifest.Files {
			if !filepath.IsLocal(file.Path) {
				t.Fatalf("%q leaves the world's folder", file.Path)
			}
		}
	})
}
