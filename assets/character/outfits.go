package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

// figure is the part of a person that takes an object's colour, and the rest.
type figure struct{ coat, body surface }

var (
	wool     = world.Color{0xf0, 0xf0, 0xf0}
	darkWool = world.Color{0xb4, 0xb4, 0xb4}
	linen    = world.Color{0xee, 0xe4, 0xcc}
	leather  = world.Color{0x7a, 0x4f, 0x30}
	darkHide = world.Color{0x45, 0x2e, 0x20}
	trousers = world.Color{0x48, 0x50, 0x60}
	straw    = world.Color{0xe2, 0xc1, 0x7e}
	brass    = world.Color{0xdd, 0xb0, 0x4c}
	steel    = world.Color{0xa9, 0xb2, 0xba}
	moss     = world.Color{0x6d, 0x86, 0x55}
	ink      = world.Color{0x24, 0x1b, 0x1a}
	snow     = world.Color{0xee, 0xec, 0xe6}

	torso  = chain(0.06, chest, spine, hips)
	onHead = rigid(head)
	skull  = vec{0, 1.445, 0.008}
)

func traveler(f *figure) {
	hair := world.Color{0x5c, 0x38, 0x22}
	f.person(world.Color{0xe9, 0xb8, 0x92}, hair, 0.64)
	f.scarf(linen)
	hat := place(vec{0, 1.535, -0.005}, -9, 0)
	f.body.add(piece{rings: round(0.012, 0, 0.008, 0.14, -0.022, 0.275, -0.012, 0.285, 0.002, 0.272, 0.03, 0.155, 0.03, 0.155, 0.11, 0.14, 0.15, 0.105, 0.165, 0),
		sides: 18, color: straw, skin: onHead, matrix: hat})
	f.body.add(piece{rings: round(0.028, 0.162, 0.068, 0.154, 0.07, 0.14), sides: 18, color: moss, skin: onHead, matrix: hat})

	back := rigid(chest)
	f.body.add(piece{rings: []ring{{0.9, 0, 0, 0}, {0.905, 0.1, 0.05, 0}, {0.95, 0.13, 0.075, 0}, {1.12, 0.125, 0.072, 0}, {1.17, 0.1, 0.05, 0}, {1.175, 0, 0, 0}},
		sides: 12, boxy: 0.6, color: leather, skin: back, matrix: place(vec{0, 0, -0.175}, 0, 0)})
	f.body.add(piece{rings: []ring{{1.05, 0, 0, 0}, {1.055, 0.11, 0.068, 0}, {1.13, 0.132, 0.08, 0}, {1.18, 0.105, 0.055, 0}, {1.185, 0, 0, 0}},
		sides: 12, boxy: 0.6, color: darkHide, skin: back, matrix: place(vec{0, 0, -0.188}, 0, 0)})
	f.body.blob(vec{0, 1.06, -0.262}, vec{0.018, 0.022, 0.01}, 6, brass, back)
	f.body.add(piece{rings: round(-0.18, 0, -0.18, 0.04, -0.165, 0.055, 0.165, 0.055, 0.18, 0.04, 0.18, 0), sides: 10, color: moss, skin: back, matrix: place(vec{0, 1.225, -0.2}, 0, 90)})
	for side := range 2 {
		strap := []ring{{-0.018, 0.14, 0.118, 0}, {-0.018, 0.153, 0.134, 0}, {0.018, 0.153, 0.134, 0}, {0.018, 0.14, 0.118, 0}}
		f.body.add(piece{rings: strap, sides: 12, boxy: 0.25, color: darkHide, skin: torso, matrix: place(vec{0.108 * sign(side), 1.105, -0.008}, 0, 90-6*sign(side))})
	}
}

func villager(f *figure) {
	hair := world.Color{0x7c, 0x3f, 0x20}
	f.person(world.Color{0xc9, 0x90, 0x68}, hair, 0.56)
	f.scarf(moss)
	f.body.blob(vec{0, 1.6, -0.1}, vec{0.075, 0.07, 0.075}, 8, hair, onHead)
	f.body.blob(vec{0.135, 0.8, 0.1}, vec{0.05, 0.06, 0.04}, 8, leather, rigid(hips))
}

func guard(f *figure) {
	hair := world.Color{0x32, 0x26, 0x20}
	f.person(world.Color{0xd9, 0xa2, 0x7c}, hair, 0.62)
	f.scarf(steel)
	helmet := place(vec{0, 1.525, 0}, -6, 0)
	f.body.add(piece{rings: round(0.01, 0, 0, 0.15, -0.028, 0.222, -0.016, 0.226, 0.018, 0.168, 0.018, 0.168, 0.08, 0.152, 0.135, 0.105, 0.17, 0.03, 0.19, 0),
		sides: 16, color: steel, skin: onHead, matrix: helmet})
	f.coat.add(piece{rings: ball(vec{0.028, 0.06, 0.12}, 4, -90, 90), sides: 8, color: wool, skin: onHead, matrix: place(vec{0, 1.715, -0.06}, -25, 0)})
	for side := range 2 {
		f.body.add(piece{rings: append(round(0, 0), ball(vec{0.092, 0.07, 0.088}, 3, 0, 90)...), sides: 10, color: steel, skin: rigid(upperArm + side),
			matrix: place(vec{0.198 * sign(side), 1.185, 0}, 0, -28*sign(side))})
		f.body.add(piece{rings: ball(vec{0.04, 0.014, 0.016}, 4, -90, 90), sides: 6, color: hair, skin: onHead, matrix: place(vec{0.032 * sign(side), 1.385, 0.146}, 0, -18*sign(side))})
	}
}

