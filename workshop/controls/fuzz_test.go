package controls

import "testing"

func FuzzTypedValue(f *testing.F) {
	for _, text := range []string{"1,5", "−(2+3)×4e-9", "1/0", "#a1c", "80ff00"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if number, err := parseNumber(text); err == nil {
			if again, err := parseNumber(exactText(number)); err != nil || again != number {
				t.Fatalf("%v reads back as %v: %v", number, again, err)
			}
		}
		if colour, ok := parseHex(text); ok {
			if again, _ := parseHex(hexText(colour)); again != colour {
				t.Fatalf("%v reads back as %v", colour, again)
			}
		}
	})
}
