package mixer

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/sound/internal/decode"
)

// voice is a sound under way.
type voice struct {
	state.Voice
	// stream is nil once a sound has ended or failed.
	stream *decode.Stream
	unread []decode.Frame
	// around is the last four frames. The sound is at a share of the way from the second to the third.
	around [4]decode.Frame
	share  float64
	// tail counts the frames since the end, which are still passing through around.
	tail int

	// level follows a fade from 0 to 1. Gains are those at the end of the last tick, once it has been heard.
	level         float64
	gains         [2]float32
	heard, fading bool
}

func (v *voice) close() {
	if v.stream != nil {
		v.stream.Close()
		v.stream = nil
	}
}

// refill reports whether there is more to hear.
func (v *voice) refill(sounds *clips) bool {
	for opened := false; v.stream != nil; opened = true {
		var err error
		if v.unread, err = v.stream.Next(); err == nil {
			return true
		}
		if v.close(); v.Loop && !opened {
			v.stream = sounds.open(v.Source)
		}
	}
	return false
}

// placed returns the gain in each ear.
func (v *voice) placed(ear mgl64.Vec3, yaw float64) [2]float64 {
	// Not all of a sound goes to one ear, and one from behind is a little quieter.
	const widest, behind = 0.85, 0.2
	if v.Range == 0 {
		return [2]float64{1, 1}
	}
	to := mgl64.Vec3(v.Position).Sub(ear)
	distance, near := to.Len(), min(v.Near, v.Range/2)
	beyond := mgl64.Clamp((distance-near)/(v.Range-near), 0, 1)
	gain := near / max(distance, near) * (1 - beyond*beyond)
	sin, cos := math.Sincos(mgl64.DegToRad(yaw))
	// Within a metre it closes in on the middle, so that it does not flip as it passes.
	right, back := (to[0]*cos-to[2]*sin)/max(distance, 1), (to[0]*sin+to[2]*cos)/max(distance, 1)
	gain *= 1 - behind*max(back, 0)
	toRight, toLeft := math.Sincos((1 + widest*right) * math.Pi / 4)
	return [2]float64{gain * toLeft, gain * toRight}
}

// mix adds one tick of the voice. Gains slide across it, so that nothing clicks.
func (v *voice) mix(into []decode.Frame, gains [2]float32, sounds *clips) {
	if !v.heard {
		v.gains, v.heard = gains, true
	}
	if v.stream == nil {
		return
	}
	step, length := v.Pitch*float64(v.stream.Rate)/Rate, float32(len(into))
	left, right := v.gains[0], v.gains[1]
	leftStep, rightStep := (gains[0]-left)/length, (gains[1]-right)/length
	v.gains = gains
	for i := range into {
		for v.share += step; v.share >= 1; v.share-- {
			if !v.advance(sounds) {
				return
			}
		}
		t, a := float32(v.share), &v.around
		l := catmullRom(a[0][0], a[1][0], a[2][0], a[3][0], t)
		r := l
		if v.Range == 0 {
			r = catmullRom(a[0][1], a[1][1], a[2][1], a[3][1], t)
		}
		left, right = left+leftStep, right+rightStep
		into[i][0], into[i][1] = into[i][0]+l*left, into[i][1]+r*right
	}
}

// advance takes in the next frame. A voice with a position has both of its sides in the left one.
func (v *voice) advance(sounds *clips) bool {
	var frame decode.Frame
	if len(v.unread) > 0 || v.refill(sounds) {
		if frame, v.unread = v.unread[0], v.unread[1:]; v.Range != 0 {
			frame[0] = (frame[0] + frame[1]) / 2
		}
	} else if v.tail++; v.tail > len(v.around) {
		return false
	}
	v.around = [4]decode.Frame{v.around[1], v.around[2], v.around[3], frame}
	return true
}

func catmullRom(a, b, c, d, t float32) float32 {
	return b + 0.5*t*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
}