func guide(f *figure) {
	f.person(world.Color{0xe2, 0xb4, 0x8f}, snow, 0.3)
	f.scarf(linen)
	droop := func(p vec) vec { return p.Sub(vec{0, 0, 1.1 * max(p[1]-0.1, 0) * max(p[1]-0.1, 0)}) }
	hat := place(vec{0, 1.54, -0.005}, -8, 0)
	f.coat.add(piece{rings: round(0.01, 0, 0.005, 0.14, -0.018, 0.27, -0.004, 0.275, 0.025, 0.158, 0.025, 0.158, 0.13, 0.115, 0.24, 0.07, 0.34, 0.035, 0.43, 0),
		sides: 16, color: wool, skin: onHead, warp: droop, matrix: hat})
	f.body.add(piece{rings: round(0.023, 0.166, 0.062, 0.15, 0.064, 0.135), sides: 16, color: brass, skin: onHead, matrix: hat})
	f.body.add(piece{rings: []ring{{1.1, 0, 0, 0.17}, {1.18, 0.045, 0.028, 0.16}, {1.28, 0.095, 0.06, 0.125}, {1.36, 0.125, 0.085, 0.075}, {1.395, 0.115, 0.08, 0.055}},
		sides: 10, color: snow, skin: onHead})
}

// person adds what everyone has: a face, hair, a coat down to a hem, and limbs.
func (f *figure) person(skin, hair world.Color, hem float64) {
	f.face(skin, hair)
	flare := func(y float64) ring {
		return ring{y, 0.165 + 0.085*math.Sqrt(0.86-y)*1.3, 0.122 + 0.11*math.Sqrt(0.86-y), 0}
	}
	edge, band := flare(hem), flare(hem+0.035)
	f.coat.add(piece{rings: []ring{
		band, flare((hem + 0.8) / 2), flare(0.8), {0.88, 0.15, 0.115, 0}, {0.93, 0.148, 0.115, 0}, {1, 0.16, 0.124, 0.002}, {1.09, 0.172, 0.126, 0.002},
		{1.17, 0.178, 0.114, 0}, {1.225, 0.15, 0.088, 0}, {1.265, 0.06, 0.05, 0},
	}, sides: 14, color: wool, skin: skirted})
	f.coat.add(piece{rings: []ring{{0.78, 0, 0, 0}, {hem, edge.width - 0.015, edge.depth - 0.015, 0}, edge, edge, band}, sides: 14, color: darkWool, skin: skirted})
	f.body.add(piece{rings: []ring{{0.872, 0.15, 0.115, 0}, {0.876, 0.164, 0.129, 0}, {0.924, 0.16, 0.126, 0}, {0.928, 0.145, 0.11, 0}}, sides: 14, color: darkHide, skin: torso})
	f.body.add(piece{rings: ball(vec{0.032, 0.03, 0.012}, 4, -90, 90), sides: 8, boxy: 0.8, color: brass, skin: torso, matrix: place(vec{0, 0.9, 0.127}, 0, 0)})
	for _, y := range []float64{0.99, 1.06, 1.13} {
		f.body.blob(vec{0, y, 0.127 - max(y-1.09, 0)/6}, vec{0.012, 0.012, 0.007}, 6, brass, torso)
	}
	for side := range 2 {
		f.arm(side, skin)
		f.leg(side)
	}
}

// skirted is the torso's skinning above the belt. Below it, cloth goes more and more with the nearer thigh.
func skirted(p vec) mesh.Weights {
	if p[1] > 0.85 {
		return torso(p)
	}
	legs, left := 0.9*smooth(0.88, 0.62, p[1]), smooth(-0.13, 0.13, p[0])
	return mesh.Weights{Joints: [4]uint16{hips, thigh, thigh + 1}, Weights: [4]float32{float32(1 - legs), float32(legs * left), float32(legs * (1 - left))}}
}

