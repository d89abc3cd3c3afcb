package terrain

// Deck is a mix of grass and flowers.
type Deck struct {
	// Tint is the colour that the ground's own is pulled towards, by TintShare.
	Tint      [3]float32
	TintShare float32
	// Dry is the colour of the odd withered tip.
	Dry [3]float32
	// Height and Width scale the blades.
	Height, Width float32
	// FlowerShare is the number of flowers for each blade.
	FlowerShare float32
	Flowers     [3]Flower
}

// Flower is one kind of head on a stem.
type Flower struct {
	Color  [3]float32
	Radius float32
	// Petals is 3 or 5. Stem is relative to the grass, and a Length above 1 makes an upright spike.
	Petals, Stem, Length float32
	// UpTo is the share of the deck's flowers that are of this kind or an earlier one.
	UpTo float32
}

var decks = map[string]Deck{
	"meadow": {
		Tint: [3]float32{0.14, 0.26, 0.03}, TintShare: 0.3, Dry: [3]float32{0.42, 0.4, 0.12}, Height: 1, Width: 1, FlowerShare: 0.022,
		Flowers: [3]Flower{
			{[3]float32{0.9, 0.9, 0.86}, 0.028, 5, 1.05, 1, 0.5},
			{[3]float32{0.95, 0.66, 0.03}, 0.022, 5, 1, 1, 0.85},
			{[3]float32{0.8, 0.06, 0.03}, 0.032, 3, 1.2, 1, 1},
		},
	},
	"clover": {
		Tint: [3]float32{0.045, 0.2, 0.045}, TintShare: 0.55, Dry: [3]float32{0.14, 0.34, 0.08}, Height: 0.6, Width: 1.1, FlowerShare: 0.1,
		Flowers: [3]Flower{
			{[3]float32{0.07, 0.29, 0.07}, 0.05, 3, 0.9, 1, 0.8},
			{[3]float32{0.85, 0.86, 0.76}, 0.017, 5, 1.35, 1.3, 0.92},
			{[3]float32{0.72, 0.22, 0.42}, 0.018, 5, 1.4, 1.3, 1},
		},
	},
	"alpine": {
		Tint: [3]float32{0.14, 0.22, 0.12}, TintShare: 0.6, Dry: [3]float32{0.42, 0.42, 0.28}, Height: 0.65, Width: 0.85, FlowerShare: 0.03,
		Flowers: [3]Flower{
			{[3]float32{0.06, 0.14, 0.85}, 0.024, 5, 1, 1, 0.45},
			{[3]float32{0.88, 0.9, 0.92}, 0.024, 5, 1.1, 1, 0.85},
			{[3]float32{0.78, 0.18, 0.5}, 0.02, 5, 0.9, 1, 1},
		},
	},
	"autumn": {
		Tint: [3]float32{0.36, 0.21, 0.04}, TintShare: 0.85, Dry: [3]float32{0.5, 0.13, 0.03}, Height: 1.15, Width: 0.9, FlowerShare: 0.035,
		Flowers: [3]Flower{
			{[3]float32{0.66, 0.5, 0.22}, 0.011, 5, 1.35, 4.5, 0.65},
			{[3]float32{0.75, 0.2, 0.02}, 0.028, 5, 0.95, 1, 0.88},
			{[3]float32{0.4, 0.03, 0.03}, 0.03, 3, 0.8, 1, 1},
		},
	},
	"lavender": {
		Tint: [3]float32{0.15, 0.19, 0.14}, TintShare: 0.65, Dry: [3]float32{0.3, 0.22, 0.5}, Height: 1.05, Width: 0.85, FlowerShare: 0.11,
		Flowers: [3]Flower{
			{[3]float32{0.3, 0.17, 0.68}, 0.015, 5, 1.3, 4.5, 0.55},
			{[3]float32{0.2, 0.09, 0.52}, 0.015, 5, 1.15, 4, 0.85},
			{[3]float32{0.52, 0.38, 0.8}, 0.014, 5, 1.45, 4.5, 1},
		},
	},
}

// DeckNamed returns a deck. An unknown name is a meadow.
func DeckNamed(name string) Deck {
	if deck, known := decks[name]; known {
		return deck
	}
	return decks["meadow"]
}
