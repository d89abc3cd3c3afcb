package mixer

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"math/cmplx"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/sound/synth"
	"github.com/atelier/atelier/world"
)

// tones is a WAV of 440 Hz at half strength on the left, and 1,000 Hz at a quarter on the right. So are the files in testdata.
func tones(rate, bits int, float, extensible bool, seconds float64) *fstest.MapFile {
	var samples []byte
	for i := range 2 * int(seconds*float64(rate)) {
		side := i % 2
		value := []float64{0.5, 0.25}[side] * math.Sin(2*math.Pi*[]float64{440, 1000}[side]*float64(i/2)/float64(rate))
		switch {
		case float && bits == 64:
			samples = binary.LittleEndian.AppendUint64(samples, math.Float64bits(value))
		case float:
			samples = binary.LittleEndian.AppendUint32(samples, math.Float32bits(float32(value)))
		case bits == 8:
			samples = append(samples, byte(128+value*128))
		default:
			samples = append(samples, binary.LittleEndian.AppendUint32(nil, uint32(int32(value*(1<<31))))[4-bits/8:]...)
		}
	}
	encoding := uint16(1)
	if float {
		encoding = 3
	}
	format := []uint16{encoding, 2, uint16(rate), uint16(rate >> 16), 0, 0, uint16(bits / 4), uint16(bits)}
	if extensible {
		format[0], format = 0xfffe, append(format, 22, uint16(bits), 3, 0, encoding, 0, 0, 0, 0, 0, 0, 0)
	}
	var data []byte
	for _, part := range []any{
		[]byte("RIFF\x00\x00\x00\x00WAVEJUNK\x03\x00\x00\x00odd\x00fmt "), uint32(2 * len(format)), format,
		[]byte("data"), uint32(len(samples)), samples, []byte("LIST\x04\x00\x00\x00\x7f\x7f\x7f\x7f"),
	} {
		data, _ = binary.Append(data, binary.LittleEndian, part)
	}
	return &fstest.MapFile{Data: data}
}

