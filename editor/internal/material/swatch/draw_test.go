package swatch

import (
	"testing"

	"github.com/atelier/atelier/world/surface"
)

func TestASwatchIsALitBallInTheRecipesColour(t *testing.T) {
	incoming := surface.DefaultInputs()
	incoming.Color = [3]float32{0.02, 0.5, 0.02}
	picture := drawRecipe(surface.Original(), incoming, nil, 32)
	lit, shaded, corner := picture.RGBAAt(11, 9), picture.RGBAAt(23, 26), picture.RGBAAt(1, 1)
	if lit.A != 255 || lit.G/2 < lit.R || shaded.A != 255 || shaded.G+30 > lit.G || corner.A != 0 {
		t.Errorf("the lit side is %v, the far side %v and the corner %v", lit, shaded, corner)
	}
}

func TestALooksSwatchIsTheSceneThatItRedraws(t *testing.T) {
	negative, problems := surface.Parse("negative", []byte(`{"format": 3, "kind": "look", "outputs": {"color": "flipped"},
		"nodes": [{"id": "seen", "op": "input", "source": "color"}, {"id": "flipped", "op": "oneMinus", "a": "seen"}]}`))
	if negative == nil {
		t.Fatal(problems)
	}
	picture := drawRecipe(negative, surface.DefaultInputs(), nil, 32)
	if sky, ball := picture.RGBAAt(1, 1), picture.RGBAAt(14, 14); sky.A != 255 || sky.R <= sky.B || ball.B <= ball.R {
		t.Errorf("the blue sky became %v and the red ball %v", sky, ball)
	}
}
