// Package splitmix is the SplitMix64 series of random numbers, whose whole state is a seed and a count.
package splitmix

// Gamma is what a series adds to its seed for each number.
const Gamma = 0x9e3779b97f4a7c15

// Mix scrambles a seed that has been advanced.
func Mix(bits uint64) uint64 {
	bits = (bits ^ bits>>30) * 0xbf58476d1ce4e5b9
	bits = (bits ^ bits>>27) * 0x94d049bb133111eb
	return bits ^ bits>>31
}

// Share returns the nth number of a seed's series, from 0 up to 1.
func Share(seed, n uint64) float64 { return float64(Mix(seed+n*Gamma)>>11) / (1 << 53) }
