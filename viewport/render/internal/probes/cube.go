package probes

// cube is an ambient cube: the light that a white surface reflects when it faces +X, −X, +Y, −Y, +Z and −Z.
type cube [6]vec

func faceOf(axis int, along float32) (face int, cosine float32) {
	if along < 0 {
		return 2*axis + 1, -along
	}
	return 2 * axis, along
}

// add gives each face its cosine's share of light from a direction.
func (c *cube) add(direction, light vec) {
	for axis, along := range direction.Array() {
		face, cosine := faceOf(axis, along)
		c[face] = c[face].Add(light.Mul(cosine))
	}
}

// facing blends the faces for any normal.
func (c *cube) facing(normal vec) (light vec) {
	for axis, along := range normal.Array() {
		face, _ := faceOf(axis, along)
		light = light.Add(c[face].Mul(along * along))
	}
	return light
}

func (c *cube) brightness() (mean float32) {
	for _, face := range c {
		mean += luminance(face) / 6
	}
	return mean
}

// sample is the light at one point.
type sample struct {
	cube
	// open is the share of the sky that can be seen.
	open float32
}

func (s *sample) addScaled(other *sample, share float32) {
	for face := range s.cube {
		s.cube[face] = s.cube[face].Add(other.cube[face].Mul(share))
	}
	s.open += other.open * share
}

// limited returns the sample with each of its values held within a factor of another's.
func (s *sample) limited(by *sample, factor float32) sample {
	held := sample{open: min(max(s.open, by.open/factor), by.open*factor)}
	for face, light := range s.cube {
		held.cube[face] = light.Max(by.cube[face].Mul(1 / factor)).Min(by.cube[face].Mul(factor))
	}
	return held
}
