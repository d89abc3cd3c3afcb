package keyboard

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

// layoutOf takes what each of usKeys types. A key's scancode is its US character.
func layoutOf(types string) (l layout) {
	for i, typed := range []rune(types) {
		l = append(l, key{int(usKeys[i]), fyne.KeyName(usKeys[i : i+1]), fyne.KeyName(strings.ToUpper(string(typed)))})
	}
	return l
}

var layouts = map[string]layout{
	"us":      layoutOf(usKeys),
	"russian": layoutOf("ё1234567890-=йцукенгшщзхъ\\фывапролджэячсмитьбю."),
	"greek":   layoutOf("`1234567890-=;ςερτυθιοπ[]\\ασδφγηξκλ΄'ζχψωβνμ,./"),
	"german":  layoutOf("^1234567890ß´qwertzuiopü+#asdfghjklöäyxcvbnm,.-"),
	"french":  layoutOf("²&é\"'(-è_çà)=azertyuiop^$*qsdfghjklmùwxcvbn,;:!"),
	"dvorak":  layoutOf("`1234567890[]',.pyfgcrl/=\\aoeuidhtns-;qjkxbmwvz"),
	"unknown": nil,
}

func TestAKeyStandsForItsCharacterAndThenForOneThatTheLayoutLacks(t *testing.T) {
	for _, c := range []struct {
		layout   string
		at       byte
		reported fyne.KeyName
		want     []fyne.KeyName
	}{
		{"us", 'W', "W", []fyne.KeyName{"W"}},
		{"us", 0, fyne.KeyF5, []fyne.KeyName{fyne.KeyF5}},
		{"unknown", 'W', "W", []fyne.KeyName{"W"}},
		{"unknown", 'W', fyne.KeyUnknown, nil},
		{"russian", 'W', fyne.KeyUnknown, []fyne.KeyName{"Ц", "W"}},
		{"russian", ']', fyne.KeyUnknown, []fyne.KeyName{"Ъ", "]"}},
		{"greek", 'Q', ";", []fyne.KeyName{";", "Q"}},
		{"german", 'Y', "Z", []fyne.KeyName{"Z"}},
		{"german", '[', fyne.KeyUnknown, []fyne.KeyName{"Ü", "["}},
		{"german", ']', "+", []fyne.KeyName{"+", "]"}},
		{"french", 'W', "Z", []fyne.KeyName{"Z"}},
		{"french", ']', fyne.KeyUnknown, []fyne.KeyName{"$", "]"}},
		{"french", '6', "6", []fyne.KeyName{"6", "-"}},
		{"dvorak", '-', "[", []fyne.KeyName{"["}},
		{"dvorak", '[', "/", []fyne.KeyName{"/"}},
	} {
		event := &fyne.KeyEvent{Name: c.reported, Physical: fyne.HardwareKey{ScanCode: int(c.at)}}
		if got := layouts[c.layout].names(event); !slices.Equal(got, c.want) {
			t.Errorf("%s: the key at %q stands for %q, want %q", c.layout, c.at, got, c.want)
		}
	}
}

func TestEveryShortcutHasExactlyOneKeyOnEveryLayout(t *testing.T) {
	for name, l := range layouts {
		keys := map[fyne.KeyName]int{}
		for _, k := range l {
			for _, shortcut := range l.names(&fyne.KeyEvent{Physical: fyne.HardwareKey{ScanCode: k.scancode}}) {
				keys[shortcut]++
			}
		}
		for _, shortcut := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ[]-=" {
			if count := keys[fyne.KeyName(shortcut)]; l != nil && count != 1 {
				t.Errorf("%s: %d keys stand for %c", name, count, shortcut)
			}
		}
	}
}

func TestLabelsAndMenuKeysFollowTheLayout(t *testing.T) {
	for _, c := range []struct {
		layout          string
		name            fyne.KeyName
		label, reported string
	}{
		{"us", "[", "[", "["}, {"german", "[", "Ü", "["}, {"french", "]", "$", "]"}, {"french", "1", "1", "1"},
		{"russian", "S", "S", "S"}, {"russian", "[", "[", "["}, {"greek", "Q", "Q", ";"}, {"greek", fyne.KeyF5, "F5", "F5"},
	} {
		l := layouts[c.layout]
		if label, reported := l.label(c.name), l.reported(c.name); label != c.label || string(reported) != c.reported {
			t.Errorf("%s: %s is labelled %q and reported as %q, want %q and %q", c.layout, c.name, label, reported, c.label, c.reported)
		}
	}
}

func TestMovementKeysGoByPosition(t *testing.T) {
	french := layouts["french"]
	if got := french.position(&fyne.KeyEvent{Name: "Z", Physical: fyne.HardwareKey{ScanCode: 'W'}}); got != "W" {
		t.Errorf("AZERTY's Z moves as %q", got)
	}
	if got := french.position(&fyne.KeyEvent{Name: "W", Physical: fyne.HardwareKey{ScanCode: 'Z'}}); got != "Z" {
		t.Errorf("AZERTY's W moves as %q", got)
	}
	for position, want := range map[fyne.KeyName]string{"W": "Z", "1": "1", "Space": "Space", "Prior": "Page Up", "": ""} {
		if got := french.cap(position); got != want {
			t.Errorf("AZERTY's key at %q is labelled %q", position, got)
		}
	}
}
