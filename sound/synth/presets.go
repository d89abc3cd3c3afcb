package synth

// The overtones of the instruments.
var (
	bell   = []float64{1, 0, 0.25, 0, 0, 0.08}
	harp   = []float64{1, 0.4, 0.18, 0.07}
	mallet = []float64{1, 0, 0, 0.2}
	bass   = []float64{1, 0.35}
)

// presets gives each sound's length, its loudest sample, and how it is made.
var presets = map[string]struct {
	seconds float64
	peak    float32
	make    func(*track)
}{
	"step": {0.25, 0.22, func(t *track) {
		t.tone(0, 95, -150, envelope{0.003, 0.022, 1})
		t.noise(0, 700, 0.8, envelope{0.004, 0.02, 0.5})
		t.noise(0.035, 2200, 0.8, envelope{0.01, 0.025, 0.16})
	}},
	"jump": {0.35, 0.16, func(t *track) {
		t.noise(0, 600, 0.8, envelope{0.004, 0.02, 0.7})
		t.noise(0.02, 1300, 1.2, envelope{0.06, 0.035, 0.4})
	}},
	"land": {0.4, 0.36, func(t *track) {
		t.tone(0, 75, -80, envelope{0.003, 0.045, 1})
		t.noise(0, 450, 0.8, envelope{0.003, 0.04, 0.5})
		t.noise(0.03, 1900, 0.8, envelope{0.01, 0.04, 0.14})
	}},
	"door-open": {0.8, 0.4, func(t *track) {
		t.latch(0)
		// A hinge sticks and slips, faster as the door gets going.
		for at, gap := 0.08, 0.022; at < 0.5; at, gap = at+gap, max(gap*0.93, 0.006) {
			t.noise(at, 500+700*at, 9, envelope{0.0005, 0.006, 0.9 * (0.6 - at)})
		}
	}},
	"door-close": {1, 0.5, func(t *track) {
		t.noise(0, 350, 1, envelope{0.25, 0.06, 0.08})
		t.tone(0.47, 85, -40, envelope{0.002, 0.06, 1})
		t.noise(0.47, 260, 3, envelope{0.002, 0.05, 0.6})
		t.latch(0.5)
	}},
	"locked": {0.5, 0.35, func(t *track) {
		for _, at := range []float64{0, 0.11, 0.2} {
			t.latch(at)
			t.tone(at, 140, 0, envelope{0.002, 0.02, 0.4})
		}
	}},
	"pickup": {1.1, 0.3, func(t *track) { t.tune(0.07, bell, 0.13, 19, 24, 28) }},
	"click":  {0.1, 0.2, func(t *track) { t.tone(0, 1300, -4000, envelope{0.001, 0.012, 1}) }},
	"hit": {0.5, 0.6, func(t *track) {
		t.tone(0, 170, -300, envelope{0.002, 0.06, 1})
		t.noise(0, 1100, 0.7, envelope{0.001, 0.035, 0.7})
	}},
	"chime": {3.6, 0.35, func(t *track) { t.tune(0, bell, 0.5, 12, 19) }},
	"win":   {3.4, 0.45, func(t *track) { t.tune(0.12, harp, 0.38, 0, 4, 7, 12, 16, 19) }},
	"lose":  {3.4, 0.4, func(t *track) { t.tune(0.28, harp, 0.35, 3, 2, -1, -12) }},

	"wind": {12, 0.3, func(t *track) {
		for gust := range 10 {
			t.noise(1.2*float64(gust), t.between(220, 620), t.between(1.2, 4), envelope{t.between(1.2, 2.4), 0.9, t.between(0.4, 1)})
		}
	}},
	"water": {6, 0.3, func(t *track) {
		for wash := range 12 {
			t.noise(0.5*float64(wash), t.between(900, 2400), 0.8, envelope{0.5, 0.45, 0.1})
		}
		// A bubble's pitch rises as it nears the surface.
		for range 500 {
			hertz := t.between(450, 2000)
			t.tone(t.between(0, 6), hertz, 9*hertz, envelope{0.002, 9 / hertz, t.between(0.02, 0.3)})
		}
	}},
	"fire": {6, 0.4, func(t *track) {
		for roar := range 12 {
			t.noise(0.5*float64(roar), t.between(90, 200), 0.8, envelope{0.4, 0.5, 0.14})
		}
		for range 90 {
			loudness := t.between(0.2, 1)
			t.noise(t.between(0, 6), t.between(1400, 3800), 1.5, envelope{0.0004, t.between(0.002, 0.007), loudness * loudness})
		}
	}},
	"birds": {16, 0.16, func(t *track) {
		for call := range 9 {
			start, hertz, glide, gain := 1.75*float64(call)+t.between(0, 1), t.between(2400, 4200), t.between(-9000, 9000), t.between(0.3, 1)
			for chirp := range int(t.between(2, 6)) {
				t.tone(start+0.14*float64(chirp), hertz*t.between(0.95, 1.08), glide, envelope{0.025, 0.018, gain})
			}
		}
	}},
	"hum": {2, 0.2, func(t *track) {
		// Each swell begins after whole waves of every tone, so none cancels another.
		for swell := range 4 {
			for i, gain := range []float64{1, 0.5, 0.3, 0.1} {
				t.tone(0.5*float64(swell), 100*float64(i+1), 0, envelope{0.5, 0.6, gain})
			}
		}
	}},

	"music-calm": {25.6, 0.3, func(t *track) {
		t.song(0.4, harp, 0.55, [][3]int{{0, 4, 7}, {-3, 0, 4}, {-7, -3, 0}, {-5, -1, 2}}, []int{
			16, rest, rest, 19, rest, 14, 12, rest, 16, rest, rest, rest, 12, rest, 9, rest,
			12, rest, rest, 14, 17, rest, 16, rest, 14, rest, rest, rest, rest, rest, 7, rest,
			16, rest, rest, 19, rest, 21, 19, rest, 24, rest, rest, 21, 16, rest, rest, rest,
			17, rest, 16, rest, 12, rest, 9, rest, 11, rest, rest, 14, rest, rest, rest, rest,
		})
	}},
	"music-lively": {14.08, 0.33, func(t *track) {
		t.song(0.22, mallet, 0.2, [][3]int{{-5, -1, 2}, {0, 4, 7}, {-3, 0, 4}, {2, 6, 9}}, []int{
			19, rest, 14, 19, 23, rest, 21, 19, 16, rest, 19, rest, 24, 23, 19, rest,
			21, rest, 16, 21, 24, rest, 23, 21, 18, rest, 21, rest, 14, rest, 16, 18,
			19, rest, 14, 19, 23, rest, 26, 23, 28, rest, 24, rest, 19, 21, 23, rest,
			24, 23, 21, rest, 16, rest, 21, rest, 18, 19, 21, rest, 14, rest, rest, rest,
		})
		for beat := range 32 {
			t.noise(0.44*float64(beat)+0.22, 3600, 0.8, envelope{0.004, 0.018, 0.1})
		}
	}},
}

// rest is a beat with no note.
const rest = -100

func (t *track) latch(start float64) {
	t.noise(start, 2600, 6, envelope{0.0005, 0.008, 0.7})
	t.noise(start+0.025, 1500, 5, envelope{0.0005, 0.012, 0.5})
}

func (t *track) tune(gap float64, overtones []float64, decay float64, notes ...int) {
	for i, semitones := range notes {
		t.note(gap*float64(i), semitones, overtones, envelope{0.003, decay, 1})
	}
}

// song lays a melody over broken chords, one to each bar of eight beats.
func (t *track) song(beat float64, overtones []float64, decay float64, chords [][3]int, melody []int) {
	const bar = 8
	for i, semitones := range melody {
		start, chord := beat*float64(i), chords[i/bar%len(chords)]
		if semitones != rest {
			t.note(start, semitones, bell, envelope{0.006, decay, 0.75})
		}
		t.note(start, chord[[bar]int{0, 1, 2, 1, 0, 2, 1, 2}[i%bar]], overtones, envelope{0.005, 0.6 * decay, 0.3})
		if i%(bar/2) == 0 {
			t.note(start, chord[i%bar/2]-12, bass, envelope{0.02, 1.6 * beat, 0.55})
		}
	}
}