func sounds(t testing.TB) fstest.MapFS {
	files := fstest.MapFS{
		"8.wav": tones(11025, 8, false, false, 0.5), "16.wav": tones(44100, 16, false, false, 0.5), "24.wav": tones(96000, 24, false, true, 0.5),
		"float.wav": tones(48000, 32, true, true, 0.5), "double.wav": tones(22050, 64, true, false, 0.5),
	}
	for _, name := range []string{"tones.ogg", "tones.mp3"} {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func voiceOf(source string) state.Voice {
	return state.Voice{Key: "voice", Source: source, Bus: world.EffectsBus, Volume: 1, Pitch: 1, Loop: true}
}

func mix(m *Mixer, ticks int, scape state.Soundscape) (out []byte) {
	for range ticks {
		out, scape.Shots = m.Mix(out, &scape, nil), nil
	}
	return out
}

// strength measures one frequency on one side.
func strength(samples []byte, side int, hertz float64) float64 {
	var sum complex128
	for i := range len(samples) / 4 {
		sum += cmplx.Rect(float64(int16(binary.LittleEndian.Uint16(samples[4*i+2*side:])))/32767, 2*math.Pi*hertz*float64(i)/Rate)
	}
	return 8 * cmplx.Abs(sum) / float64(len(samples))
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f ± %g", what, got, want, tolerance)
	}
}

func TestEveryFormatGivesTheSameTonesOnceAndThenFromMemory(t *testing.T) {
	files := sounds(t)
	for name := range files {
		m, shot := New(files), voiceOf(name)
		shot.Key, shot.Loop = "", false
		mix(m, 3, state.Soundscape{Shots: []state.Voice{shot}})
		first := mix(m, 9, state.Soundscape{})
		wantNear(t, name+"'s left tone", strength(first, 0, 440), 0.5, 0.03)
		wantNear(t, name+"'s right tone", strength(first, 1, 1000), 0.25, 0.02)
		wantNear(t, name+"'s crosstalk", strength(first, 0, 1000), 0, 0.005)
		if mix(m, 7, state.Soundscape{}); m.Sounding() || len(m.voices) > 0 || len(m.TakeProblems()) > 0 {
			t.Errorf("%s has not ended cleanly", name)
		}
		m.sounds.files = fstest.MapFS{}
		if mix(m, 3, state.Soundscape{Shots: []state.Voice{shot}}); !slices.Equal(first, mix(m, 9, state.Soundscape{})) {
			t.Errorf("%s differs the second time", name)
		}
	}
}

func TestALoopHasNoSeamAndAPitchRaisesIt(t *testing.T) {
	for _, name := range []string{"16.wav", "tones.ogg"} {
		m, voice := New(sounds(t)), voiceOf(name)
		voice.Pitch = 1.5
		wantNear(t, name+" over six laps", strength(mix(m, 60, state.Soundscape{Voices: []state.Voice{voice}}), 0, 660), 0.5, 0.02)
	}
}

type counted struct {
	fs.FS
	bytes *int
}

type countedFile struct {
	fs.File
	bytes *int
}

func (c counted) Open(name string) (fs.File, error) {
	file, err := c.FS.Open(name)
	return countedFile{file, c.bytes}, err
}

func (c countedFile) Read(into []byte) (int, error) {
	*c.bytes += len(into)
	return c.File.Read(into)
}

func TestALongFileStreams(t *testing.T) {
	read := 0
	m, scape := New(counted{fstest.MapFS{"long.wav": tones(48000, 8, false, false, 25)}, &read}), state.Soundscape{Voices: []state.Voice{voiceOf("long.wav")}}
	if mix(m, 3, scape); read > 1<<16 {
		t.Errorf("%d bytes were read for a tenth of a second", read)
	}
	mix(m, 25*30, scape)
	if wantNear(t, "the second lap", strength(mix(m, 3, scape), 0, 440), 0.5, 0.02); m.sounds.size > 0 {
		t.Error("it was kept")
	}
}

func TestDistanceDirectionAndThePlayersVolumes(t *testing.T) {
	ears := func(at [3]float64, yaw float64, volumes map[world.Bus]float64) (left, right float64) {
		m, voice := New(sounds(t)), voiceOf("16.wav")
		voice.Position, voice.Near, voice.Range = at, 2, 20
		var out []byte
		for range 7 {
			out = m.Mix(out, &state.Soundscape{Yaw: yaw, Voices: []state.Voice{voice}}, volumes)
		}
		return strength(out[len(out)/7:], 0, 440), strength(out[len(out)/7:], 1, 440)
	}
	near, same := ears([3]float64{0, 0, -2}, 0, nil)
	wantNear(t, "a sound ahead", near, 0.25*math.Sqrt(0.5), 0.003)
	wantNear(t, "its other side", same, near, 1e-4)
	further, _ := ears([3]float64{0, 0, -4}, 0, nil)
	wantNear(t, "twice as far", further, near/2, 0.003)
	gone, _ := ears([3]float64{0, 0, -20}, 0, nil)
	wantNear(t, "at its range", gone, 0, 0)
	if left, right := ears([3]float64{2, 0, 0}, 0, nil); right < 5*left {
		t.Errorf("a sound on the right has %.3f on the left and %.3f on the right", left, right)
	}
	if left, right := ears([3]float64{0, 0, -2}, -90, nil); left < 5*right {
		t.Errorf("after a turn to the right it has %.3f on the left and %.3f on the right", left, right)
	}
	quiet, _ := ears([3]float64{0, 0, -2}, 0, map[world.Bus]float64{world.MasterBus: 0.5, world.EffectsBus: 0.5, world.MusicBus: 0})
	wantNear(t, "half of a half", quiet, near/4, 0.001)
}

func TestMusicCrossFadesAtEvenPower(t *testing.T) {
	m, old, next := New(sounds(t)), voiceOf("16.wav"), voiceOf("float.wav")
	next.Pitch, next.Fade = 2, 1
	mix(m, 3, state.Soundscape{Voices: []state.Voice{old}})
	mix(m, 13, state.Soundscape{Voices: []state.Voice{next}})
	half := mix(m, 3, state.Soundscape{Voices: []state.Voice{next}})
	wantNear(t, "the old music half way", strength(half, 0, 440), 0.36, 0.02)
	wantNear(t, "the new", strength(half, 0, 880), 0.35, 0.02)
	if mix(m, 15, state.Soundscape{Voices: []state.Voice{next}}); len(m.voices) != 1 {
		t.Errorf("%d voices are left", len(m.voices))
	}
}

func TestADamagedSoundIsNamedOnceAndTriedAgainLater(t *testing.T) {
	files := sounds(t)
	for data, want := range map[string]string{
		"": "empty", "just words": "not a WAV", "version https://git-lfs.github.com/spec/v1": "git lfs pull", string(files["16.wav"].Data[:30]): "cut short",
		string(tones(500000, 16, false, false, 0).Data): "500000 Hz", string(tones(8000, 16, true, false, 0).Data): "save it as PCM",
		string(tones(8000, 16, false, false, 0).Data[:56]): "no sound", string(files["tones.ogg"].Data[:300]): "cut short",
		strings.Replace(string(files["tones.ogg"].Data), "\x01vorbis", "OpusHea", 1): "save it as Ogg Vorbis",
		strings.Replace(string(files["tones.ogg"].Data), "\x05vorbis", "damaged", 1): "damaged",
	} {
		files["bad.ogg"] = &fstest.MapFile{Data: []byte(data)}
		m, scape := New(files), state.Soundscape{Voices: []state.Voice{voiceOf("bad.ogg")}}
		mix(m, 2*retryTicks, scape)
		if problems := m.TakeProblems(); len(problems) != 1 || !strings.HasPrefix(problems[0], "bad.ogg: ") || !strings.Contains(problems[0], want) {
			t.Errorf("got %q, want %q", problems, want)
		}
		files["bad.ogg"] = files["16.wav"]
		if mix(m, retryTicks, scape); !m.Sounding() {
			t.Errorf("the mended file is silent after %q", want)
		}
	}
}

func TestEveryPresetSoundsAndJoinsItsOwnStart(t *testing.T) {
	for _, name := range world.SoundPreset("").Values()[1:] {
		samples := synth.Preset(name)
		if len(samples) == 0 || !(slices.Max(samples) > 0.05 && slices.Max(samples) < 0.7) {
			t.Fatalf("%s is missing, silent or too loud", name)
		}
		var steepest float32
		for i, sample := range samples[1:] {
			steepest = max(steepest, sample-samples[i], samples[i]-sample)
		}
		if seam := samples[0] - samples[len(samples)-1]; max(seam, -seam) > steepest {
			t.Errorf("%s jumps by %g where it repeats", name, seam)
		}
	}
}

func FuzzAnyFileIsPlayedOrRefused(f *testing.F) {
	for _, file := range sounds(f) {
		f.Add(file.Data[:min(len(file.Data), 6000)])
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		m := New(fstest.MapFS{"any.wav": {Data: data}})
		defer m.Close()
		mix(m, 3, state.Soundscape{Voices: []state.Voice{voiceOf("any.wav")}})
	})
}

func BenchmarkSixtyFourVoices(b *testing.B) {
	m, scape := New(sounds(b)), state.Soundscape{}
	for i := range 64 {
		voice := voiceOf([]string{"16.wav", "tones.ogg", "tones.mp3", "fire"}[i%4])
		voice.Key, voice.Position, voice.Near, voice.Range, voice.Pitch = fmt.Sprint(i), [3]float64{float64(i%8 - 4), 0, float64(i / 8)}, 2, 20, 1+float64(i)/200
		scape.Voices = append(scape.Voices, voice)
	}
	out := mix(m, 30, scape)
	for b.Loop() {
		out = m.Mix(out[:0], &scape, nil)
	}
	b.ReportMetric(100*state.TicksPerSecond*b.Elapsed().Seconds()/float64(b.N), "%-of-a-core")
}