func (f *figure) face(skin, hair world.Color) {
	b := &f.body
	b.add(piece{rings: round(1.24, 0.055, 1.34, 0.05), sides: 8, color: skin, skin: chain(0.03, head, neck, chest)})
	cheeks := func(p vec) vec { return vec{p[0] * (1 - 0.3*p[1]), p[1], p[2]} }
	b.add(piece{rings: ball(vec{0.148, 0.152, 0.145}, 10, -90, 90), sides: 16, color: skin, skin: onHead, warp: cheeks, matrix: place(skull, 0, 0)})
	b.add(piece{rings: append(round(-0.02, 0), ball(vec{0.16, 0.163, 0.16}, 6, -12, 90)...), sides: 14, color: hair, skin: onHead, matrix: place(skull.Add(vec{0, 0.004, -0.006}), -42, 0)})
	b.blob(vec{0, 1.42, 0.152}, vec{0.021, 0.018, 0.02}, 8, world.Color{skin[0], skin[1] - 16, skin[2] - 14}, onHead)
	smile := func(p vec) vec { return p.Add(vec{0, 11 * p[0] * p[0], -3.5 * p[0] * p[0]}) }
	b.add(piece{rings: ball(vec{0.028, 0.005, 0.006}, 2, -90, 90), sides: 10, color: world.Color{0x86, 0x42, 0x38}, skin: onHead, warp: smile, matrix: place(vec{0, 1.372, 0.134}, 0, 0)})
	for side := range 2 {
		x := sign(side)
		b.blob(vec{0.056 * x, 1.452, 0.138}, vec{0.015, 0.022, 0.009}, 8, ink, onHead)
		b.blob(vec{0.056*x + 0.004, 1.461, 0.1455}, vec{0.0045, 0.0045, 0.003}, 4, snow, onHead)
		b.add(piece{rings: ball(vec{0.025, 0.006, 0.008}, 2, -90, 90), sides: 6, color: hair, skin: onHead, matrix: place(vec{0.058 * x, 1.492, 0.131}, 0, -8*x).Mul4(mgl64.HomogRotate3DY(0.4 * x))})
		b.blob(vec{0.148 * x, 1.43, 0.012}, vec{0.018, 0.032, 0.024}, 6, skin, onHead)
		b.add(piece{rings: ball(vec{0.075, 0.03, 0.04}, 4, -90, 90), sides: 8, color: hair, skin: onHead, matrix: place(vec{0.068 * x, 1.538, 0.088}, 0, -30*x).Mul4(mgl64.HomogRotate3DY(0.45 * x))})
	}
}

func (f *figure) scarf(color world.Color) {
	f.body.add(piece{rings: round(1.222, 0.07, 1.228, 0.105, 1.255, 0.116, 1.29, 0.1, 1.305, 0.05), sides: 12, color: color, skin: rigid(chest), matrix: place(vec{0, 0.006, -0.125}, 6, 0)})
}

func (f *figure) arm(side int, skin world.Color) {
	x, shoulder, wrist := sign(side), skeleton[upperArm].at, skeleton[hand].at
	along := func(p vec) vec {
		return p.Add(vec{x * (shoulder[0] + (wrist[0]-shoulder[0])*(shoulder[1]-p[1])/(shoulder[1]-wrist[1])), 0, 0})
	}
	bones := chain(0.04, upperArm+side, forearm+side)
	f.coat.add(piece{rings: round(0.85, 0.047, 0.94, 0.052, 0.985, 0.054, 1.03, 0.056, 1.16, 0.064, 1.21, 0.056, 1.238, 0.032, 1.245, 0), sides: 8, color: wool, skin: bones, warp: along})
	f.body.add(piece{rings: round(0.8, 0, 0.8, 0.052, 0.81, 0.057, 0.855, 0.055, 0.862, 0.044), sides: 8, color: linen, skin: bones, warp: along})
	f.body.add(piece{rings: ball(vec{0.036, 0.064, 0.048}, 5, -90, 90), sides: 8, color: skin, skin: rigid(hand + side), matrix: place(vec{0.277 * x, 0.75, 0.002}, 0, 8*x)})
	f.body.add(piece{rings: ball(vec{0.017, 0.033, 0.017}, 3, -90, 90), sides: 6, color: skin, skin: rigid(hand + side), matrix: place(vec{0.263 * x, 0.757, 0.047}, -35, 0)})
}

func (f *figure) leg(side int) {
	at, bones := place(vec{skeleton[thigh+side].at[0], 0, 0}, 0, 0), chain(0.045, thigh+side, shin+side, foot+side)
	f.body.add(piece{rings: round(0.3, 0.052, 0.4, 0.062, 0.45, 0.064, 0.5, 0.067, 0.66, 0.072, 0.8, 0.06), sides: 8, color: trousers, skin: bones, matrix: at})
	f.body.add(piece{rings: round(0.04, 0.056, 0.1, 0.054, 0.16, 0.052, 0.28, 0.061), sides: 8, color: leather, skin: bones, matrix: at})
	f.body.add(piece{rings: round(0.265, 0.058, 0.27, 0.072, 0.33, 0.075, 0.335, 0.05), sides: 8, color: darkHide, skin: bones, matrix: at})
	f.body.add(piece{rings: []ring{{0.02, 0.064, 0.118, 0.042}, {0.055, 0.064, 0.116, 0.042}, {0.088, 0.054, 0.09, 0.028}, {0.125, 0.045, 0.05, 0}},
		sides: 10, boxy: 0.25, color: leather, skin: rigid(foot + side), matrix: at})
	sole := ring{0, 0.067, 0.122, 0.042}
	f.body.add(piece{rings: []ring{{}, sole, sole, {0.022, 0.067, 0.122, 0.042}, {0.024, 0.06, 0.11, 0.042}}, sides: 10, boxy: 0.25, color: darkHide, skin: rigid(foot + side), matrix: at})
}
